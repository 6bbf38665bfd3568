#include "storage/state.hpp"

#include <bit>

namespace shove::detail {
namespace {

class Hasher {
 public:
  void add(std::uint64_t word) {
    // The shift that ends one mix is done beside the start of the next.
    product_ = ((product_ ^ word) ^ shifted_) * 0x9e3779b97f4a7c15ULL;
    shifted_ = product_ >> 29U;
  }
  void add(std::uint32_t high, std::uint32_t low) { add(std::uint64_t{high} << 32U | low); }
  /// Adding zero makes a negative zero positive.
  void add(Vec2 v) {
    add(std::bit_cast<std::uint32_t>(v.x + 0.0F), std::bit_cast<std::uint32_t>(v.y + 0.0F));
  }
  [[nodiscard]] std::uint64_t value() const { return product_ ^ shifted_; }

 private:
  std::uint64_t product_ = 0x53686f7665ULL;
  std::uint64_t shifted_ = 0;
};

std::size_t bytes_of(const auto& items) { return items.size() * sizeof(items[0]); }

}  // namespace

// A recorder asks in every step. Each mix waits for the last, which leaves the processor time to
// list the contacts meanwhile, provided that it need not guess at branches.
std::uint64_t State::hash() const {
  Hasher hasher;
  const auto touching = std::make_unique_for_overwrite<std::uint64_t[]>(pair_entries / 2 + 1);
  std::size_t count = 0;
  for (std::uint32_t slot = 0; slot < bodies.size(); ++slot) {
    const auto ahead =
        static_cast<std::uint32_t>(std::min<std::size_t>(slot + 12, bodies.size() - 1));
    prefetch(pairs_of(ahead).data() + pair_lists[ahead].lower_count);
    prefetch(&bodies[ahead]);
    prefetch(&details[ahead].angle);
    if (tenancies[slot].occupied) {
      hasher.add(slot, tenancies[slot].generation);
      hasher.add(bodies[slot].position);
      hasher.add(bodies[slot].velocity);
      hasher.add(Vec2(details[slot].angle, 0));
    }
    for (const CachedPair& cached : pairs_of(slot).subspan(pair_lists[slot].lower_count)) {
      touching[count] = std::uint64_t{slot} << 32U | cached.other;
      count += cached.contact != none ? 1 : 0;
    }
  }
  for (std::size_t i = 0; i < count; ++i) hasher.add(touching[i]);
  return hasher.value();
}

BlockPool<StepCorner> shared_corners() {
  BlockPool<StepCorner> pool;
  Block block;
  pool.allocate(block, side_corner + 1);
  StepCorner* const corners = pool.column(block);
  for (std::size_t i = 0; i < unit_box.size(); ++i)
    corners[box_corners + i] = {unit_box[i].point, unit_box[i].normal};
  corners[side_corner].normal = {1, 0};
  return pool;
}

void State::set_at_rest(std::uint32_t slot) {
  const Body& body = bodies[slot];
  StepBody& shown = step_bodies[slot];
  const float give = body.wall || body.hinged ? 0 : body.inverse_mass;
  const Vec2 centre = body.hinged ? extras(slot).hinge->pivot - body.position : Vec2(0, 0);
  shown = {body.position,
           shown.core,
           shown.degree,
           give,
           give,
           0,
           0,
           body.rotation,
           centre,
           body.wall ? 0 : body.inverse_inertia,
           rim_of(body)};
  moves[slot] = {};
}

std::size_t State::bytes() const {
  return sizeof(State) + bytes_of(bodies) + bytes_of(details) + bytes_of(options) +
         bytes_of(tenancies) + bytes_of(free_slots) + bytes_of(awake_bits) + bytes_of(wall_bits) +
         bytes_of(swept_boxes) + bytes_of(awake_indices) + bytes_of(sensor_bits) +
         bytes_of(roaming_bits) + bytes_of(serials) + table.bytes() + bytes_of(step_bodies) +
         bytes_of(moves) + corners.bytes() + bytes_of(ranks) + bytes_of(leftovers) +
         bytes_of(watched) + grid.bytes() + pair_pool.bytes() + bytes_of(pair_lists) +
         bytes_of(contacts) + bytes_of(free_contacts) + bytes_of(events) + bytes_of(pending_events);
}

}  // namespace shove::detail
