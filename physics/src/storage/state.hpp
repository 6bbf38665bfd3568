#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <ranges>
#include <span>
#include <vector>

#include <shove/contact.hpp>
#include <shove/settings.hpp>
#include <shove/trace.hpp>

#include "geometry/vector_math.hpp"
#include "storage/block_pool.hpp"
#include "storage/buffer.hpp"
#include "storage/grid.hpp"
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
  bool filtered = false;  ///< Some pair of it may not be solid, or may be linked. See roles.hpp.
  bool rubs = false;      ///< It has friction at contacts.
  bool has_callbacks = false;
  bool broken = false;  ///< In this step; it is removed at the end.

  Vec2 velocity{0, 0};
  Vec2 last_move{0, 0};

  alignas(64) Aabb local_box;  ///< Its bounding box less its position.
  Aabb margin_box;             ///< Holds its reach. Its links stand while it does.
  Vec2 intended{0, 0};
  Vec2 unpushed{0, 0};  ///< Where its last step would have ended without pushes.
  std::uint64_t user = 0;

  [[nodiscard]] Aabb box() const { return shifted(local_box, position); }
  /// Forgets its last step.
  void stand_still() {
    last_move = intended = {0, 0};
    unpushed = position;
  }
};

static_assert(sizeof(Body) == 128);

using TraitBytes = std::array<std::uint8_t, 4>;
/// Set for any kind but a disk or a box, and for a body that turns.
inline constexpr auto general_traits = std::bit_cast<std::uint32_t>(TraitBytes{0xfe, 0, 1, 0});
inline constexpr auto kind_traits = std::bit_cast<std::uint32_t>(TraitBytes{0xff, 0, 0, 0});
inline constexpr auto turning_trait = std::bit_cast<std::uint32_t>(TraitBytes{0, 0, 1, 0});
inline constexpr auto drags_trait = std::bit_cast<std::uint32_t>(TraitBytes{0, 0, 0, 1});
inline constexpr auto wall_trait = std::bit_cast<std::uint32_t>(TraitBytes{0, 1, 0, 0});

/// The opt-in fields of a BodyDef. A body that has none shares the defaults.
struct Extras {
  float angular_velocity = 0;
  bool turns = false;
  std::optional<Hinge> hinge;
  float friction = 0;
  float floor_friction = 0;
  float strength = unbreakable;
  bool sensor = false;
  std::uint32_t layers = 1;
  std::uint32_t mask = all_layers;
  bool enabled = true;

  bool operator==(const Extras&) const = default;
};

inline constexpr Extras no_extras;

struct BodyDetails {
  std::shared_ptr<const Extras> extras;  ///< Null for the defaults.
  std::shared_ptr<const Shape> shape;    ///< For Kind::other.

  std::uint64_t crushed_until = 0;  ///< The step count at which its crush episode ends.

  float mass = infinite_mass;
  float angle = 0;
  float bounce = 0;
  float last_turn = 0;
  float gyration = 0;  ///< The mean squared distance of its area from the point it turns about.
  float swing = 0;     ///< The furthest.
};

struct Tenancy {
  std::uint32_t generation = 1;
  bool occupied = false;
};

/// A kept pair, as one of its bodies lists it: their margin boxes overlap, or they are in contact.
struct Link {
  std::uint32_t other = 0;
  std::uint32_t contact = none;
};

/// A body's links, in order of `other`.
struct LinkList {
  Block block;
  std::uint32_t lower_count = 0;  ///< How many of them lead to lower slots.
};

/// The kernels write it four words at a time.
struct alignas(32) ContactRecord {
  std::uint32_t a = none;  ///< The lower slot; `none` when the record is free.
  std::uint32_t b = none;
  float depth = 0;  ///< After solving.
  float load = 0;

  float distance = 0;  ///< Before solving.
  Vec2 normal{1, 0};
};

