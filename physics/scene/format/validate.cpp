#include "format/validate.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_set>

#include <fmt/core.h>
#include <shove/scene/limits.hpp>
#include <shove/scene/scene.hpp>
#include <shove/scene/text.hpp>

#include "format/fields.hpp"
#include "format/names.hpp"
#include "json/reading.hpp"
#include "world/body_fields.hpp"

namespace shove::scene {
namespace {

std::string path_of(const Place& place) {
  std::string path(place.section);
  if (place.index >= 0) path += fmt::format("[{}]", place.index);
  for (const std::string_view field : place.fields) path.append(".").append(field);
  return path;
}

void check_json(const std::string& text) {
  if (!text.empty()) static_cast<void>(json::parse(text));
}

void check_values(const Settings& settings) { shove::validate(settings); }

void check_values(const PairRule& rule) { shove::validate(rule); }

void check_values(const Body& body) {
  detail::validate_each_field(body.def);
  if (body.color > 0xFFFFFFU) throw Error("the colour must be 0xrrggbb");
  check_json(body.user);
}

/// The engine judges the values. To find the field at fault, each is then tried alone.
template <class Owner>
void check_fields(const Owner& owner, std::span<const Field<Owner>> fields, const Place& place) {
  try {
    check_values(owner);
  } catch (const Error& error) {
    for (const Field<Owner>& field : fields) {
      Owner alone;
      field.copy(owner, alone);
      try {
        check_values(alone);
      } catch (const Error& field_error) {
        throw Invalid(place.field(field.name), field_error.what());
      }
    }
    throw Invalid(place, error.what());
  }
}

void check_step(int step, const Place& place) {
  if (step < 0 || step > max_steps) {
    throw Invalid(place, fmt::format("must be from 0 to the limit of {}, not {}", max_steps, step));
  }
}

void check_number(float value, float low, const Place& place) {
  if (!(value >= low && value <= max_magnitude)) {
    throw Invalid(place,
                  fmt::format("must be from {:g} to {:g}, not {}", low, max_magnitude, value));
  }
}

void check_vector(const std::optional<Vec2>& value, const Place& place) {
  if (!value) return;
  check_number(value->x, -max_magnitude, place);
  check_number(value->y, -max_magnitude, place);
}

void check_box(const Aabb& box, const Place& place) {
  check_vector(box.min, place.field("min"));
  check_vector(box.max, place.field("max"));
  if (box.max.x < box.min.x || box.max.y < box.min.y)
    throw Invalid(place.field("max"), R"(must not be below "min")");
}

void check_from(std::optional<int> from, int last, const Expectation& expected,
                const Place& place) {
  if (!from || (*from >= 0 && *from <= last)) return;
  throw Invalid(place.field("from"),
                fmt::format("must be from 0 to its step, {}, not {}", expected.step, *from));
}

/// Follows the script, to know which bodies exist when.
class Validator {
 public:
  void settings(const Settings& values, const Place& place) {
    check_fields(values, settings_fields(), place);
    has_bounds_ = has_bounds_ || values.bounds.has_value();
  }

  void add(const Body& body, const Place& place) {
    const auto refuse_name = [&](const std::string& cause) {
      throw Invalid(place.field("name"), cause);
    };
    if (body.name.empty()) refuse_name("the name is empty");
    if (body.name == bounds_name) refuse_name(R"("bounds" is reserved for the world's bounds)");
    if (valid_utf8(body.name) != body.name) refuse_name("the name is not UTF-8");
    if (!alive_.insert(body.name).second) refuse_name("duplicate name " + excerpt(body.name));
    if (alive_.size() > max_bodies) {
      throw Invalid(place, fmt::format("over the limit of {} bodies", max_bodies));
    }
    ever_.insert(body.name);
    check_fields(body, body_fields(), place);
    try {
      shove::validate(body.def);
    } catch (const Error& error) {
      // The message begins with the field at fault.
      const auto named = std::ranges::find_if(body_fields(), [&](const Field<Body>& field) {
        return std::string_view(error.what()).starts_with(std::string(field.name) + ' ');
      });
      throw Invalid(named != body_fields().end() ? place.field(named->name) : place, error.what());
    }
  }

  /// Once the body that it names may exist.
  void attachment(const Body& body, int step, const Place& place) {
    attached_.erase(body.name);
    if (!body.def.attach) return;
    const Place named = place.field("attach").field("to");
    require_alive(body.attached_to, step, named);
    if (body.attached_to == body.name)
      throw Invalid(named, excerpt(body.name) + " is attached to itself");
    attached_.insert(body.name);
  }

