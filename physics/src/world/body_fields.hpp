#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <string_view>
#include <tuple>

#include <shove/body.hpp>

namespace shove::detail {

template <class Value>
struct BodyField {
  std::string_view name;  ///< As a scene file spells it.
  Value BodyDef::* member;
  // The range of a float, or of each half of a vector. The default value is always allowed.
  float low = -max_magnitude;
  float high = max_magnitude;
};

template <class Value>
BodyField(const char*, Value BodyDef::*, float = 0, float = 0) -> BodyField<Value>;

inline constexpr float unlimited = std::numeric_limits<float>::infinity();

/// Validation, storage, scene files, scripts, map properties, snapshots and recordings all follow
/// from this table. A field's place is its bit in the last two, so add only at the end.
inline constexpr std::tuple body_fields{
    BodyField{"shape", &BodyDef::shape},
    BodyField{"position", &BodyDef::position},
    BodyField{"angle", &BodyDef::angle},
    BodyField{"mass", &BodyDef::mass, 1e-18F, unlimited},
    BodyField{"velocity", &BodyDef::velocity},
    BodyField{"angular_velocity", &BodyDef::angular_velocity},
    BodyField{"bounce", &BodyDef::bounce, 0.0F, 1.0F},
    BodyField{"turns", &BodyDef::turns},
    BodyField{"hinge", &BodyDef::hinge},
    BodyField{"friction", &BodyDef::friction, 0.0F, 100.0F},
    BodyField{"floor_friction", &BodyDef::floor_friction, 0.0F},
    BodyField{"strength", &BodyDef::strength, 0.0F, unlimited},
    BodyField{"sensor", &BodyDef::sensor},
    BodyField{"layers", &BodyDef::layers},
    BodyField{"mask", &BodyDef::mask},
    BodyField{"enabled", &BodyDef::enabled},
    BodyField{"user_value", &BodyDef::user},
    BodyField{"pushed_by", &BodyDef::pushed_by},
    BodyField{"one_way", &BodyDef::one_way},
    BodyField{"axis", &BodyDef::axis},
    BodyField{"corner_slip", &BodyDef::corner_slip, 0.0F},
    BodyField{"softness", &BodyDef::softness, 0.0F, 0.9F},
    BodyField{"separation_speed", &BodyDef::separation_speed, min_size},
    BodyField{"carries", &BodyDef::carries},
    BodyField{"surface_velocity", &BodyDef::surface_velocity},
    BodyField{"senses_sensors", &BodyDef::senses_sensors},
    BodyField{"attach", &BodyDef::attach},
    BodyField{"reports", &BodyDef::reports},
};

/// Calls `visit` with each field and its bit.
template <class Visit>
constexpr void for_each_body_field(Visit visit) {
  unsigned place = 0;
  std::apply([&](const auto&... field) { (visit(field, std::uint64_t{1} << place++), ...); },
             body_fields);
}

/// As `validate`, for each field by itself: those that must go together need not.
void validate_each_field(const BodyDef& body);

/// Unlike ==, tells 0 from -0.
template <class T>
[[nodiscard]] bool identical(const T& a, const T& b) {
  return a == b;
}
[[nodiscard]] inline bool identical(float a, float b) {
  return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
}
[[nodiscard]] inline bool identical(Vec2 a, Vec2 b) {
  return identical(a.x, b.x) && identical(a.y, b.y);
}

}  // namespace shove::detail