/// All that lasts from step to step. A snapshot is a copy.
///
/// Results depend on what continuation.hpp lists and on nothing else: not on the margin boxes, the
/// links beyond those in contact, or the order of the contact records.
struct State {
  Settings settings;
  std::uint64_t step_count = 0;
  std::size_t body_count = 0;
  Array<Body> bodies = Array<Body>(side_count);
  Array<BodyDetails> details = Array<BodyDetails>(side_count);
  /// Apart from the bodies, so that checking an id stays in the cache.
  Array<Tenancy> tenancies = Array<Tenancy>(side_count);
  /// Each holds its body throughout the step, with a skin for contacts to begin in.
  Array<Aabb> reaches = Array<Aabb>(side_count);
  /// Each body's place among the awake ones, during a step; otherwise `none`.
  std::vector<std::uint32_t> strides = std::vector<std::uint32_t>(side_count, none);
  std::vector<std::uint32_t> free_slots;
  std::vector<std::uint64_t> awake_bits = std::vector<std::uint64_t>(1);
  std::vector<std::uint64_t> wall_bits = std::vector<std::uint64_t>(1);
  Grid grid;
  BlockPool<Link> links;
  Array<LinkList> link_lists = Array<LinkList>(side_count);
  std::size_t link_count = 0;
  std::size_t max_pairs = std::numeric_limits<std::size_t>::max();  ///< See limit_pairs.
  Array<ContactRecord> contacts;
  std::vector<std::uint32_t> free_contacts;
  std::vector<Event> events;
  std::vector<Event> pending_events;
  std::map<std::uint32_t, std::shared_ptr<const Callbacks>> callbacks;
  /// Each rule stands twice, once under each body.
  std::map<std::pair<std::uint32_t, std::uint32_t>, PairRule> rules;
  /// Whether any body ever was, so that a world without them skips whole passes.
  bool any_bouncy = false;
  bool any_coupled = false;
  bool any_breakable = false;
  bool any_dragging = false;
  bool any_filtered = false;
  StepStats stats;

  [[nodiscard]] const Extras& extras(std::uint32_t slot) const {
    return details[slot].extras != nullptr ? *details[slot].extras : no_extras;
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
  [[nodiscard]] std::span<Link> links_of(std::uint32_t slot) {
    return {links.column(link_lists[slot].block), link_lists[slot].block.count};
  }
  [[nodiscard]] std::span<const Link> links_of(std::uint32_t slot) const {
    return {links.column(link_lists[slot].block), link_lists[slot].block.count};
  }
  void prefetch_links(std::uint32_t slot) const {
    const std::span<const Link> list = links_of(slot);
    for (const std::size_t place : {std::size_t{0}, list.size() / 2, list.size()})
      prefetch(list.data() + place);
  }
  [[nodiscard]] bool is_awake(std::uint32_t slot) const {
    return (awake_bits[slot / 64] >> (slot % 64) & 1U) != 0;
  }
  void wake(std::uint32_t slot) { awake_bits[slot / 64] |= std::uint64_t{1} << (slot % 64); }
  void put_to_sleep(std::uint32_t slot) {
    awake_bits[slot / 64] &= ~(std::uint64_t{1} << (slot % 64));
  }

  void set_wall(std::uint32_t slot, bool wall) {
    bodies[slot].wall = wall;
    const std::uint64_t bit = std::uint64_t{1} << (slot % 64);
    wall_bits[slot / 64] = (wall_bits[slot / 64] & ~bit) | (wall ? bit : 0);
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

  /// Calls `visit` with each live record, in order of slots.
  template <typename Visit>
  void for_each_contact(Visit visit) const {
    for (std::uint32_t slot = 0; slot < bodies.size(); ++slot) {
      for (const Link& link : links_of(slot)) {
        if (link.other > slot && link.contact != none) visit(contacts[link.contact]);
      }
    }
  }

  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] std::size_t bytes() const;
};

/// Calls `visit` with the index of each set bit, for one word of a longer set.
template <typename Visit>
void for_each_bit(std::uint64_t bits, std::size_t word, Visit visit) {
  for (; bits != 0; bits &= bits - 1)
    visit(static_cast<std::uint32_t>(word * 64 + std::countr_zero(bits)));
}

inline void prefetch_whole(const Body& body) {
  prefetch(&body);
  prefetch(&body.local_box);
}

/// The margin of a reach around a body.
inline float skin_of(const Body& body) {
  return tolerance::flush * body.width + 4 * tolerance::rounding * largest(body.position);
}

/// A margin box this many times wider than its reach and body together is left over from a fast
/// step.
inline constexpr float loose_margin = 4;

/// The reach of a body at rest.
inline Aabb resting_reach(const Body& body) { return grown(body.box(), skin_of(body)); }

/// The overlap that two bodies may keep.
inline float slop_of(const Body& a, const Body& b) {
  return tolerance::slop * std::min(a.width, b.width) +
         tolerance::rounding * (largest(b.position) + largest(b.position - a.position));
}

}  // namespace shove::detail
