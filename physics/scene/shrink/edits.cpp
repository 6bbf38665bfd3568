#include "shrink/edits.hpp"

#include <algorithm>
#include <unordered_set>

#include <shove/scene/runner.hpp>

#include "format/names.hpp"
#include "shrink/steering.hpp"
#include "world/body_fields.hpp"

namespace shove::scene {
namespace {

struct NumberList {
  std::vector<float*> found;

  void add(float& number) { found.push_back(&number); }
  void add(Vec2& vector) { found.insert(found.end(), {&vector.x, &vector.y}); }

  void add(PairRule& rule) {
    add(rule.max_distance);
    for (Vec2& anchor : rule.anchors) add(anchor);
  }

  void operator()(Disk& disk) { add(disk.radius); }
  void operator()(Box& box) { add(box.size); }
  void operator()(Capsule& capsule) {
    add(capsule.length);
    add(capsule.radius);
  }
  void operator()(Polygon& polygon) {
    for (Vec2& point : polygon.points) add(point);
  }
  void operator()(Compound& compound) {
    for (Part& part : compound.parts) {
      std::visit(*this, part.shape);
      add(part.pose.position);
      add(part.pose.angle);
    }
  }

  void add(BodyDef& body, bool with_shape = true) {
    if (with_shape) std::visit(*this, body.shape);
    detail::for_each_body_field([&](const auto& field, std::uint64_t /*bit*/) {
      if constexpr (requires { add(body.*field.member); }) add(body.*field.member);
    });
    if (!body.hinge) return;
    add(body.hinge->pivot);
    if (body.hinge->limits) add(*body.hinge->limits);
    add(body.hinge->closed_angle);
    add(body.hinge->closing_speed);
  }
};

/// The state block that the scene has once `changes` have been made at its start.
std::string state_after(const Scene& scene, std::vector<ScriptEntry> changes) {
  Scene start{.settings = scene.settings,
              .bodies = scene.bodies,
              .pairs = scene.pairs,
              .script = std::move(changes),
              .state = scene.state};
  drop_lost_chases(start);
  Runner runner(std::move(start));
  runner.apply_script();
  return runner.capture().state;
}

}  // namespace

std::vector<std::string> body_names(const Scene& scene) {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> seen;
  const auto add = [&](const Body& body) {
    if (seen.insert(body.name).second) names.push_back(body.name);
  };
  for (const Body& body : scene.bodies) add(body);
  for (const ScriptEntry& entry : scene.script) {
    if (const auto* added = std::get_if<AddBody>(&entry.action)) add(added->body);
  }
  return names;
}

Scene without_bodies(const Scene& scene, std::span<const std::string> names) {
  std::unordered_set<std::string_view> dropped(names.begin(), names.end());
  for (const Body& body : scene.bodies) {
    if (body.def.attach && dropped.contains(body.attached_to)) dropped.insert(body.name);
  }
  Scene smaller = scene;
  std::erase_if(smaller.bodies, [&](const Body& body) { return dropped.contains(body.name); });
  const auto gone = [&](const std::string& name) { return dropped.contains(name); };
  std::erase_if(smaller.pairs, [&](const Pair& pair) { return gone(pair.a) || gone(pair.b); });
  drop_steering(smaller, names);
  smaller.script.clear();
  for (ScriptEntry entry : scene.script) {
    if (survives_without(entry.action, gone)) smaller.script.push_back(std::move(entry));
  }
  drop_lost_chases(smaller);
  if (!scene.state.empty()) {
    std::vector<ScriptEntry> removals;
    for (const Body& body : scene.bodies) {
      if (dropped.contains(body.name)) removals.push_back({0, RemoveBody{body.name}});
    }
    smaller.state = state_after(scene, std::move(removals));
  }
  return smaller;
}

Scene without_pairs(const Scene& scene, std::span<const Pair> pairs) {
  Scene smaller = scene;
  std::erase_if(smaller.pairs,
                [&](const Pair& pair) { return std::ranges::find(pairs, pair) != pairs.end(); });
  if (!scene.state.empty()) {
    std::vector<ScriptEntry> removals;
    removals.reserve(pairs.size());
    for (const Pair& pair : pairs) removals.push_back({0, SetPair{{pair.a, pair.b, {}}}});
    smaller.state = state_after(scene, std::move(removals));
  }
  return smaller;
}

std::vector<float*> numbers_in(Scene& scene) {
  NumberList list;
  for (Body& body : scene.bodies) list.add(body.def);
  for (Pair& pair : scene.pairs) list.add(pair.rule);
  for (ScriptEntry& entry : scene.script) {
    if (auto* ruled = std::get_if<SetPair>(&entry.action)) list.add(ruled->pair.rule);
    if (auto* add = std::get_if<AddBody>(&entry.action)) list.add(add->body.def);
    if (auto* set = std::get_if<SetBody>(&entry.action)) {
      list.add(set->values.def, set->values.def.shape != BodyDef{}.shape);
    }
  }
  return list.found;
}

}  // namespace shove::scene
