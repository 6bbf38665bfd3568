#include "world/snapshots.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

namespace shove::detail {
namespace {

/// A row that is copied by itself costs several times one of a whole array.
constexpr std::size_t row_cost = 8;
/// Beyond twice the changes that it started with and this many more, the shared copy is made anew.
constexpr std::size_t most_changes = 1024;

/// An array that is not named here is copied whole, which is right but slower.
void for_each_slot_array(auto visit, auto&... states) {
  visit(states.bodies...);
  visit(states.details...);
  visit(states.options...);
  visit(states.tenancies...);
  visit(states.swept_boxes...);
  visit(states.awake_indices...);
  visit(states.serials...);
  visit(states.step_bodies...);
  visit(states.moves...);
  visit(states.ranks...);
  visit(states.leftovers...);
  visit(states.pair_lists...);
  visit(ContactTable::slot_array(states.table)...);
}

void for_each_shared_part(auto visit, auto&... states) {
  for_each_slot_array(visit, states...);
  visit(states.grid...);
  visit(states.corners...);
}

void copy_shared_parts(const State& from, State& to) {
  for_each_shared_part([](const auto& source, auto& target) { target = source; }, from, to);
}

/// Keeps a state's large parts out of it for as long as it lives.
class SetAside {
 public:
  SetAside(State& state, State& spare) : state_(state), spare_(spare) { exchange(); }
  SetAside(const SetAside&) = delete;
  SetAside& operator=(const SetAside&) = delete;
  ~SetAside() { exchange(); }

 private:
  void exchange() noexcept {
    for_each_shared_part([](auto& a, auto& b) { std::swap(a, b); }, state_, spare_);
  }

