#include "debug/script_text.hpp"

#include <cmath>

#include <shove/scene/edit.hpp>

#include "debug/text.hpp"

namespace shove::editor {
namespace {

std::string change_summary(const scene::SetBody& set) {
  std::string words = set.values.name + ":";
  for (const std::string& field : set.fields) {
    words += (&field == &set.fields.front() ? " " : ", ") + field;
    if (field == "velocity") words += " " + brief(set.values.def.velocity);
    if (field == "position") words += " " + brief(set.values.def.position);
    if (field == "angle") words += " " + brief(set.values.def.angle);
    if (field == "mass") words += " " + brief(set.values.def.mass);
  }
  return words;
}

std::string rule_summary(const scene::Pair& pair) {
  std::string words =
      pair.a + " and " + pair.b + (pair.rule.collide ? ": collide" : ": pass through");
  if (std::isfinite(pair.rule.max_distance)) words += ", link " + brief(pair.rule.max_distance);
  if (pair.rule.anchors != PairRule{}.anchors)
    words += ", tied at " + brief(pair.rule.anchors[0]) + " and " + brief(pair.rule.anchors[1]);
  return words;
}

}  // namespace

std::string summary(const scene::Query& query) {
  using Kind = scene::Query::Kind;
  const std::string place = brief(query.pose.position);
  if (query.kind == Kind::point) return "Point at " + place;
  if (query.kind == Kind::overlap) return "Overlap at " + place;
  if (query.kind == Kind::nearest) return "Nearest to " + place;
  if (query.kind == Kind::free_place) return "Free place near " + place;
  return (query.shape ? "Cast from " : "Ray from ") + place + " by " + brief(query.move);
}

std::string summary(const scene::Action& action) {
  if (const auto* set = std::get_if<scene::SetBody>(&action)) return change_summary(*set);
  if (const auto* add = std::get_if<scene::AddBody>(&action)) return "Add " + add->body.name;
  if (const auto* gone = std::get_if<scene::RemoveBody>(&action)) return "Remove " + gone->name;
  if (const auto* set = std::get_if<scene::SetPair>(&action)) return rule_summary(set->pair);
  if (const auto* query = std::get_if<scene::Query>(&action)) return summary(*query);
  const Vec2 origin = std::get<scene::SetSettings>(action).shift_origin;
  return origin == Vec2{0, 0} ? "Change the settings" : "Shift the origin to " + brief(origin);
}

std::string summary(const scene::Expectation& expectation) {
  if (const auto* body = std::get_if<scene::ExpectBody>(&expectation.check)) {
    if (body->position) return body->body + " at " + brief(*body->position);
    if (body->velocity) return body->body + " moves by " + brief(*body->velocity);
    return body->body + " at " + brief(body->angle.value_or(0)) + "°";
  }
  if (const auto* pair = std::get_if<scene::ExpectPair>(&expectation.check)) {
    return pair->a + ", " + pair->b + ": depth " + brief(pair->depth);
  }
  if (const auto* event = std::get_if<scene::ExpectEvent>(&expectation.check)) {
    return event->a + (event->b.empty() ? "" : ", " + event->b) + ": " +
           std::string(scene::event_name(event->type)) + " events";
  }
  const int first = scene::first_step(expectation);
  const std::string since = first < expectation.step ? " since " + grouped(first) : "";
  if (const auto* box = std::get_if<scene::ExpectInside>(&expectation.check))
    return box->body + " in the box" + since;
  if (const auto* speed = std::get_if<scene::ExpectMaxSpeed>(&expectation.check))
    return speed->body + (speed->max_speed == 0 ? " at rest" : ": speed") + since;
  if (const auto* apart = std::get_if<scene::ExpectMaxDistance>(&expectation.check))
    return apart->a + ", " + apart->b + ": distance" + since;
  if (const auto* reach = std::get_if<scene::ExpectReach>(&expectation.check))
    return reach->body + (reach->reaches.empty() ? " is enclosed" : " reaches " + reach->reaches) +
           since;
  return "Overlap since step " + grouped(first);
}

}  // namespace shove::editor
