#include <algorithm>

#include <shove/scene/scene.hpp>

#include "format/fields.hpp"
#include "format/names.hpp"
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
    if (found == fields.end()) throw Error("unknown body field " + json::excerpt(name));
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
  return last;
}

std::vector<std::string> subjects(const Expectation& expectation) {
  if (const auto* body = std::get_if<ExpectBody>(&expectation.check)) return {body->body};
  if (const auto* pair = std::get_if<ExpectPair>(&expectation.check)) return {pair->a, pair->b};
  if (const auto* event = std::get_if<ExpectEvent>(&expectation.check)) {
    return event->b.empty() ? std::vector{event->a} : std::vector{event->a, event->b};
  }
  return {};
}

const std::string* subject(const Action& action) {
  if (const auto* set = std::get_if<SetBody>(&action)) return &set->values.name;
  if (const auto* add = std::get_if<AddBody>(&action)) return &add->body.name;
  if (const auto* remove = std::get_if<RemoveBody>(&action)) return &remove->name;
  return nullptr;
}

bool survives_without(Action& action, const std::function<bool(const std::string&)>& gone) {
  if (const auto* set = std::get_if<SetPair>(&action))
    return !gone(set->pair.a) && !gone(set->pair.b);
  if (auto* query = std::get_if<Query>(&action); query != nullptr && gone(query->filter.ignore)) {
    query->filter.ignore.clear();
  }
  const std::string* name = subject(action);
  return name == nullptr || !gone(*name);
}

}  // namespace shove::scene
