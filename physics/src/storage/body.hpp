#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>

#include <shove/body.hpp>

#include "geometry/convex.hpp"
#include "storage/block_pool.hpp"
#include "storage/buffer.hpp"
#include "tolerances.hpp"

// What a world stores of each body, and the measures that follow from that alone.
namespace shove::detail {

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

inline void prefetch_whole(const auto& item) { prefetch(&item); }
inline void prefetch_whole(const Body& body) {
  prefetch(&body);
  prefetch(&body.local_box);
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

/// The overlap that two bodies may keep.
inline float slop_of(const Body& a, const Body& b) {
  return tolerance::slop * width_of(a, b) +
         tolerance::rounding * (largest(b.position) + largest(b.position - a.position));
}

}  // namespace shove::detail
