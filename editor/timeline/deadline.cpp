#include "timeline/deadline.hpp"

#include <chrono>

namespace shove::editor {

Deadline::Deadline(double seconds_from_now) : end_(seconds_now() + seconds_from_now) {}

bool Deadline::passed() const { return seconds_now() > end_; }

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace shove::editor
