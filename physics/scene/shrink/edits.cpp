#include "shrink/edits.hpp"

#include <unordered_set>

#include <shove/scene/runner.hpp>

#include "format/names.hpp"

namespace shove::scene {
namespace {

struct NumberList {
  std::vector<float*> found;

  void add(float& number) { found.push_back(&number); }
  void add(Vec2& vector) { found.insert(found.end(), {&vector.x, &vector.y}); }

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
    add(body.position);
    add(body.angle);
    add(body.mass);
    add(body.velocity);
    add(body.bounce);
  }
};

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
  const std::unordered_set<std::string_view> dropped(names.begin(), names.end());
  Scene smaller = scene;
  std::erase_if(smaller.bodies, [&](const Body& body) { return dropped.contains(body.name); });
  std::erase_if(smaller.script, [&](const ScriptEntry& entry) {
    const std::string* name = subject(entry.action);
    return name != nullptr && dropped.contains(*name);
  });
  if (!scene.state.empty()) {
    Scene removal{.settings = scene.settings, .bodies = scene.bodies, .state = scene.state};
    for (const Body& body : scene.bodies) {
      if (dropped.contains(body.name)) removal.script.push_back({0, RemoveBody{body.name}});
    }
    Runner runner(std::move(removal));
    runner.apply_script();
    smaller.state = runner.capture().state;
  }
  return smaller;
}

std::vector<float*> numbers_in(Scene& scene) {
  NumberList list;
  for (Body& body : scene.bodies) list.add(body.def);
  for (ScriptEntry& entry : scene.script) {
    if (auto* add = std::get_if<AddBody>(&entry.action)) list.add(add->body.def);
    if (auto* set = std::get_if<SetBody>(&entry.action)) {
      list.add(set->values.def, set->values.def.shape != BodyDef{}.shape);
    }
  }
  return list.found;
}

}  // namespace shove::scene
