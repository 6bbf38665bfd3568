#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <ranges>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include <shove/contact.hpp>
#include <shove/settings.hpp>
#include <shove/trace.hpp>

#include "storage/bits.hpp"
#include "storage/block_pool.hpp"
#include "storage/body.hpp"
#include "storage/buffer.hpp"
#include "storage/contact_table.hpp"
#include "storage/grid.hpp"
#include "storage/pairs.hpp"
#include "storage/step_bodies.hpp"

namespace shove::detail {

/// The first slots are the sides of the world's bounds, so that they pair up as any wall does.
inline constexpr std::uint32_t side_count = 4;

struct Tenancy {
  std::uint32_t generation = 1;
  bool occupied = false;
};

/// The first corners of every world: those of a box of size 2, of a disk and of a side.
inline constexpr std::uint32_t box_corners = 0;
inline constexpr std::uint32_t disk_corner = 4;
inline constexpr std::uint32_t side_corner = 5;
[[nodiscard]] BlockPool<StepCorner> shared_corners();

/// All that lasts from step to step. A snapshot is a copy; world/snapshots.hpp shares the rows of
/// walls, and lists the arrays that go by slot.
///
/// Results depend on what continuation.hpp lists and on nothing else: not on the fat boxes, the
/// cached pairs beyond those in contact, the watch list, or the order of records and lanes.
struct State {
  Settings settings;
  std::uint64_t step_count = 0;
  std::size_t body_count = 0;
  Array<Body> bodies = Array<Body>(side_count);
  Array<BodyDetails> details = Array<BodyDetails>(side_count);
  Array<Options> options = Array<Options>(side_count);
  /// Apart from the bodies, so that checking an id stays in the cache.
  Array<Tenancy> tenancies = Array<Tenancy>(side_count);
  /// Each holds its body throughout the step, with a skin for contacts to begin in.
  Array<Aabb> swept_boxes = Array<Aabb>(side_count);
  /// Each body's place among the awake ones, during a step; otherwise `none`.
  std::vector<std::uint32_t> awake_indices = std::vector<std::uint32_t>(side_count, none);
  std::vector<std::uint32_t> free_slots;
  std::vector<std::uint64_t> awake_bits = std::vector<std::uint64_t>(1);
  std::vector<std::uint64_t> wall_bits = std::vector<std::uint64_t>(1);
  std::vector<std::uint64_t> sensor_bits = std::vector<std::uint64_t>(1);
  /// Fast sensors. Their pairs would last only a step, so none but their contacts are cached.
  std::vector<std::uint64_t> roaming_bits = std::vector<std::uint64_t>(1);
  /// Tells a body from one that is given the same id after a restore.
  std::vector<std::uint64_t> serials = std::vector<std::uint64_t>(side_count);
  std::uint64_t last_serial = 0;  ///< A restore does not wind it back.
  ContactTable table;
  std::uint32_t constraints_at_infinite = 0;
  Buffer<WatchedPair> watched;
  Buffer<std::uint32_t> free_watched;  ///< The places of its empty entries.
  Array<StepBody> step_bodies = Array<StepBody>(side_count);
  Array<StepMove> moves = Array<StepMove>(side_count);
  Array<Leftover> leftovers = Array<Leftover>(side_count);
  BlockPool<StepCorner> corners = shared_corners();
  /// Counts up as bodies become solid or linked. The solver takes them in this order and never in
  /// that of slots, which sensors take too. 0 for the others.
  std::vector<std::uint32_t> ranks = std::vector<std::uint32_t>(side_count);
  std::uint32_t last_rank = 0;
  std::vector<std::uint64_t> crowd_bits = std::vector<std::uint64_t>(1);  ///< It has a core.
  std::vector<std::uint64_t> pile_bits = std::vector<std::uint64_t>(1);   ///< See broad/piles.hpp.
  /// It stands in a pile, or may have enough pairs to.
  std::vector<std::uint64_t> dense_bits = std::vector<std::uint64_t>(1);
  /// Times what the solver does only now and then. Unlike `step_count`, a saved scene keeps it.
  std::uint32_t solver_steps = 0;

