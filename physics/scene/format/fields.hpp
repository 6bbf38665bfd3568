#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <shove/scene/scene.hpp>

#include "format/digest.hpp"
#include "json/value.hpp"

// The fields of bodies and settings. Reading, writing, scripts, recordings and error messages all
// work from these tables, so a new field is one new row.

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
[[nodiscard]] std::span<const Field<Settings>> settings_fields();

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

}  // namespace shove::scene
