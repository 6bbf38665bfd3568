#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include <shove/scene/edit.hpp>

#include "format/names.hpp"
#include "format/tracks.hpp"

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

bool has_range(const Expectation& expectation) {
  return std::visit([](const auto& check) { return requires { check.from; }; }, expectation.check);
}

int first_step(const Expectation& expectation) {
  std::optional<int> from;
  std::visit(
      [&](const auto& check) {
        if constexpr (requires { check.from; }) from = check.from;
      },
      expectation.check);
  return std::min(from.value_or(expectation.step), expectation.step);
}

void set_first_step(Expectation& expectation, int step) {
  std::visit(
      [&](auto& check) {
        if constexpr (requires { check.from; }) check.from = step;
        if constexpr (requires { check.from.reset(); }) {
          if (step == expectation.step) check.from.reset();
        }
      },
      expectation.check);
}

int last_shared_step(const Scene& a, const Scene& b) {
  if (a.settings != b.settings || a.state != b.state || a.bodies != b.bodies || a.pairs != b.pairs)
    return -1;
  // Hashes that come back with an undo must be checked from the start.
  if (!b.hashes.empty() && a.hashes != b.hashes) return -1;
  const auto [in_a, in_b] =
      std::mismatch(a.script.begin(), a.script.end(), b.script.begin(), b.script.end());
  constexpr int never = std::numeric_limits<int>::max();
  const Tracks::Data& own = tracks_of(a);
  const Tracks::Data& other = tracks_of(b);
  const bool both_steer = !own.steering.empty() && !other.steering.empty();
  if (both_steer && own.cast != other.cast) return -1;
  const auto [by_a, by_b] = std::ranges::mismatch(
      own.steering, other.steering,
      [](const auto& x, const auto& y) { return x.step == y.step && x.samples == y.samples; });
  return std::min({in_a == a.script.end() ? never : in_a->step,
                   in_b == b.script.end() ? never : in_b->step,
                   by_a == own.steering.end() ? never : by_a->step,
                   by_b == other.steering.end() ? never : by_b->step});
}

}  // namespace shove::scene
