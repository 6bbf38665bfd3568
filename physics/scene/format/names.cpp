#include "format/names.hpp"

#include <utility>

namespace shove::scene {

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
