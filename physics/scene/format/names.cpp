#include "format/names.hpp"

#include <utility>

namespace shove::scene {

std::vector<std::string*> subject_fields(Expectation& expectation) {
  std::vector<std::string*> names;
  std::visit(
      [&](auto& check) {
        if constexpr (requires { check.body; }) names = {&check.body};
        if constexpr (requires { check.a; }) names = {&check.a, &check.b};
      },
      expectation.check);
  if (auto* event = std::get_if<ExpectEvent>(&expectation.check); event && event->b.empty())
    names.pop_back();
  if (auto* reach = std::get_if<ExpectReach>(&expectation.check); reach && !reach->reaches.empty())
    names.push_back(&reach->reaches);
  return names;
}

std::vector<std::string> subjects(const Expectation& expectation) {
  std::vector<std::string> names;
  for (const std::string* name : subject_fields(const_cast<Expectation&>(expectation)))
    names.push_back(*name);
  return names;
}

const std::string* subject(const Action& action) {
  if (const auto* set = std::get_if<SetBody>(&action)) return &set->values.name;
  if (const auto* add = std::get_if<AddBody>(&action)) return &add->body.name;
  if (const auto* remove = std::get_if<RemoveBody>(&action)) return &remove->name;
  return nullptr;
}

const Body* values_of(const Action& action) {
  if (const auto* set = std::get_if<SetBody>(&action)) return &set->values;
  const auto* add = std::get_if<AddBody>(&action);
  return add != nullptr ? &add->body : nullptr;
}

Body* values_of(Action& action) { return const_cast<Body*>(values_of(std::as_const(action))); }

const std::string* quarry_of(const Body& body) {
  return body.chase ? std::get_if<std::string>(&body.chase->to) : nullptr;
}

void drop_lost_chases(Scene& scene) {
  const auto for_each_body = [&](auto visit) {
    for (Body& body : scene.bodies) visit(body);
    for (ScriptEntry& entry : scene.script) {
      if (Body* body = values_of(entry.action)) visit(*body);
    }
  };
  std::unordered_set<std::string> lost;
  for_each_body([&](const Body& body) {
    if (const std::string* quarry = quarry_of(body)) lost.insert(*quarry);
  });
  if (lost.empty()) return;
  for_each_body([&](const Body& body) { lost.erase(body.name); });
  for_each_body([&](Body& body) {
    if (quarry_of(body) != nullptr && lost.contains(*quarry_of(body))) body.chase.reset();
  });
}

void set_def(Body& body, BodyDef def, const std::function<std::string(BodyId)>& name_of) {
  body.attached_to = def.attach ? name_of(std::exchange(def.attach->to, {})) : std::string();
  body.def = std::move(def);
}

void detach_from(Body& body, const std::function<bool(const std::string&)>& gone) {
  if (!body.def.attach || !gone(body.attached_to)) return;
  body.def.attach.reset();
  body.attached_to.clear();
}

bool survives_without(Action& action, const std::function<bool(const std::string&)>& gone) {
  if (const auto* set = std::get_if<SetPair>(&action))
    return !gone(set->pair.a) && !gone(set->pair.b);
  if (auto* query = std::get_if<Query>(&action); query != nullptr && gone(query->filter.ignore)) {
    query->filter.ignore.clear();
  }
  if (auto* set = std::get_if<SetBody>(&action)) detach_from(set->values, gone);
  if (auto* add = std::get_if<AddBody>(&action)) detach_from(add->body, gone);
  const std::string* name = subject(action);
  return name == nullptr || !gone(*name);
}

}  // namespace shove::scene
