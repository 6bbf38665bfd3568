#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <tuple>

#include <shove/body.hpp>

namespace shove::detail {

template <class Value>
struct BodyField {
  std::string_view name;  ///< As a scene file spells it.
  Value BodyDef::* member;
};

template <class Value>
BodyField(const char*, Value BodyDef::*) -> BodyField<Value>;

/// A field's place here is its bit in snapshots and compact recordings, so add only at the end.
inline constexpr std::tuple body_fields{
    BodyField{"shape", &BodyDef::shape},
    BodyField{"position", &BodyDef::position},
    BodyField{"angle", &BodyDef::angle},
    BodyField{"mass", &BodyDef::mass},
    BodyField{"velocity", &BodyDef::velocity},
    BodyField{"angular_velocity", &BodyDef::angular_velocity},
    BodyField{"bounce", &BodyDef::bounce},
    BodyField{"turns", &BodyDef::turns},
    BodyField{"hinge", &BodyDef::hinge},
    BodyField{"friction", &BodyDef::friction},
    BodyField{"floor_friction", &BodyDef::floor_friction},
    BodyField{"strength", &BodyDef::strength},
    BodyField{"sensor", &BodyDef::sensor},
    BodyField{"layers", &BodyDef::layers},
    BodyField{"mask", &BodyDef::mask},
    BodyField{"enabled", &BodyDef::enabled},
    BodyField{"user_value", &BodyDef::user},
};

/// Calls `visit` with each field and its bit.
template <class Visit>
constexpr void for_each_body_field(Visit visit) {
  unsigned place = 0;
  std::apply([&](const auto&... field) { (visit(field, std::uint64_t{1} << place++), ...); },
             body_fields);
}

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
