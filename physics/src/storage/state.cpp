#include "storage/state.hpp"

#include <bit>
#include <utility>

namespace shove::detail {
namespace {

class Hasher {
 public:
  void add(std::uint32_t high, std::uint32_t low) {
    value_ = (value_ ^ (std::uint64_t{high} << 32U | low)) * 0x9e3779b97f4a7c15ULL;
    value_ ^= value_ >> 29U;
  }
  /// Adding zero makes a negative zero positive.
  void add(Vec2 v) {
    add(std::bit_cast<std::uint32_t>(v.x + 0.0F), std::bit_cast<std::uint32_t>(v.y + 0.0F));
  }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0x53686f7665ULL;
};

std::size_t bytes_of(const auto& items) { return items.size() * sizeof(items[0]); }

}  // namespace

std::uint64_t State::hash() const {
  Hasher hasher;
  for_each_body([&](std::uint32_t slot) {
    hasher.add(slot, tenancies[slot].generation);
    hasher.add(bodies[slot].position);
    hasher.add(bodies[slot].velocity);
    hasher.add(Vec2(details[slot].angle, 0));
  });
  // A recorder asks in every step. Gathered first, the contacts cost no mispredicted branch each.
  std::array<std::uint64_t, 256> gathered{};
  std::size_t count = 0;
  const auto add_gathered = [&] {
    for (const std::uint64_t pair : std::span(gathered).first(std::exchange(count, 0)))
      hasher.add(static_cast<std::uint32_t>(pair >> 32U), static_cast<std::uint32_t>(pair));
  };
  for (std::uint32_t slot = 0; slot < bodies.size(); ++slot) {
    for (const CachedPair& cached : pairs_of(slot).subspan(pair_lists[slot].lower_count)) {
      gathered[count] = std::uint64_t{slot} << 32U | cached.other;
      count += cached.contact != none ? 1 : 0;
      if (count == gathered.size()) add_gathered();
    }
  }
  add_gathered();
  return hasher.value();
}

std::size_t State::bytes() const {
  return sizeof(State) + bytes_of(bodies) + bytes_of(details) + bytes_of(tenancies) +
         bytes_of(free_slots) + bytes_of(awake_bits) + bytes_of(wall_bits) + bytes_of(swept_boxes) +
         bytes_of(awake_indices) + bytes_of(sensor_bits) + bytes_of(roaming_bits) +
         bytes_of(serials) + bytes_of(grips) + grid.bytes() + pair_pool.bytes() +
         bytes_of(pair_lists) + bytes_of(contacts) + bytes_of(free_contacts) + bytes_of(events) +
         bytes_of(pending_events);
}

}  // namespace shove::detail
