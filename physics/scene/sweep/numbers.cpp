
#include <concepts>

#include <shove/error.hpp>
#include <shove/scene/numbers.hpp>

#include "json/reading.hpp"
#include "world/body_fields.hpp"

namespace shove::scene {
namespace {

struct NumberNamer {
  std::vector<NamedNumber> found;

  void add(const std::string& name, float& number) { found.push_back({name, &number}); }
  void add(const std::string& name, Vec2& vector) {
    add(name + ".x", vector.x);
    add(name + ".y", vector.y);
  }
  void add(const std::string& name, Shape& shape) {
    if (auto* disk = std::get_if<Disk>(&shape)) add(name + ".radius", disk->radius);
    if (auto* box = std::get_if<Box>(&shape)) add(name + ".size", box->size);
    if (auto* capsule = std::get_if<Capsule>(&shape)) {
      add(name + ".length", capsule->length);
      add(name + ".radius", capsule->radius);
    }
  }
  void add(const std::string& name, Hinge& hinge) {
    add(name + ".pivot", hinge.pivot);
    add(name + ".limits", hinge.limits);
    add(name + ".closed_angle", hinge.closed_angle);
    add(name + ".closing_speed", hinge.closing_speed);
  }
  void add(const std::string& name, BodyAxis& axis) {
    if (Vec2* rail = std::get_if<Vec2>(&axis)) add(name, *rail);
  }
  void add(const std::string& name, Attachment& attach) {
    add(name + ".position", attach.position);
    add(name + ".angle", attach.angle);
  }
  template <class Value>
  void add(const std::string& name, std::optional<Value>& value) {
    if (value) add(name, *value);
  }
  /// A switch or a mask.
  template <std::integral Value>
  void add(const std::string& /*name*/, Value& /*value*/) {}
};

}  // namespace

std::vector<NamedNumber> named_numbers(Body& body) {
  NumberNamer namer;
  detail::for_each_body_field([&](const auto& field, std::uint64_t /*bit*/) {
    namer.add(std::string(field.name), body.def.*field.member);
  });
  if (body.chase) namer.add("chase.speed", body.chase->speed);
  return std::move(namer.found);
}

Body* first_body_named(Scene& scene, const std::string& name) {
  for (Body& body : scene.bodies) {
    if (body.name == name) return &body;
  }
  for (ScriptEntry& entry : scene.script) {
    auto* added = std::get_if<AddBody>(&entry.action);
    if (added != nullptr && added->body.name == name) return &added->body;
  }
  return nullptr;
}

float& number_named(Body& body, const std::string& name) {
  std::string known;
  for (const NamedNumber& number : named_numbers(body)) {
    if (json::same_word(number.name, name) || json::same_word(number.name, "shape." + name))
      return *number.value;
    known.append(known.empty() ? "" : ", ").append(number.name);
  }
  throw Error(excerpt(body.name) + " has no number " + excerpt(name) + "; it has " + known);
}

}  // namespace shove::scene
