#include <array>
#include <cinttypes>
#include <cstdio>
#include <exception>
#include <new>

#include "values.hpp"
#include "world/unknown_body.hpp"

namespace shove::c {
namespace {

/// Of a fixed size, so that it can tell of a lack of memory.
thread_local std::array<char, 2048> last_error{};

shove_status fail(shove_status status, const char* message) {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return status;
}

}  // namespace

shove_status failure() noexcept {
  try {
    throw;
  } catch (const detail::UnknownBody& error) {
    std::snprintf(last_error.data(), last_error.size(),
                  "no body has the id %" PRIu64 "; it is 0, stale or from another world",
                  to_c(error.id));
    return SHOVE_REFUSED;
  } catch (const Error& error) {
    return fail(SHOVE_REFUSED, error.what());
  } catch (const std::bad_alloc&) {
    return fail(SHOVE_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return fail(SHOVE_FAILED, error.what());
  } catch (...) {
    return fail(SHOVE_FAILED, "a callback threw");
  }
}

void refuse_null(const char* name) { throw Error(std::string(name) + " is null"); }

}  // namespace shove::c

using namespace shove::c;

struct shove_clock : shove::FixedStep {
  using FixedStep::FixedStep;
};

shove_text shove_last_error() { return last_error.data(); }

shove_text shove_version() { return SHOVE_VERSION; }

shove_status shove_rotated(shove_vec2 vector, float degrees, shove_vec2* turned) {
  return guarded([&] { give(turned, to_c(shove::rotated(from_c(vector), degrees))); });
}

shove_status shove_clock_create(double steps_per_second, int32_t max_catch_up,
                                shove_clock** clock) {
  return create(clock, steps_per_second, max_catch_up);
}

shove_status shove_clock_destroy(shove_clock* clock) {
  return guarded([&] { delete clock; });
}

shove_status shove_clock_advance(shove_clock* clock, double seconds, int32_t* steps) {
  return guarded([&] { give(steps, required(clock, "clock").advance(seconds)); });
}

shove_status shove_clock_alpha(const shove_clock* clock, float* alpha) {
  return guarded([&] { give(alpha, required(clock, "clock").alpha()); });
}
