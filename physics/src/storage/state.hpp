#pragma once

#include <algorithm>
#include <array>
#include <bit>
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

#include "geometry/convex.hpp"
#include "storage/bits.hpp"
#include "storage/block_pool.hpp"
#include "storage/buffer.hpp"
#include "storage/contact_table.hpp"
#include "storage/grid.hpp"
#include "storage/step_bodies.hpp"
#include "storage/watch_list.hpp"
#include "tolerances.hpp"

namespace shove::detail {

/// The first slots are the sides of the world's bounds, so that they pair up as any wall does.
inline constexpr std::uint32_t side_count = 4;

enum class Kind : std::uint8_t {
  disk = 0,
  box = 1,
  other,  ///< Its shape is in BodyDetails.
  side,   ///< A half-plane: `rotation` is its normal, and `position` is on its edge.
  vacant,
};

/// What a step needs of a body. The first cache line is all that its neighbours read, and the
/// kernels load it four words at a time.
struct alignas(64) Body {
  Vec2 position{0, 0};
  Vec2 rotation{1, 0};

  Vec2 half{0, 0};   ///< Of a box.
  float radius = 0;  ///< Of a disk.
  float width = 0;   ///< Across its narrowest part. Tolerances follow it.

  float inverse_mass = 0;
  Kind kind = Kind::vacant;  ///< With the next three, the word of traits that the kernels test.
  bool wall = false;         ///< Set by State::set_wall.
  bool turning = false;      ///< Its angle can change in a step.
  bool drags = false;        ///< It has friction on the floor.
  bool bounces = false;
  bool filtered = false;  ///< It has layers, rules, a hinge or is off. See roles.hpp.
  bool hinged = false;
  bool has_callbacks = false;
  bool spins = false;  ///< It turns by itself.
  bool sensor = false;
  bool has_moved = false;            ///< An infinite mass that has is never a door's frame.
  std::uint8_t announced_sides = 0;  ///< Its contacts with the bounds, which the game sees as one.

  Vec2 velocity{0, 0};
  Vec2 last_move{0, 0};

  alignas(64) Aabb local_box;  ///< Its bounding box less its position.
  Aabb fat_box;                ///< Holds its swept box. Its cached pairs stand while it does.
  Vec2 intended{0, 0};
  Vec2 unpushed{0, 0};        ///< Where its last step would have ended without pushes.
  float last_load = 0;        ///< See StepMove::load.
  float last_turn = 0;        ///< Degrees.
  float inverse_inertia = 0;  ///< 0 unless a push can turn it.
  float swing = 0;  ///< If it turns: how far its furthest point is from the one it turns about.

  [[nodiscard]] Aabb box() const { return shifted(local_box, position); }
  /// Forgets its last step.
  void stand_still() {
    last_move = intended = {0, 0};
    last_load = 0;
    unpushed = position;
  }
};

static_assert(sizeof(Body) == 128 && offsetof(Body, half) == 16 && offsetof(Body, kind) == 36 &&
              offsetof(Body, hinged) == 42 && offsetof(Body, spins) == 44 &&
              offsetof(Body, velocity) == 48);

using TraitBytes = std::array<std::uint8_t, 4>;
inline constexpr auto turning_trait = std::bit_cast<std::uint32_t>(TraitBytes{0, 0, 1, 0});
inline constexpr auto drags_trait = std::bit_cast<std::uint32_t>(TraitBytes{0, 0, 0, 1});

// In the next word, and in the one after it.
inline constexpr auto hinged_trait = std::bit_cast<std::uint32_t>(TraitBytes{0, 0, 1, 0});
inline constexpr auto spins_trait = std::bit_cast<std::uint32_t>(TraitBytes{1, 0, 0, 0});

/// A BodyDef for its opt-in fields alone. A body that has none shares the defaults.
using Extras = BodyDef;

inline constinit const Extras no_extras{};

/// Which of the fields for characters a body uses. Apart from the bodies, so that asking is cheap.
struct Options {
  enum Flag : std::uint32_t {
    guarded = 1U << 0U,  ///< By `pushed_by`.
    one_way = 1U << 1U,
    railed = 1U << 2U,  ///< By `axis`.
    slips = 1U << 3U,
    soft = 1U << 4U,
    eased = 1U << 5U,  ///< By `separation_speed`.
    carries = 1U << 6U,
    senses_sensors = 1U << 7U,
    attached = 1U << 8U,
    quiet = 1U << 15U,  ///< By `reports`.
  };
  std::uint32_t flags = 0;
  float softness = 0;
  std::uint32_t layers = all_layers;
  std::uint32_t mask = all_layers;  ///< 0 if it is switched off.
  std::uint32_t reports = all_layers;
};

inline bool reports_either(const Options& a, const Options& b) {
  return ((a.reports & b.layers) | (b.reports & a.layers)) != 0;
}

struct BodyDetails {
  std::shared_ptr<const Extras> extras;        ///< Null for the defaults.
  std::shared_ptr<const PreparedShape> shape;  ///< For Kind::other.

