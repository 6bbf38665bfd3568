#include "format/expectations.hpp"

#include <shove/scene/text.hpp>

#include "format/event_kinds.hpp"
#include "format/names.hpp"
#include "format/pairs.hpp"
#include "json/reading.hpp"

namespace shove::scene {
namespace {

using json::find;
using json::Misread;
using json::require;
using json::Value;

ExpectBody read_body(const Value& value) {
  json::allow_fields(value, {"step", "body", "position", "velocity", "angle", "within"});
  ExpectBody expected{json::as_text(require(value, "body"))};
  if (const Value* field = find(value, "position")) expected.position = json::as_vector(*field);
  if (const Value* field = find(value, "velocity")) expected.velocity = json::as_vector(*field);
  if (const Value* field = find(value, "angle")) expected.angle = json::as_float(*field);
  return expected;
}

ExpectPair read_pair(const Value& value) {
  json::allow_fields(value, {"step", "pair", "depth", "normal", "within"});
  ExpectPair expected;
  read_names(require(value, "pair"), expected.a, expected.b);
  expected.depth = json::as_float(require(value, "depth"));
  if (const Value* field = find(value, "normal")) expected.normal = json::as_vector(*field);
  return expected;
}

ExpectMaxOverlap read_limit(const Value& value) {
  json::allow_fields(value, {"step", "max_overlap", "from", "within"});
  ExpectMaxOverlap expected{json::as_float(require(value, "max_overlap"))};
  if (const Value* field = find(value, "from")) expected.from = json::as_int(*field);
  return expected;
}

ExpectEvent read_event(const Value& value) {
  json::allow_fields(value, {"step", "event", "pair", "body", "count", "at_least", "within"});
  ExpectEvent expected{read_event_type(require(value, "event"))};
  const Value* pair = find(value, "pair");
  const Value* body = find(value, "body");
  if ((pair == nullptr) == (body == nullptr))
    throw Misread(value, R"(give either "pair" or "body")");
  if (pair != nullptr) read_names(*pair, expected.a, expected.b);
  if (body != nullptr) expected.a = json::as_text(*body);
  const Value* count = find(value, "count");
  const Value* at_least = find(value, "at_least");
  if ((count == nullptr) == (at_least == nullptr)) {
    throw Misread(value, R"(give either "count" or "at_least")");
  }
  expected.at_least = at_least != nullptr;
  expected.count = json::as_int(expected.at_least ? *at_least : *count);
  return expected;
}

std::optional<int> read_from(const Value& value) {
  const Value* from = find(value, "from");
  return from != nullptr ? std::optional(json::as_int(*from)) : std::nullopt;
}

ExpectInside read_inside(const Value& value) {
  json::allow_fields(value, {"step", "body", "inside", "from", "within"});
  const Value& box = require(value, "inside");
  json::allow_fields(box, {"min", "max"});
  return {json::as_text(require(value, "body")),
          {json::as_vector(require(box, "min")), json::as_vector(require(box, "max"))},
          read_from(value)};
}

ExpectMaxSpeed read_speed(const Value& value) {
  json::allow_fields(value, {"step", "body", "max_speed", "from", "within"});
  return {json::as_text(require(value, "body")), json::as_float(require(value, "max_speed")),
          read_from(value)};
}

ExpectMaxDistance read_distance(const Value& value) {
  json::allow_fields(value, {"step", "pair", "max_distance", "from", "within"});
  ExpectMaxDistance expected{
      {}, {}, json::as_float(require(value, "max_distance")), read_from(value)};
  read_names(require(value, "pair"), expected.a, expected.b);
  return expected;
}

ExpectReach read_reach(const Value& value) {
  json::allow_fields(value, {"step", "body", "enclosed", "reaches", "from", "within"});
  ExpectReach expected{json::as_text(require(value, "body")), {}, read_from(value)};
  if (const Value* reaches = find(value, "reaches")) {
    expected.reaches = json::as_text(*reaches);
    if (expected.reaches.empty()) throw Misread(*reaches, "the name is empty");
  } else if (const Value& enclosed = require(value, "enclosed"); !json::as_bool(enclosed)) {
    throw Misread(enclosed, R"(only true can be expected; "reaches" says where a body can go)");
  }
  return expected;
}

/// Each of these says what kind an entry is, so two of different kinds cannot share one.
void refuse_two_kinds(const Value& value) {
  const char* found = nullptr;
  for (const char* field : {"position", "velocity", "angle"}) {
    if (find(value, field) != nullptr) found = field;
  }
  for (const char* field :
       {"depth", "inside", "max_speed", "max_distance", "enclosed", "reaches"}) {
    const Value* given = find(value, field);
    if (given == nullptr) continue;
    if (found != nullptr) {
      throw Misread(*given,
                    json_string(found) + " and " + json_string(field) + " need an entry each");
    }
    found = field;
  }
}

}  // namespace

Expectation read_expectation(const Value& value) {
  // First against the fields of every kind, since a misspelling may hide which kind it is.
  json::allow_fields(value, {"step", "body", "position", "velocity", "angle", "within", "pair",
                             "depth", "normal", "max_overlap", "from", "event", "count", "at_least",
                             "inside", "max_speed", "max_distance", "enclosed", "reaches"});
  refuse_two_kinds(value);
  Expectation expectation{json::as_int(require(value, "step"))};
  if (find(value, "event") != nullptr) {
    expectation.check = read_event(value);
  } else if (find(value, "max_overlap") != nullptr) {
    expectation.check = read_limit(value);
  } else if (find(value, "inside") != nullptr) {
    expectation.check = read_inside(value);
  } else if (find(value, "max_speed") != nullptr) {
    expectation.check = read_speed(value);
  } else if (find(value, "max_distance") != nullptr) {
    expectation.check = read_distance(value);
  } else if (find(value, "enclosed") != nullptr || find(value, "reaches") != nullptr) {
    expectation.check = read_reach(value);
  } else if (find(value, "pair") != nullptr) {
    expectation.check = read_pair(value);
  } else if (find(value, "body") != nullptr) {
    expectation.check = read_body(value);
  } else {
    throw Misread(value, R"(nothing to check: give "body", "pair", "max_overlap" or "event")");
  }
  if (const Value* within = find(value, "within")) expectation.within = json::as_float(*within);
  return expectation;
}

std::string expectation_text(const Expectation& expectation) {
  ObjectText text;
  text.add("step", std::to_string(expectation.step));
  const auto* event = std::get_if<ExpectEvent>(&expectation.check);
  if (event != nullptr) text.add("event", json_string(event_name(event->type)));
  const std::vector<std::string> names = subjects(expectation);
  const auto* reach = std::get_if<ExpectReach>(&expectation.check);
  if (names.size() == 1 || reach != nullptr) {
    text.add("body", json_string(names[0]));
  } else if (names.size() == 2) {
    text.add("pair", list_text(names, json_string));
  }

  if (const auto* body = std::get_if<ExpectBody>(&expectation.check)) {
    if (body->position) text.add("position", json_vector(*body->position));
    if (body->velocity) text.add("velocity", json_vector(*body->velocity));
    if (body->angle) text.add("angle", json_number(*body->angle));
  } else if (const auto* pair = std::get_if<ExpectPair>(&expectation.check)) {
    text.add("depth", json_number(pair->depth));
    if (pair->normal) text.add("normal", json_vector(*pair->normal));
  } else if (const auto* limit = std::get_if<ExpectMaxOverlap>(&expectation.check)) {
    text.add("max_overlap", json_number(limit->max_overlap));
    if (limit->from != ExpectMaxOverlap{}.from) text.add("from", std::to_string(limit->from));
  } else if (event != nullptr) {
    text.add(event->at_least ? "at_least" : "count", std::to_string(event->count));
  } else if (const auto* box = std::get_if<ExpectInside>(&expectation.check)) {
    text.add("inside", ObjectText()
                           .add("min", json_vector(box->inside.min))
                           .add("max", json_vector(box->inside.max))
                           .str());
  } else if (const auto* speed = std::get_if<ExpectMaxSpeed>(&expectation.check)) {
    text.add("max_speed", json_number(speed->max_speed));
  } else if (const auto* apart = std::get_if<ExpectMaxDistance>(&expectation.check)) {
    text.add("max_distance", json_number(apart->max_distance));
  } else if (reach->reaches.empty()) {
    text.add("enclosed", "true");
  } else {
    text.add("reaches", json_string(reach->reaches));
  }
  std::visit(
      [&](const auto& check) {
        if constexpr (requires { *check.from; }) {
          if (check.from) text.add("from", std::to_string(*check.from));
        }
      },
      expectation.check);
  if (expectation.within != Expectation{}.within)
    text.add("within", json_number(expectation.within));
  return text.str();
}

}  // namespace shove::scene
