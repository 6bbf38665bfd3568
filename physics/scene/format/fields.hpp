#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <shove/scene/scene.hpp>
#include <shove/scene/text.hpp>

#include "format/digest.hpp"
#include "json/reading.hpp"

// The fields of bodies, settings, pair rules and queries. Reading, writing, scripts, recordings and
// error messages all work from these tables, so a new field is one new row.

namespace shove::scene {

template <class Owner>
struct Field {
  std::string_view name;
  void (*read)(const json::Value& value, Owner& owner);
  std::string (*write)(const Owner& owner);
  bool (*same)(const Owner& a, const Owner& b);
  void (*copy)(const Owner& from, Owner& to);
  void (*digest)(const Owner& owner, Digest& digest);
};

/// In the order in which they are saved. `name` is not among them: a script cannot set it.
[[nodiscard]] std::span<const Field<Body>> body_fields();
[[nodiscard]] std::span<const Field<Hinge>> hinge_fields();
[[nodiscard]] std::span<const Field<Settings>> settings_fields();
[[nodiscard]] std::span<const Field<PairRule>> rule_fields();
[[nodiscard]] std::span<const Field<Query>> query_fields();

template <class Owner>
void read_fields(const json::Value& object, std::span<const Field<Owner>> fields, Owner& owner) {
  for (const Field<Owner>& field : fields) {
    if (const json::Value* value = json::find(object, field.name)) field.read(*value, owner);
  }
}

/// Writes the fields that differ from `base`.
template <class Owner>
void write_fields(const Owner& owner, std::span<const Field<Owner>> fields, ObjectText& text,
                  const Owner& base = {}) {
  for (const Field<Owner>& field : fields) {
    if (!field.same(owner, base)) text.add(field.name, field.write(owner));
  }
}

template <class Owner>
[[nodiscard]] std::vector<std::string_view> field_names(
    std::span<const Field<Owner>> fields, std::initializer_list<std::string_view> others = {}) {
  std::vector<std::string_view> names(others);
  for (const Field<Owner>& field : fields) names.push_back(field.name);
  return names;
}

/// With its name and shape, and whatever else is not the default.
[[nodiscard]] std::string body_text(const Body& body);
/// The fields that differ from `base`.
[[nodiscard]] std::string settings_text(const Settings& settings, const Settings& base = {});
/// As World::shift_origin leaves them.
[[nodiscard]] Settings with_origin_at(Settings settings, Vec2 origin);
/// With its type, and whatever else is not the default.
[[nodiscard]] std::string query_text(const Query& query);
/// Throws Error if the query lacks a shape that its kind needs, or has one that it cannot use.
void check_shape_fits_kind(const Query& query);

}  // namespace shove::scene