  State& state_;
  State& spare_;
};

/// Returns whether it was clear.
bool raise_bit(std::vector<std::uint64_t>& bits, std::uint32_t slot) {
  if (bits.size() <= slot / 64) bits.resize(slot / 64 + 1);
  if (has_bit(bits, slot)) return false;
  set_bit(bits, slot, true);
  return true;
}

bool is_mostly_walls(const State& state) {
  std::size_t walls = 0;
  for (const std::uint64_t word : state.wall_bits) walls += std::popcount(word);
  return (state.body_count + side_count - walls + 16) * row_cost < state.bodies.size();
}

/// Whether its row stays as it is until a call changes it, but for lists that follow its
/// neighbours.
bool is_settled(const State& state, std::uint32_t slot) {
  if (slot < side_count) return false;
  if (!state.tenancies[slot].occupied) return true;
  const Body& body = state.bodies[slot];
  if (!body.wall || body.inverse_mass != 0 || !is_zero(body.last_move) || !is_zero(body.intended) ||
      body.last_turn != 0 || body.last_load != 0 || body.unpushed != body.position ||
      state.is(slot, Options::attached) || (body.filtered && !state.rules_of(slot).empty()) ||
      ContactTable::slot_array(state.table)[slot].edges.capacity != 0)
    return false;
  const std::span<const CachedPair> pairs = state.pairs_of(slot);
  if (pairs.empty()) return state.pair_lists[slot].block.capacity == 0;
  return std::ranges::none_of(
      pairs, [&](const CachedPair& pair) { return state.bodies[pair.other].wall; });
}

}  // namespace

std::size_t SavedWorld::bytes() const {
  std::size_t total =
      state.bytes() + std::span(corners).size_bytes() + std::span(slots).size_bytes();
  if (rows != nullptr) total += rows->bytes();
  return total;
}

void SnapshotKeeper::add_change(std::uint32_t slot) {
  if (raise_bit(changed_bits_, slot)) changes_.slots.push_back(slot);
  for (const State* state : {&std::as_const(state_), &walls_->state}) {
    const Block block = slot < state->details.size() ? state->details[slot].corners : Block{};
    if (block.capacity == 0) continue;
    const auto place = std::ranges::lower_bound(changes_.corners, block.offset, {}, &Block::offset);
    if (place == changes_.corners.end() || place->offset != block.offset)
      changes_.corners.insert(place, block);
  }
}

void SnapshotKeeper::adopt(const Changes& changes) {
  for (const std::uint32_t slot : changes_.slots) set_bit(changed_bits_, slot, false);
  changes_ = changes;
  for (const std::uint32_t slot : changes_.slots) raise_bit(changed_bits_, slot);
}

void SnapshotKeeper::share_walls() {
  walls_ = nullptr;
  const auto walls = std::make_shared<SharedWalls>();
  copy_shared_parts(state_, walls->state);
  std::ranges::fill(walls->state.pair_lists, PairList{});
  auto& lists = ContactTable::slot_array(walls->state.table);
  lists.assign(lists.size(), {});
  adopt({});
  walls_ = walls;
  for (std::uint32_t slot = 0; slot < state_.bodies.size(); ++slot) {
    if (!is_settled(state_, slot)) add_change(slot);
  }
  walls->changed_at_first = changes_.slots.size();
}

void SnapshotKeeper::list_rows(std::vector<std::uint32_t>& slots) {
  slots.clear();
  const auto add = [&](std::uint32_t slot) {
    if (raise_bit(marks_, slot)) slots.push_back(slot);
  };
  for (const std::uint32_t slot : changes_.slots) {
    add(slot);
    for (const CachedPair& pair : state_.pairs_of(slot)) add(pair.other);
    for (const ContactTable::Edge& edge : state_.table.edges_of(slot)) add(edge.other);
  }
  for (const std::uint32_t slot : slots) set_bit(marks_, slot, false);
}

void SnapshotKeeper::save(SavedWorld& saved) {
  if (!is_mostly_walls(state_)) {
    walls_ = nullptr;
    if (saved.walls != nullptr) saved = {};
    saved.state = state_;
    return;
  }
  if (walls_ == nullptr || changes_.slots.size() > 2 * walls_->changed_at_first + most_changes)
    share_walls();
  if (spare_ == nullptr) spare_ = std::make_unique<State>();
  if (saved.walls == nullptr) saved = {.rows = std::make_unique<State>()};
  saved.walls = walls_;
  saved.changes = changes_;
  saved.slot_count = state_.bodies.size();
  list_rows(saved.slots);
  for_each_slot_array(
      [&](const auto& from, auto& to) {
        to.resize(saved.slots.size());
        for (std::size_t row = 0; row < to.size(); ++row) to[row] = from[saved.slots[row]];
      },
      state_, *saved.rows);
  saved.corner_layout = state_.corners.layout();
  saved.corners.clear();
  for (const Block block : changes_.corners)
    std::copy_n(state_.corners.column(block), block.capacity, std::back_inserter(saved.corners));
  const SetAside aside(state_, *spare_);
  saved.state = state_;
}

/// The grid is a cache, so it is told of the row's box and not copied.
void SnapshotKeeper::write_row(std::uint32_t slot, const State& from, std::size_t row) {
  const Aabb& was = state_.bodies[slot].fat_box;
  const Aabb& box = from.bodies[row].fat_box;
  if (state_.tenancies[slot].occupied && from.tenancies[row].occupied) {
    if (was != box) state_.grid.move(slot, was, box);
  } else if (state_.tenancies[slot].occupied) {
    state_.grid.erase(slot, was);
  } else if (from.tenancies[row].occupied) {
    state_.grid.insert(slot, box);
  }
  for_each_slot_array([&](const auto& source, auto& target) { target[slot] = source[row]; }, from,
                      state_);
}

void SnapshotKeeper::restore_corners(const SavedWorld& saved) {
  const BlockPool<StepCorner>& shared = walls_->state.corners;
  const std::size_t shared_end = shared.layout().size - BlockPool<StepCorner>::padding;
  for (const Block block : changes_.corners) {
    if (block.offset < shared_end)
      std::copy_n(shared.column(block), block.capacity, state_.corners.column(block));
  }
  state_.corners.set_layout(saved.corner_layout);
  const StepCorner* next = saved.corners.data();
  for (const Block block : saved.changes.corners) {
    std::copy_n(next, block.capacity, state_.corners.column(block));
    next += block.capacity;
  }
}

void SnapshotKeeper::restore(const SavedWorld& saved) {
  if (saved.walls == nullptr) {
    walls_ = nullptr;
    state_ = saved.state;
    return;
  }
  if (walls_ != saved.walls) {
    walls_ = saved.walls;
    adopt({});
    copy_shared_parts(walls_->state, state_);
  }
  list_rows(rows_);
  for (const std::uint32_t slot : saved.slots) raise_bit(marks_, slot);
  for (const std::uint32_t slot : rows_) {
    if (slot < saved.slot_count) {
      if (!has_bit(marks_, slot)) write_row(slot, walls_->state, slot);
    } else if (state_.tenancies[slot].occupied) {
      state_.grid.erase(slot, state_.bodies[slot].fat_box);
    }
  }
  for_each_slot_array([&](auto& items) { items.resize(saved.slot_count); }, state_);
  for (std::size_t row = 0; row < saved.slots.size(); ++row) {
    set_bit(marks_, saved.slots[row], false);
    write_row(saved.slots[row], *saved.rows, row);
  }
  restore_corners(saved);
  adopt(saved.changes);
  if (spare_ == nullptr) spare_ = std::make_unique<State>();
  const SetAside aside(state_, *spare_);
  state_ = saved.state;
}

}  // namespace shove::detail
