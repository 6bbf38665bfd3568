#include "debug/meeting.hpp"

#include <algorithm>
#include <cmath>

#include "debug/text.hpp"

namespace shove::editor {

std::string why_no_push(const scene::Runner& runner, BodyId a, BodyId b) {
  const World& world = runner.world();
  const BodyDef def_a = world.body(a);
  const BodyDef def_b = world.body(b);
  const auto name = [&](bool of_a) { return runner.name(of_a ? a : b); };
  switch (world.pair_role(a, b)) {
    case PairRole::switched_off:
      return name(!def_a.enabled) + " is switched off.";
    case PairRole::layers: {
      const bool a_is_missed = (def_a.layers & def_b.mask) == 0;
      return "Layers: " + name(a_is_missed) + " is on " +
             layer_list((a_is_missed ? def_a : def_b).layers) + ", but the mask of " +
             name(!a_is_missed) + " holds " + layer_list((a_is_missed ? def_b : def_a).mask) + ".";
    }
    case PairRole::rule:
      return "A pair rule lets them pass through each other.";
    case PairRole::two_sensors:
      return "Both are sensors, and neither senses sensors.";
    case PairRole::sensor:
      return name(def_a.sensor) + " is a sensor: it reports, and pushes nothing.";
    case PairRole::door_frame:
      return name(!def_a.hinge) + " is the frame of " + name(def_a.hinge.has_value()) +
             ", which swings through it.";
    case PairRole::attached:
      return name(def_a.attach && def_a.attach->to == b) + " is attached to the other.";
    case PairRole::one_way:
      return name(def_a.one_way.has_value()) +
             " is one-way: it is solid only from outside, on the side to which it leads.";
    case PairRole::solid:
      break;
  }
  if (!world.settings().push) return "Push is off in the settings.";
  const auto is_wall = [](const BodyDef& def) {
    return def.mass == infinite_mass && def.velocity == Vec2{0, 0} && def.angular_velocity == 0 &&
           !def.hinge;
  };
  return is_wall(def_a) && is_wall(def_b) ? "Both are infinite masses at rest." : "";
}

std::string limits_on_push(const scene::Runner& runner, BodyId a, BodyId b) {
  const BodyDef def_a = runner.world().body(a);
  const BodyDef def_b = runner.world().body(b);
  std::string words;
  const bool a_stands = (def_a.pushed_by & def_b.layers) == 0;
  const bool b_stands = (def_b.pushed_by & def_a.layers) == 0;
  if (a_stands && b_stands) {
    words += " Neither may push the other.";
  } else if (a_stands || b_stands) {
    words += " " + runner.name(a_stands ? b : a) + " may not push " +
             runner.name(a_stands ? a : b) + ".";
  }
  if (runner.world().settings().solver == Solver::pairwise) return words;
  if (const float softness = std::min(def_a.softness, def_b.softness); softness > 0)
    words += " They are soft, and may overlap by " + brief(softness) + " of the smaller width.";
  const float speed = std::min(def_a.separation_speed, def_b.separation_speed);
  if (std::isfinite(speed)) words += " They part no faster than " + brief(speed) + " a second.";
  return words;
}

}  // namespace shove::editor
