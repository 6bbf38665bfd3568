#include "world/body_fields.hpp"

#include <string>

#include <shove/error.hpp>

#include "geometry/validation.hpp"
#include "storage/state.hpp"

namespace shove {
namespace detail {
namespace {

void check_direction(const char* field, Vec2 direction) {
  check_magnitude(field, direction);
  if (largest(direction) < min_size)
    throw Error(field + std::string(" must be a direction, not zero"));
}

template <class Value>
void check_field(const BodyField<Value>& field, const Value& value) {
  const char* const name =
      field.name.data();  // NOLINT(bugprone-suspicious-stringview-data-usage): a literal
  if constexpr (std::is_same_v<Value, float>) {
    if (value != no_extras.*field.member) check_range(name, value, field.low, field.high);
  } else if constexpr (std::is_same_v<Value, Vec2>) {
    for (const float half : {value.x, value.y}) check_range(name, half, field.low, field.high);
  } else if constexpr (std::is_same_v<Value, std::optional<Vec2>>) {
    if (value) check_direction(name, *value);
  }
}

}  // namespace

void validate_each_field(const BodyDef& body) {
  validate(body.shape);
  if (body.mass <= 0) refuse("mass", "must be positive", body.mass);
  if (body.mass != infinite_mass) check_range("mass", body.mass, 1e-18F, 1e18F);
  if (!(body.strength >= 0)) refuse("strength", "must not be negative", body.strength);
  for_each_body_field(
      [&](const auto& field, std::uint64_t /*bit*/) { check_field(field, body.*field.member); });
  if (const auto* direction = body.axis ? std::get_if<Vec2>(&*body.axis) : nullptr)
    check_direction("axis", *direction);
  if (body.attach) {
    check_magnitude("attach position", body.attach->position);
    check_magnitude("attach angle", body.attach->angle);
  }
  if (!body.hinge) return;
  check_magnitude("hinge pivot", body.hinge->pivot);
  check_magnitude("hinge limits", body.hinge->limits.value_or(Vec2(0, 0)));
  check_magnitude("hinge closed_angle", body.hinge->closed_angle);
  check_range("hinge closing_speed", body.hinge->closing_speed, 0, max_magnitude);
}

}  // namespace detail

void validate(const BodyDef& body) {
  detail::validate_each_field(body);
  const auto refuse_if = [](bool senseless, const char* why) {
    if (senseless) throw Error(why);
  };
  refuse_if(body.carries && !body.sensor, "carries needs a sensor");
  refuse_if(body.senses_sensors && !body.sensor, "senses_sensors needs a sensor");
  refuse_if(body.attach && !body.sensor, "attach needs a sensor");
  refuse_if(body.surface_velocity != Vec2(0, 0) && !body.carries, "surface_velocity needs carries");
  refuse_if(body.one_way && body.sensor, "one_way cannot be set on a sensor, which stops nothing");
  refuse_if(body.axis && body.hinge, "axis cannot be combined with a hinge");
  refuse_if(body.attach && body.hinge, "attach cannot be combined with a hinge");
  refuse_if(body.attach && body.axis, "attach cannot be combined with an axis");
  refuse_if(body.attach && body.carries, "attach cannot be combined with carries");
}

}  // namespace shove
