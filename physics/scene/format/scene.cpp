#include <algorithm>

#include <shove/scene/scene.hpp>

#include "format/fields.hpp"
#include "format/tracks.hpp"
#include "json/reading.hpp"

namespace shove::scene {

SetBody difference(const Body& from, const Body& to) {
  SetBody change;
  change.values.name = to.name;
  for (const Field<Body>& field : body_fields()) {
    if (field.same(from, to)) continue;
    field.copy(to, change.values);
    change.fields.emplace_back(field.name);
  }
  return change;
}

void apply(const SetBody& change, Body& body) {
  const auto fields = body_fields();
  const auto field_named = [&](const std::string& name) {
    const auto found = std::find_if(fields.begin(), fields.end(),
                                    [&](const Field<Body>& field) { return field.name == name; });
    if (found == fields.end()) throw Error("unknown body field " + excerpt(name));
    return *found;
  };
  // All are looked up first, so that a refusal changes nothing.
  for (const std::string& name : change.fields) field_named(name);
  for (const std::string& name : change.fields) field_named(name).copy(change.values, body);
}

int last_step(const Scene& scene) {
  int last = std::max(0, static_cast<int>(scene.hashes.size()) - 1);
  for (const ScriptEntry& entry : scene.script) last = std::max(last, entry.step);
  for (const Expectation& expectation : scene.expect) last = std::max(last, expectation.step);
  if (const auto& steering = tracks_of(scene).steering; !steering.empty())
    last = std::max(last, steering.back().step);
  return last;
}

}  // namespace shove::scene
