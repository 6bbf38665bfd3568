#include <algorithm>
#include <array>
#include <vector>

#include <shove/error.hpp>
#include <shove/world.hpp>

#include "geometry/validation.hpp"
#include "narrow/turning.hpp"
#include "solver/link.hpp"
#include "step/reports.hpp"
#include "step/roles.hpp"
#include "world/engine.hpp"

namespace shove {
namespace detail {
namespace {

/// The rows of intervals take at most this part of the view's height, and each at most that.
constexpr float strip_height = 0.2F;
constexpr float row_height = 0.01F;

class Drawing {
 public:
  Drawing(const State& state, const DebugDraw& draw) : state_(state), draw_(draw) {
    const auto add = [&](std::uint32_t slot) {
      if (slot >= side_count && state.is_on(slot) && shows(state.bodies[slot].box()))
        slots_.push_back(slot);
    };
    if (!draw.view) {
      state.for_each_body(add);
      return;
    }
    Nearby near;  // Not the engine's own, since a callback may make a query.
    find_near(state, *draw.view, near);
    std::ranges::for_each(near, add);
  }

  void draw_bodies() const {
    if (!draw_.shape) return;
    std::array<Vec2, max_polygon_points> points;  // NOLINT: written before it is read
    for (const std::uint32_t slot : slots_) {
      const Body& body = state_.bodies[slot];
      const DrawKind kind = body.sensor             ? DrawKind::sensor
                            : body.wall             ? DrawKind::wall
                            : state_.is_awake(slot) ? DrawKind::awake
                                                    : DrawKind::asleep;
      for (std::size_t part = 0; part < part_count(state_, slot); ++part) {
        const Hull hull = hull_of(state_, slot, part);
        for (std::size_t i = 0; i < hull.count; ++i)
          points[i] = body.position + Vec2(hull.points[i]);
        draw_.shape({points.data(), hull.count}, static_cast<float>(hull.radius), kind,
                    state_.id_of(slot));
      }
    }
  }

  void draw_bounds_and_links() const {
    if (const std::optional<Aabb>& bounds = state_.settings.bounds) {
      for (const Vec2 corner :
           {Vec2(bounds->min.x, bounds->max.y), Vec2(bounds->max.x, bounds->min.y)}) {
        line(bounds->min, corner, DrawKind::wall);
        line(corner, bounds->max, DrawKind::wall);
      }
    }
    for (const std::uint32_t slot : slots_) {
      const Vec2 position = state_.bodies[slot].position;
      if (state_.bodies[slot].hinged)
        line(position, centre_of(state_, slot, position), DrawKind::link);
      for (const auto& [slots, rule] : state_.rules_of(slot)) {
        if (is_linked(state_, slot, slots.second, rule) && takes_pair(slot, slots.second))
          line(anchor_at(state_, {slot, position}, rule.anchors[0]),
               anchor_at(state_, {slots.second, state_.bodies[slots.second].position},
                         rule.anchors[1]),
               DrawKind::link);
      }
    }
  }

  void draw_contacts() const {
    for (const std::uint32_t slot : slots_) {
      for (const CachedPair& pair : state_.pairs_of(slot)) {
        if (pair.contact == none || !takes_pair(slot, pair.other)) continue;
        const Contact contact = contact_of(state_, state_.contacts[pair.contact]);
        if (draw_.contacts && draw_.point && shows({contact.point, contact.point}))
          draw_.point(contact.point, DrawKind::contact);
        if (draw_.mtvs && !is_zero(contact.mtv))
          line(contact.point, contact.point + contact.mtv, DrawKind::mtv);
      }
    }
  }

  /// Each takes the lowest row that is free.
  void draw_intervals() const {
    if (slots_.empty()) return;
    std::vector<Aabb> boxes;
    boxes.reserve(slots_.size());
    for (const std::uint32_t slot : slots_) boxes.push_back(state_.bodies[slot].box());
    std::ranges::stable_sort(boxes, {}, [](const Aabb& box) { return box.min.x; });
    Aabb around = boxes.front();
    std::vector<float> row_ends;
    for (Aabb& box : boxes) {
      around = merged(around, box);
      const auto row = std::ranges::find_if(row_ends, [&](float end) { return end < box.min.x; });
      box.min.y = static_cast<float>(row - row_ends.begin() + 1);
      (row != row_ends.end() ? *row : row_ends.emplace_back()) = box.max.x;
    }
    const Aabb view = draw_.view.value_or(around);
    const float spacing = (view.max.y - view.min.y) *
                          std::min(row_height, strip_height / static_cast<float>(row_ends.size()));
    for (const Aabb& box : boxes) {
      const float y = view.min.y + box.min.y * spacing;
      line({box.min.x, y}, {box.max.x, y}, DrawKind::interval);
    }
  }

 private:
  [[nodiscard]] bool shows(const Aabb& box) const {
    return !draw_.view || overlaps(*draw_.view, box);
  }

  /// So that a pair of two bodies in view is drawn once.
  [[nodiscard]] bool takes_pair(std::uint32_t slot, std::uint32_t other) const {
    return slot < other || !std::ranges::binary_search(slots_, other);
  }

  void line(Vec2 from, Vec2 to, DrawKind kind) const {
    if (draw_.line && shows(merged({from, from}, {to, to}))) draw_.line(from, to, kind);
  }

  const State& state_;
  const DebugDraw& draw_;
  std::vector<std::uint32_t> slots_;  ///< In view, in order.
};

}  // namespace
}  // namespace detail

void World::draw(const DebugDraw& draw) const {
  if (draw.view) {
    detail::check_magnitude("view", draw.view->min);
    detail::check_magnitude("view", draw.view->max);
    if (draw.view->max.x < draw.view->min.x || draw.view->max.y < draw.view->min.y)
      throw Error("view must not have max below min");
  }
  const detail::Drawing drawing(engine_->state, draw);
  drawing.draw_bodies();
  drawing.draw_bounds_and_links();
  if (draw.contacts || draw.mtvs) drawing.draw_contacts();
  if (draw.intervals) drawing.draw_intervals();
}

}  // namespace shove