  Grid grid;
  BlockPool<CachedPair> pair_pool;
  Array<PairList> pair_lists = Array<PairList>(side_count);
  std::size_t pair_entries = 0;
  std::size_t max_pairs = std::numeric_limits<std::size_t>::max();  ///< See limit_pairs.
  Array<ContactRecord> contacts;

  std::vector<std::uint32_t> free_contacts;

  std::vector<Event> events;
  std::vector<Event> pending_events;
  std::map<std::uint32_t, std::shared_ptr<const Callbacks>> callbacks;
  /// Each rule stands twice, once under each body, with the anchors in the order of the key.
  std::map<std::pair<std::uint32_t, std::uint32_t>, PairRule> rules;
  /// The slots of a body and of a sensor that is attached to it.
  std::set<std::pair<std::uint32_t, std::uint32_t>> attachments;
  /// Whether any body ever was, so that a world without them skips whole passes.
  bool any_bouncy = false;
  bool any_turning = false;
  bool any_breakable = false;

  bool any_filtered = false;
  bool any_sensors = false;
  std::uint32_t any_options = 0;
  float largest_inverse_mass = 0;
  StepStats stats;

  [[nodiscard]] const Extras& extras(std::uint32_t slot) const {
    return details[slot].extras != nullptr ? *details[slot].extras : no_extras;
  }
  /// For these two, any of the Options flags.
  [[nodiscard]] bool uses(std::uint32_t flags) const { return (any_options & flags) != 0; }
  [[nodiscard]] bool is(std::uint32_t slot, std::uint32_t flags) const {
    return uses(flags) && (options[slot].flags & flags) != 0;
  }
  /// An attached sensor is off while its owner is.
  [[nodiscard]] bool is_on(std::uint32_t slot) const {
    const Extras& own = extras(slot);
    return own.enabled && (!own.attach || extras(own.attach->to.index).enabled);
  }
  /// By `pushed_by` alone. A wall always may.
  [[nodiscard]] bool may_push(std::uint32_t pusher, std::uint32_t pushed) const {
    return !is(pushed, Options::guarded) || bodies[pusher].wall ||
           (extras(pusher).layers & extras(pushed).pushed_by) != 0;
  }
  /// The most by which two bodies' `separation_speed` lets them part in a step.
  [[nodiscard]] float parting_limit(std::uint32_t a, std::uint32_t b) const {
    if (!is(a, Options::eased) && !is(b, Options::eased)) return no_extras.separation_speed;
    return std::min(extras(a).separation_speed, extras(b).separation_speed) /
           settings.steps_per_second;
  }
  /// By layers and masks alone, or false if either is switched off. The bounds hold every body.
  [[nodiscard]] bool may_meet(std::uint32_t a, std::uint32_t b) const {
    return !any_filtered || std::min(a, b) < side_count ||
           ((options[a].layers & options[b].mask) != 0 &&
            (options[b].layers & options[a].mask) != 0);
  }

  /// Whether their contact may have events. For the bounds, `announce` decides.
  [[nodiscard]] bool may_report(std::uint32_t a, std::uint32_t b) const {
    return settings.events && (!uses(Options::quiet) || std::min(a, b) < side_count ||
                               reports_either(options[a], options[b]));
  }

  [[nodiscard]] bool both_in_piles(std::uint32_t a, std::uint32_t b) const {
    return has_bit(pile_bits, a) && has_bit(pile_bits, b);
  }

  /// Sorts as the solver takes bodies.
  [[nodiscard]] std::uint64_t order_of(std::uint32_t slot) const {
    return std::uint64_t{ranks[slot]} << 32U | slot;
  }
  void give_rank(std::uint32_t slot) {
    if (ranks[slot] == 0) ranks[slot] = ++last_rank;
  }

  void set_core(std::uint32_t slot, float core) {
    step_bodies[slot].core = core;
    set_bit(crowd_bits, slot, core > 0);
  }

