#include "transform.hpp"

#include <algorithm>
#include <cmath>

#include <shove/scene/check.hpp>

namespace shove::scene::testing {
namespace {

struct Mover : Transform {
  [[nodiscard]] Vec2 vector(Vec2 value) const { return rotated(value * scale, degrees); }
  [[nodiscard]] Vec2 point(Vec2 value) const { return vector(value) + shift; }

  void operator()(Disk& circle) const { circle.radius *= scale; }
  void operator()(Box& box) const { box.size *= scale; }
  void operator()(Capsule& capsule) const {
    capsule = {capsule.length * scale, capsule.radius * scale};
  }
  void operator()(Polygon& polygon) const {
    for (Vec2& corner : polygon.points) corner *= scale;
  }
  void operator()(Compound& compound) const {
    for (Part& part : compound.parts) {
      std::visit(*this, part.shape);
      part.pose.position *= scale;
    }
  }

  void operator()(BodyDef& body) const {
    std::visit(*this, body.shape);
    body.position = point(body.position);
    body.angle += degrees;
    body.velocity = vector(body.velocity);
    body.floor_friction *= scale;
    body.strength *= scale;
    body.corner_slip *= scale;
    body.separation_speed *= scale;
    body.surface_velocity *= scale;
    if (body.attach) body.attach->position *= scale;
    if (!body.hinge) return;
    body.hinge->pivot = point(body.hinge->pivot);
    body.hinge->closed_angle += degrees;
    if (body.hinge->limits) *body.hinge->limits += Vec2{degrees, degrees};
  }
  void operator()(Settings& settings) const {
    if (!settings.bounds) return;
    const Vec2 a = point(settings.bounds->min);
    const Vec2 b = point(settings.bounds->max);
    settings.bounds =
        Aabb{{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
  }

  void operator()(Body& body) const {
    (*this)(body.def);
    if (!body.chase) return;
    body.chase->speed *= scale;
    if (Vec2* spot = std::get_if<Vec2>(&body.chase->to)) *spot = point(*spot);
  }

  void operator()(SetBody& change) const { (*this)(change.values); }
  void operator()(AddBody& add) const { (*this)(add.body); }
  void operator()(RemoveBody& /*remove*/) const {}
  void operator()(SetSettings& change) const {
    (*this)(change.settings);
    change.shift_origin = vector(change.shift_origin);
  }
  void operator()(Pair& pair) const {
    pair.rule.max_distance *= scale;
    for (Vec2& anchor : pair.rule.anchors) anchor *= scale;
  }
  void operator()(SetPair& change) const { (*this)(change.pair); }
  void operator()(Query& query) const {
    if (query.shape) std::visit(*this, *query.shape);
    query.pose = {point(query.pose.position), query.pose.angle + degrees};
    query.move = vector(query.move);
    query.max_distance *= scale;
  }

  /// One `within` can cover a length and a direction, so the two become expectations of their own.
  void add(Expectation expected, std::vector<Expectation>& out) const {
    const float length_within = expected.within * scale;
    if (const auto* body = std::get_if<ExpectBody>(&expected.check)) {
      const auto expect = [&](const ExpectBody& value, float within) {
        out.push_back({expected.step, value, within});
      };
      if (body->position) expect({body->body, point(*body->position)}, length_within);
      if (body->velocity) expect({body->body, {}, vector(*body->velocity)}, length_within);
      if (body->angle) expect({body->body, {}, {}, *body->angle + degrees}, expected.within);
      return;
    }
    if (auto* pair = std::get_if<ExpectPair>(&expected.check)) {
      pair->depth *= scale;
      out.push_back({expected.step, ExpectPair{pair->a, pair->b, pair->depth}, length_within});
      if (!pair->normal) return;
      pair->normal = rotated(*pair->normal, degrees);
    }
    if (auto* limit = std::get_if<ExpectMaxOverlap>(&expected.check)) limit->max_overlap *= scale;
    if (auto* speed = std::get_if<ExpectMaxSpeed>(&expected.check)) {
      speed->max_speed *= scale;
      expected.within = length_within;
    }
    if (auto* apart = std::get_if<ExpectMaxDistance>(&expected.check)) {
      apart->max_distance *= scale;
      expected.within = length_within;
    }
    if (auto* box = std::get_if<ExpectInside>(&expected.check)) {
      Settings upright{.bounds = box->inside};
      (*this)(upright);
      box->inside = *upright.bounds;
      expected.within = length_within;
    }
    out.push_back(expected);
  }
};

/// A normal cannot be expected without a depth. That has its own expectation, with the scaled
/// tolerance, so here it takes whatever comes out.
void leave_only_normals(Scene& scene) {
  for (Expectation& expectation : scene.expect) {
    auto* pair = std::get_if<ExpectPair>(&expectation.check);
    if (pair == nullptr || !pair->normal) continue;
    Scene alone = scene;
    alone.expect = {expectation};
    if (const auto observed = check(alone).verdicts.front().observed) {
      pair->depth = std::get<ExpectPair>(observed->check).depth;
    }
  }
}

}  // namespace

bool can_turn(const Scene& scene, float degrees) {
  const auto sets_bounds = [](const ScriptEntry& entry) {
    const auto* change = std::get_if<SetSettings>(&entry.action);
    return change != nullptr && change->settings.bounds;
  };
  const auto has_box = [](const Expectation& expected) {
    return std::holds_alternative<ExpectInside>(expected.check);
  };
  return std::fmod(degrees, 90.0F) == 0 ||
         (!scene.settings.bounds && std::ranges::none_of(scene.expect, has_box) &&
          std::none_of(scene.script.begin(), scene.script.end(), sets_bounds));
}

Scene transformed(Scene scene, const Transform& transform) {
  const Mover mover{transform};
  mover(scene.settings);
  for (Body& body : scene.bodies) mover(body);
  for (Pair& pair : scene.pairs) mover(pair);
  for (ScriptEntry& entry : scene.script) std::visit(mover, entry.action);
  std::vector<Expectation> moved;
  for (const Expectation& expectation : scene.expect) mover.add(expectation, moved);
  scene.expect = std::move(moved);
  leave_only_normals(scene);
  return scene;
}

}  // namespace shove::scene::testing
