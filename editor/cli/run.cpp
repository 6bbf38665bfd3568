#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/runner.hpp>
#include <shove/scene/text.hpp>

#include "commands.hpp"
#include "naming_file.hpp"
#include "terminal.hpp"

namespace shove::cli {
namespace {

using scene::json_number;
using scene::json_string;
using scene::json_vector;
using scene::list_text;
using scene::Runner;

struct PastEvent : Event {
  int step;
};

/// Every overlap of this state, and the live contacts that only touch.
std::vector<Contact> present_contacts(const World& world) {
  std::vector<Contact> contacts;
  std::set<std::pair<BodyId, BodyId>> overlapping;
  for (const auto& [a, b, separation] : world.overlaps()) {
    contacts.push_back({.a = a, .b = b, .normal = separation.normal, .depth = separation.depth()});
    overlapping.insert(std::minmax(a, b));
  }
  const auto immovable = [&](BodyId id) {
    return id == bounds_id || world.body(id).mass == infinite_mass;
  };
  const auto is_sensor = [&](BodyId id) { return id != bounds_id && world.body(id).sensor; };
  for (Contact contact : world.contacts()) {
    if (overlapping.contains(std::minmax(contact.a, contact.b))) continue;
    const bool sensed = is_sensor(contact.a) || is_sensor(contact.b);
    if (!sensed && (!immovable(contact.a) || !immovable(contact.b))) contact.depth = 0;
    contacts.push_back(contact);
  }
  return contacts;
}

void print_json(const Runner& runner, const std::vector<PastEvent>& events) {
  const World& world = runner.world();
  const auto name = [&](BodyId id) { return json_string(runner.name(id)); };
  const auto body_text = [&](BodyId id) {
    return fmt::format(R"({{"name": {}, "position": {}, "angle": {}, "velocity": {}}})", name(id),
                       json_vector(world.position(id)), json_number(world.angle(id)),
                       json_vector(world.velocity(id)));
  };
  const auto contact_text = [&](const Contact& contact) {
    return fmt::format(R"({{"a": {}, "b": {}, "depth": {}, "normal": {}}})", name(contact.a),
                       name(contact.b), json_number(contact.depth),
                       json_vector(contact.normal + Vec2{0, 0}));
  };
  const auto event_text = [&](const PastEvent& event) {
    const std::string blow =
        event.type == EventType::breakage
            ? fmt::format(R"(, "point": {}, "mass": {}, "speed": {})", json_vector(event.point),
                          json_number(event.mass), json_number(event.speed))
            : "";
    return fmt::format(R"({{"step": {}, "type": "{}", "a": {}, "b": {}{}}})", event.step,
                       scene::event_name(event.type), name(event.a), name(event.b), blow);
  };
  fmt::print(R"({{"step": {}, "hash": "{}", "bodies": {}, "contacts": {}, "events": {}}})"
             "\n",
             runner.step_index(), scene::hash_text(world.hash()),
             list_text(world.bodies(), body_text), list_text(present_contacts(world), contact_text),
             list_text(events, event_text));
}

void print_plain(const Runner& runner, const std::vector<PastEvent>& events) {
  const World& world = runner.world();
  const auto name = [&](BodyId id) { return scene::printable(runner.name(id)); };
  fmt::print("step {}  hash {}\n", runner.step_index(), scene::hash_text(world.hash()));
  for (const BodyId id : world.bodies()) {
    fmt::print("  body     {}  position {}  angle {}  velocity {}\n", name(id),
               json_vector(world.position(id)), world.angle(id), json_vector(world.velocity(id)));
  }
  for (const Contact& contact : present_contacts(world)) {
    fmt::print("  contact  {}, {}  depth {}  normal {}\n", name(contact.a), name(contact.b),
               contact.depth, json_vector(contact.normal + Vec2{0, 0}));
  }
  for (const PastEvent& event : events) {
    fmt::print("  {:<8} {}, {}  at step {}\n", scene::event_name(event.type), name(event.a),
               name(event.b), event.step);
  }
}

int default_steps(const scene::Scene& scene) {
  if (scene.expect.empty()) return last_step(scene);
  int last = static_cast<int>(scene.hashes.size()) - 1;
  for (const scene::Expectation& expectation : scene.expect)
    last = std::max(last, expectation.step);
  return last;
}

int play(scene::Scene scene, const RunOptions& options) {
  warn_of_caveat(options.scene, scene);
  Runner runner(std::move(scene));
  if (!runner.warning().empty()) complain(options.scene + ": warning: " + runner.warning());
  const int last = options.steps >= 0 ? options.steps : default_steps(runner.scene());
  defer_interrupts();
  ProgressLine progress("running");
  std::vector<PastEvent> events;
  while (true) {
    const int step = runner.step_index();
    if (runner.divergence() == step) {
      progress.erase();
      complain(fmt::format("{}: warning: the replay first differs from the recording at step {}",
                           options.scene, step));
    }
    if (step == last || (options.every > 0 && step % options.every == 0)) {
      progress.erase();
      (options.json ? print_json : print_plain)(runner, events);
      events.clear();
    }
    if (step == last) return exit_success;
    if (!progress.show(static_cast<float>(step) / static_cast<float>(last)))
      return exit_interrupted;
    runner.step();
    for (const Event& event : runner.world().events()) events.push_back({event, step + 1});
  }
}

}  // namespace

int run(const RunOptions& options) {
  scene::Scene scene = scene::load(options.scene);
  return naming_file(options.scene, [&] { return play(std::move(scene), options); });
}

}  // namespace shove::cli