  void refuse_chain(const Body& body, const Place& place) const {
    if (!body.def.attach || !attached_.contains(body.attached_to)) return;
    throw Invalid(place.field("attach").field("to"),
                  excerpt(body.attached_to) + " is attached itself, and so bears no others");
  }

  /// Once every name is known.
  void chase(const Body& body, const Place& place) const {
    if (!body.chase) return;
    const Place named = place.field("chase").field("to");
    check_number(body.chase->speed, 0, place.field("chase").field("speed"));
    const std::string* quarry = quarry_of(body);
    if (quarry == nullptr) return check_vector(std::get<Vec2>(body.chase->to), named);
    if (*quarry == body.name) throw Invalid(named, excerpt(body.name) + " chases itself");
    if (!ever_.contains(*quarry))
      throw Invalid(named, "there is no body named " + excerpt(*quarry));
  }

  void first_pair(const Pair& ruled, const Place& place) {
    pair(ruled, 0, place);
    if (!paired_.emplace(std::min(ruled.a, ruled.b), std::max(ruled.a, ruled.b)).second) {
      throw Invalid(place.field("pair"), fmt::format("{} and {} already have a rule",
                                                     excerpt(ruled.a), excerpt(ruled.b)));
    }
  }

  void entry(const ScriptEntry& entry, const Place& place) {
    check_step(entry.step, place.field("step"));
    if (const auto* change = std::get_if<SetSettings>(&entry.action)) {
      check_vector(change->shift_origin, place.field("shift_origin"));
      return settings(change->settings, place.field("settings"));
    }
    if (const auto* added = std::get_if<AddBody>(&entry.action)) {
      add(added->body, place.field("add"));
      attachment(added->body, entry.step, place.field("add"));
      return refuse_chain(added->body, place.field("add"));
    }
    if (const auto* set = std::get_if<SetPair>(&entry.action))
      return pair(set->pair, entry.step, place);
    if (const auto* asked = std::get_if<Query>(&entry.action)) {
      return query(*asked, entry.step, place.field("query"));
    }
    const std::string& name = *subject(entry.action);
    require_alive(name, entry.step, place.field("body"));
    if (const auto* change = std::get_if<SetBody>(&entry.action)) {
      Body changed;
      try {
        apply(*change, changed);
      } catch (const Error& error) {
        throw Invalid(place, error.what());
      }
      check_fields(changed, body_fields(), place);
      if (std::ranges::count(change->fields, "attach") == 0) return;
      attachment(change->values, entry.step, place);
      refuse_chain(change->values, place);
    } else {
      alive_.erase(name);
    }
  }

  void expectation(const Expectation& expected, const Place& place) const {
    check_step(expected.step, place.field("step"));
    check_number(expected.within, 0, place.field("within"));
    references(expected, place);
    if (const auto* body = std::get_if<ExpectBody>(&expected.check)) {
      if (!body->position && !body->velocity && !body->angle) {
        throw Invalid(place, R"(nothing to check: give "position", "velocity" or "angle")");
      }
      check_vector(body->position, place.field("position"));
      check_vector(body->velocity, place.field("velocity"));
      check_number(body->angle.value_or(0), -max_magnitude, place.field("angle"));
    } else if (const auto* pair = std::get_if<ExpectPair>(&expected.check)) {
      check_number(pair->depth, 0, place.field("depth"));
      check_vector(pair->normal, place.field("normal"));
    } else if (const auto* limit = std::get_if<ExpectMaxOverlap>(&expected.check)) {
      check_number(limit->max_overlap, 0, place.field("max_overlap"));
      check_from(limit->from, std::max(expected.step, 1), expected, place);
    } else if (const auto* event = std::get_if<ExpectEvent>(&expected.check)) {
      if (event->count < 0)
        throw Invalid(place.field(event->at_least ? "at_least" : "count"), "must not be negative");
    } else if (const auto* box = std::get_if<ExpectInside>(&expected.check)) {
      check_box(box->inside, place.field("inside"));
      check_from(box->from, expected.step, expected, place);
    } else if (const auto* speed = std::get_if<ExpectMaxSpeed>(&expected.check)) {
      check_number(speed->max_speed, 0, place.field("max_speed"));
      check_from(speed->from, expected.step, expected, place);
    } else if (const auto* apart = std::get_if<ExpectMaxDistance>(&expected.check)) {
      check_number(apart->max_distance, 0, place.field("max_distance"));
      check_from(apart->from, expected.step, expected, place);
    } else {
      check_from(std::get<ExpectReach>(expected.check).from, expected.step, expected, place);
    }
  }

 private:
  void require_alive(const std::string& name, int step, const Place& place) const {
    if (alive_.contains(name)) return;
    throw Invalid(place, fmt::format("there is no body named {} at step {}", excerpt(name), step));
  }

