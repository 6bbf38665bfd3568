#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/reach.hpp>
#include <shove/scene/runner.hpp>
#include <shove/scene/text.hpp>

#include "commands.hpp"
#include "naming_file.hpp"
#include "terminal.hpp"

namespace shove::cli {
namespace {

/// Of each kind of finding, in plain text.
constexpr std::size_t most_lines = 10;

/// A scene has no objects.
scene::ImportedMap read_level(const ReachOptions& options) {
  if (!scene::is_map(options.scene)) return {scene::load(options.scene)};
  scene::ImportedMap map = scene::import_map(options.scene, options.taking);
  if (map.scene.bodies.empty() && !map.scene.settings.bounds)
    throw Error(options.scene + ": nothing is solid; `shove import` lists what can be chosen");
  return map;
}

scene::Body* body_named(scene::Scene& scene, const std::string& name) {
  const auto found = std::ranges::find(scene.bodies, name, &scene::Body::name);
  return found == scene.bodies.end() ? nullptr : &*found;
}

/// By its name, or else by its class.
const scene::MapObject* object_named(const scene::ImportedMap& map, const std::string& name) {
  for (const auto member : {&scene::MapObject::name, &scene::MapObject::type}) {
    const auto found = std::ranges::find(map.objects, name, member);
    if (found != map.objects.end()) return &*found;
  }
  return nullptr;
}

void place_walker(scene::ImportedMap& map, const ReachOptions& options) {
  const bool shaped = !options.radius.empty() || !options.size.empty();
  scene::Body* body = body_named(map.scene, options.body);
  if (body == nullptr) {
    const scene::MapObject* object = object_named(map, options.body);
    const std::string name = scene::excerpt(options.body);
    if (object == nullptr && (options.at.empty() || !shaped))
      throw Error("nothing is named " + name +
                  "; to make such a body, give --at with --radius or --size");
    if (!shaped && !object->shape) throw Error(name + " has no shape; give --radius or --size");
    body = &map.scene.bodies.emplace_back(scene::Body{options.body});
    if (object != nullptr)
      body->def = {object->shape.value_or(Disk{}), object->pose.position, object->pose.angle};
  }
  if (!options.at.empty()) body->def.position = {options.at[0], options.at[1]};
  if (!options.radius.empty()) body->def.shape = Disk{options.radius[0]};
  if (!options.size.empty()) body->def.shape = Box{{options.size[0], options.size[1]}};
  if (!body->def.enabled) throw Error(scene::excerpt(options.body) + " is switched off");
}

/// An object that is no body becomes a sensor.
void place_goals(scene::ImportedMap& map, const ReachOptions& options) {
  for (const std::string& name : options.reaches) {
    if (name == options.body) throw Error("--reaches: that is the body itself");
    if (body_named(map.scene, name) != nullptr) continue;
    const scene::MapObject* object = object_named(map, name);
    if (object == nullptr) throw Error("--reaches: nothing is named " + scene::excerpt(name));
    map.scene.bodies.push_back({name,
                                {.shape = object->shape.value_or(Disk{min_size}),
                                 .position = object->pose.position,
                                 .angle = object->pose.angle,
                                 .sensor = true,
                                 .layers = all_layers}});
  }
}

template <class Item, class Spell>
void print_some(const std::vector<Item>& items, const char* title, Spell spell) {
  for (std::size_t index = 0; index < std::min(items.size(), most_lines); ++index)
    fmt::print("{} {}\n", title, spell(items[index]));
  if (items.size() > most_lines) fmt::print("  and {} more\n", items.size() - most_lines);
}

std::string gap_text(const scene::Gap& gap) {
  const std::string place = fmt::format("({:.6g}, {:.6g})", gap.point.x, gap.point.y);
  if (std::isinf(gap.width)) return place + ": no walls close it in";
  return fmt::format("{}: {:.4g} wide, and the body needs {:.4g}", place, gap.width, gap.needed);
}

void print_reach(const ReachOptions& options, const scene::Reach& found,
                 const std::vector<std::string>& unreached) {
  if (options.json) {
    const auto points = [](const std::vector<scene::Gap>& gaps) {
      return scene::list_text(gaps,
                              [](const scene::Gap& gap) { return scene::json_vector(gap.point); });
    };
    scene::ObjectText text;
    text.add("area", scene::json_number(static_cast<float>(found.area)))
        .add("leaks", points(found.leaks));
    text.add("only_just_fits", points(found.only_just_fits))
        .add("only_just_misses", points(found.only_just_misses));
    fmt::print("{}\n",
               text.add("unreached", scene::list_text(unreached, scene::json_string)).str());
    return;
  }
  fmt::print("{} {}, and reaches an area of {:.6g}\n", scene::printable(options.body),
             found.leaks.empty() ? "is enclosed" : "can leave the level", found.area);
  print_some(found.leaks, "LEAK at", gap_text);
  print_some(unreached, "cannot get to", scene::printable);
  print_some(found.only_just_misses, "only just misses at", gap_text);
  print_some(found.only_just_fits, "only just fits at", gap_text);
}

}  // namespace

int reach(const ReachOptions& options) {
  scene::ImportedMap map = read_level(options);
  const scene::Runner runner = naming_file(options.scene, [&] {
    place_walker(map, options);
    place_goals(map, options);
    return scene::Runner(std::move(map.scene));
  });
  const BodyId body = runner.find(options.body);
  defer_interrupts();
  ProgressLine progress("exploring");
  const scene::Reach found =
      scene::find_reach(runner.world(), body, [&](float share) { return progress.show(share); });
  progress.erase();
  std::vector<std::string> unreached;
  for (const std::string& name : options.reaches) {
    if (!interrupted() && !scene::can_reach(runner.world(), body, runner.find(name)))
      unreached.push_back(name);
  }
  if (interrupted()) return exit_interrupted;
  const bool failed = !found.leaks.empty() || !unreached.empty();
  for (const BodyId sensor : found.unreached_sensors) {
    if (std::ranges::count(options.reaches, runner.name(sensor)) == 0)
      unreached.push_back(runner.name(sensor));
  }
  print_reach(options, found, unreached);
  return failed ? exit_failed : exit_success;
}

}  // namespace shove::cli