  /// Shows the solver a body that stands still. Call after each change to it between steps.
  void set_at_rest(std::uint32_t slot);

  [[nodiscard]] auto attached_to(std::uint32_t slot) const {
    return std::ranges::subrange(attachments.lower_bound({slot, 0}),
                                 attachments.lower_bound({slot + 1, 0}));
  }
  [[nodiscard]] auto rules_of(std::uint32_t slot) const {
    return std::ranges::subrange(rules.lower_bound({slot, 0}), rules.lower_bound({slot + 1, 0}));
  }

  [[nodiscard]] BodyId id_of(std::uint32_t slot) const {
    return slot < side_count ? bounds_id : BodyId{slot, tenancies[slot].generation};
  }
  [[nodiscard]] bool holds(BodyId id) const {
    return id.index < tenancies.size() && tenancies[id.index].occupied &&
           tenancies[id.index].generation == id.generation;
  }
  [[nodiscard]] std::span<CachedPair> pairs_of(std::uint32_t slot) {
    return {pair_pool.column(pair_lists[slot].block), pair_lists[slot].block.count};
  }
  [[nodiscard]] std::span<const CachedPair> pairs_of(std::uint32_t slot) const {
    return {pair_pool.column(pair_lists[slot].block), pair_lists[slot].block.count};
  }
  void prefetch_pairs(std::uint32_t slot) const {
    const std::span<const CachedPair> list = pairs_of(slot);
    for (const std::size_t place : {std::size_t{0}, list.size() / 2, list.size()})
      prefetch(list.data() + place);
  }
  [[nodiscard]] bool is_awake(std::uint32_t slot) const { return has_bit(awake_bits, slot); }
  void wake(std::uint32_t slot) { set_bit(awake_bits, slot, true); }
  void put_to_sleep(std::uint32_t slot) { set_bit(awake_bits, slot, false); }

  void set_wall(std::uint32_t slot, bool wall) {
    bodies[slot].wall = wall;
    set_bit(wall_bits, slot, wall);
  }
  void set_sensor(std::uint32_t slot, bool sensor) {
    bodies[slot].sensor = sensor;
    set_bit(sensor_bits, slot, sensor);
    any_sensors |= sensor;
  }
  void set_filtered(std::uint32_t slot, bool filtered) {
    bodies[slot].filtered = filtered;
    any_filtered |= filtered;
  }

  /// Calls `visit` with the slot of each body, in order.
  template <typename Visit>
  void for_each_body(Visit visit) const {
    for (std::uint32_t slot = side_count; slot < bodies.size(); ++slot) {
      if (tenancies[slot].occupied) visit(slot);
    }
  }

  /// Calls `visit` with the slot of each sensor that has that Options flag, in order.
  template <typename Visit>
  void for_each_sensor(std::uint32_t flag, Visit visit) const {
    for (std::size_t word = 0; uses(flag) && word < sensor_bits.size(); ++word) {
      for_each_bit(sensor_bits[word], word, [&](std::uint32_t slot) {
        if (is(slot, flag)) visit(slot);
      });
    }
  }

  /// Calls `visit` with each live record, in order of slots.
  template <typename Visit>
  void for_each_contact(Visit visit) const {
    for (std::uint32_t slot = 0; slot < bodies.size(); ++slot) {
      for (const CachedPair& cached : pairs_of(slot).subspan(pair_lists[slot].lower_count)) {
        if (cached.contact != none) visit(contacts[cached.contact]);
      }
    }
  }

  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] std::size_t bytes() const;
};

/// How far two soft bodies may overlap; 0 for any others.
inline float softness_depth(const State& state, std::uint32_t a, std::uint32_t b) {
  return std::min(state.options[a].softness, state.options[b].softness) *
         width_of(state.bodies[a], state.bodies[b]);
}

inline float friction_of(const State& state, std::uint32_t a, std::uint32_t b) {
  return std::sqrt(state.extras(a).friction) * std::sqrt(state.extras(b).friction);
}

}  // namespace shove::detail