  void pair(const Pair& ruled, int step, const Place& place) const {
    const Place named = place.field("pair");
    require_alive(ruled.a, step, named);
    require_alive(ruled.b, step, named);
    if (ruled.a == ruled.b) throw Invalid(named, excerpt(ruled.a) + " is paired with itself");
    check_fields(ruled.rule, rule_fields(), place);
  }

  void query(const Query& asked, int step, const Place& place) const {
    check_query(asked, place);
    if (!asked.filter.ignore.empty())
      require_alive(asked.filter.ignore, step, place.field("ignore"));
  }

  void references(const Expectation& expected, const Place& place) const {
    const std::vector<std::string> names = subjects(expected);
    const bool reach = std::holds_alternative<ExpectReach>(expected.check);
    const bool may_be_bounds = has_bounds_ && (std::holds_alternative<ExpectPair>(expected.check) ||
                                               std::holds_alternative<ExpectEvent>(expected.check));
    for (const std::string& name : names) {
      const bool second = &name != &names.front();
      const Place named = place.field(reach && second               ? "reaches"
                                      : !reach && names.size() == 2 ? "pair"
                                                                    : "body");
      if (!ever_.contains(name) && !(name == bounds_name && may_be_bounds))
        throw Invalid(named, "there is no body named " + excerpt(name));
      if (second && name == names.front())
        throw Invalid(named, excerpt(name) + " is paired with itself");
    }
  }

  std::unordered_set<std::string_view> alive_;
  std::unordered_set<std::string_view> ever_;
  std::unordered_set<std::string_view> attached_;
  std::set<std::pair<std::string_view, std::string_view>> paired_;
  bool has_bounds_ = false;
};

}  // namespace

Invalid::Invalid(Place where, std::string why)
    : Error(path_of(where) + ": " + why), place(std::move(where)), cause(std::move(why)) {}

void check_query(const Query& query, const Place& place) {
  try {
    check_shape_fits_kind(query);
    if (query.shape) shove::validate(*query.shape);
  } catch (const Error& error) {
    throw Invalid(place.field("shape"), error.what());
  }
  check_vector(query.pose.position, place.field("position"));
  check_number(query.pose.angle, -max_magnitude, place.field("angle"));
  check_vector(query.move, place.field("move"));
  check_number(query.max_distance, 0, place.field("max_distance"));
}

void validate(const Scene& scene) {
  Validator validator;
  validator.settings(scene.settings, {"settings"});
  for (std::ptrdiff_t i = 0; i < std::ssize(scene.bodies); ++i) {
    validator.add(scene.bodies[i], {"bodies", i});
  }
  for (std::ptrdiff_t i = 0; i < std::ssize(scene.bodies); ++i)
    validator.attachment(scene.bodies[i], 0, {"bodies", i});
  for (std::ptrdiff_t i = 0; i < std::ssize(scene.bodies); ++i)
    validator.refuse_chain(scene.bodies[i], {"bodies", i});
  for (std::ptrdiff_t i = 0; i < std::ssize(scene.pairs); ++i) {
    validator.first_pair(scene.pairs[i], {"pairs", i});
  }
  for (std::ptrdiff_t i = 0; i < std::ssize(scene.script); ++i) {
    if (i > 0 && scene.script[i].step < scene.script[i - 1].step) {
      throw Invalid({"script", i, {"step"}}, "the script must be in order of step");
    }
    validator.entry(scene.script[i], {"script", i});
  }
  for (std::ptrdiff_t i = 0; i < std::ssize(scene.bodies); ++i)
    validator.chase(scene.bodies[i], {"bodies", i});
  for (std::ptrdiff_t i = 0; i < std::ssize(scene.script); ++i) {
    const Action& action = scene.script[i].action;
    const Body* body = values_of(action);
    if (body == nullptr || !body->chase) continue;
    const Place place{"script", i};
    validator.chase(*body, std::holds_alternative<AddBody>(action) ? place.field("add") : place);
  }
  for (std::ptrdiff_t i = 0; i < std::ssize(scene.expect); ++i) {
    validator.expectation(scene.expect[i], {"expect", i});
  }
  for (std::ptrdiff_t i = 0; i < std::ssize(scene.marks); ++i)
    check_step(scene.marks[i].step, {"marks", i, {"step"}});
  if (std::ssize(scene.hashes) > max_steps + 1) {
    throw Invalid({"hashes"}, fmt::format("over the limit of {} steps", max_steps));
  }
  for (const auto& [name, text] : {std::pair{"user", &scene.user}, {"editor", &scene.editor}}) {
    try {
      check_json(*text);
    } catch (const Error& error) {
      throw Invalid({name}, error.what());
    }
  }
}

}  // namespace shove::scene