  Block corners;  ///< Likewise, in State::corners.
  std::uint64_t user = 0;
  std::uint64_t crushed_until = 0;  ///< The step count at which its crush episode ends.

  float mass = infinite_mass;
  float angle = 0;
  float bounce = 0;
  float gyration = 0;  ///< The mean squared distance of its area from the point it turns about.
};

struct Tenancy {
  std::uint32_t generation = 1;
  bool occupied = false;
};

/// A pair, as one of its bodies lists it: their fat boxes overlap, or they are in contact.
struct CachedPair {
  std::uint32_t other = 0;
  std::uint32_t contact = none;
  std::uint32_t watched = none;  ///< Its place in State::watched; only in the lower slot's list.
};

/// A body's cached pairs, in order of `other`.
struct PairList {
  Block block;
  std::uint32_t lower_count = 0;  ///< How many of them lead to lower slots.
};

/// The kernels write it four words at a time.
struct alignas(16) ContactRecord {
  std::uint32_t a = none;  ///< The lower slot; `none` when the record is free.
  std::uint32_t b = none;
  float depth = 0;  ///< After solving.
  float impulse = 0;

  float distance = 0;  ///< Before solving.
  Vec2 normal{1, 0};
  float correction = 0;  ///< The part of `impulse` that undid a crowd's overlap.
};

/// An impulse as users see it.
[[nodiscard]] inline float load_of(float impulse) {
  return impulse > 1e3F * token_load ? impulse : 0;
}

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

  /// Whether it outgrows the nearer caches, so that fetching ahead pays.
  [[nodiscard]] bool is_large() const { return bodies.size() > 4096; }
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

inline void prefetch_whole(const auto& item) { prefetch(&item); }
inline void prefetch_whole(const Body& body) {
  prefetch(&body);
  prefetch(&body.local_box);
}

/// Calls `visit` with each of `items`, having fetched the bodies and lists of the two slots that
/// `slots_of` gives. They are scattered, and waiting for each in turn would take most of the time.
void for_each_fetching_pairs(const State& state, const auto& items, auto slots_of, auto visit) {
  constexpr std::size_t ahead = 4;
  for (std::size_t i = 0, count = items.size(); count > 0 && i < count + 2 * ahead; ++i) {
    for (const std::uint32_t slot : i < count ? slots_of(items[i]) : std::array{0U, 0U}) {
      prefetch_whole(state.bodies[slot]);
      prefetch(&state.pair_lists[slot]);
      state.table.prefetch_lists(slot);
    }
    if (i >= ahead && i < count + ahead) {
      for (const std::uint32_t slot : slots_of(items[i - ahead])) {
        prefetch(state.pairs_of(slot).data());
        prefetch(state.table.edges_of(slot).data());
        prefetch(&state.details[slot].user);
        prefetch(&state.tenancies[slot]);
      }
    }
    if (i >= 2 * ahead) visit(items[i - 2 * ahead]);
  }
}

/// The margin of a swept box around a body.
inline float skin_of(const Body& body) {
  return tolerance::flush * body.width + 4 * tolerance::rounding * largest(body.position);
}

/// A fat box this many times wider than its swept box and body together is left over from a fast
/// step.
inline constexpr float loose_margin = 4;

inline bool is_loose(const Body& body, const Aabb& swept) {
  return loose_margin * (swept.max.x - swept.min.x + body.width) <
         body.fat_box.max.x - body.fat_box.min.x;
}

inline bool is_fitted(const Body& body, const Aabb& swept) {
  return encloses(body.fat_box, swept) && !is_loose(body, swept);
}

/// The swept box of a body at rest.
inline Aabb resting_box(const Body& body) { return grown(body.box(), skin_of(body)); }

/// Whether that move is over half its width.
inline bool is_fast(const Body& body, Vec2 move) {
  return 4 * dot(move, move) > body.width * body.width;
}

/// See StepBody::rim.
inline float rim_of(const Body& body) {
  return body.turning && (body.kind != Kind::disk || body.hinged) ? body.swing : 0;
}

/// How far a turn in radians can move the outline of a body with that rim.
inline float sweep_by(float turn, float rim) { return std::min(std::abs(turn), 2.0F) * rim; }

/// The smaller width, which a pair's tolerances follow.
inline float width_of(const Body& a, const Body& b) { return std::min(a.width, b.width); }

/// How far two soft bodies may overlap; 0 for any others.
inline float softness_depth(const State& state, std::uint32_t a, std::uint32_t b) {
  return std::min(state.options[a].softness, state.options[b].softness) *
         width_of(state.bodies[a], state.bodies[b]);
}

inline float friction_of(const State& state, std::uint32_t a, std::uint32_t b) {
  return std::sqrt(state.extras(a).friction) * std::sqrt(state.extras(b).friction);
}

/// The overlap that two bodies may keep.
inline float slop_of(const Body& a, const Body& b) {
  return tolerance::slop * width_of(a, b) +
         tolerance::rounding * (largest(b.position) + largest(b.position - a.position));
}

}  // namespace shove::detail
