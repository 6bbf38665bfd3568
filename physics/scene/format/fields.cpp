#include "format/fields.hpp"

#include <array>

#include <fmt/core.h>
#include <shove/scene/text.hpp>

#include "format/shapes.hpp"
#include "json/reading.hpp"
#include "json/writing.hpp"

namespace shove::scene {
namespace {

using json::Kind;
using json::Value;

template <auto reader, auto writer>
struct Codec {
  static constexpr auto read = reader;
  static constexpr auto write = writer;
};

std::string bool_text(bool value) { return value ? "true" : "false"; }
std::string int_text(int value) { return std::to_string(value); }
std::string unsigned_text(std::uint64_t value) { return std::to_string(value); }
std::uint64_t read_unsigned(const Value& value) { return json::as_unsigned(value); }

float read_mass(const Value& value) {
  for (const char* word : {"infinite", "inf", "infinity", "+inf", "+infinity", "\u221E"}) {
    if (json::same_word(value.text, word) && value.text.find('-') == std::string::npos) {
      return infinite_mass;
    }
  }
  try {
    return json::as_float(value);
  } catch (const json::Misread&) {
    json::refuse(value, R"(a positive number or "infinite")");
  }
}
std::string mass_text(float mass) {
  return mass == infinite_mass ? R"("infinite")" : json_number(mass);
}

std::string read_label(const Value& value) {
  return value.kind == Kind::null ? std::string() : json::as_text(value);
}

std::optional<std::uint32_t> read_color(const Value& value) {
  if (value.kind == Kind::null) return std::nullopt;
  const std::string& text = value.text;
  if (text.size() != 7 || text[0] != '#' ||
      text.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string::npos) {
    json::refuse(value, R"("#rrggbb")");
  }
  return static_cast<std::uint32_t>(std::stoul(text.substr(1), nullptr, 16));
}
std::string color_text(std::optional<std::uint32_t> color) {
  return color ? fmt::format(R"("#{:06x}")", *color) : "null";
}

std::string read_user(const Value& value) {
  return value.kind == Kind::null ? std::string() : json::dump(value);
}
std::string user_text(const std::string& user) {
  return user.empty() ? "null" : json::dump(json::parse(user));
}

std::optional<Aabb> read_bounds(const Value& value) {
  if (value.kind == Kind::null) return std::nullopt;
  json::allow_fields(value, {"min", "max"});
  return Aabb{json::as_vector(json::require(value, "min")),
              json::as_vector(json::require(value, "max"))};
}
std::string bounds_text(const std::optional<Aabb>& bounds) {
  if (!bounds) return "null";
  return json::ObjectText()
      .add("min", json_vector(bounds->min))
      .add("max", json_vector(bounds->max))
      .str();
}

/// `names` is in the order of the enumeration.
template <class Enum, const auto& names>
struct Keyword {
  static Enum read(const Value& value) { return static_cast<Enum>(json::as_choice(value, names)); }
  static std::string write(Enum value) {
    return json_string(names.at(static_cast<std::size_t>(value)));
  }
};
constexpr std::array<std::string_view, 2> solver_names{"robust", "pairwise"};
constexpr std::array<std::string_view, 2> broad_phase_names{"sweep", "brute_force"};

using Number = Codec<json::as_float, json_number>;
using Integer = Codec<json::as_int, int_text>;
using Switch = Codec<json::as_bool, bool_text>;
using Vector = Codec<json::as_vector, json_vector>;

/// `path` is the chain of members that leads from the owner to the value.
template <class Owner, class As, auto... path>
constexpr Field<Owner> field(std::string_view name) {
  return {
      name,
      [](const Value& value, Owner& owner) { (owner.*....*path) = As::read(value); },
      [](const Owner& owner) { return As::write((owner.*....*path)); },
      [](const Owner& a, const Owner& b) { return identical((a.*....*path), (b.*....*path)); },
      [](const Owner& from, Owner& to) { (to.*....*path) = (from.*....*path); },
      [](const Owner& owner, Digest& digest) { digest.add((owner.*....*path)); },
  };
}

constexpr std::array body_table{
    field<Body, Codec<read_shape, shape_text>, &Body::def, &BodyDef::shape>("shape"),
    field<Body, Vector, &Body::def, &BodyDef::position>("position"),
    field<Body, Number, &Body::def, &BodyDef::angle>("angle"),
    field<Body, Codec<read_mass, mass_text>, &Body::def, &BodyDef::mass>("mass"),
    field<Body, Vector, &Body::def, &BodyDef::velocity>("velocity"),
    field<Body, Number, &Body::def, &BodyDef::bounce>("bounce"),
    field<Body, Codec<read_label, json_string>, &Body::label>("label"),
    field<Body, Codec<read_color, color_text>, &Body::color>("color"),
    field<Body, Codec<read_unsigned, unsigned_text>, &Body::def, &BodyDef::user>("user_value"),
    field<Body, Codec<read_user, user_text>, &Body::user>("user"),
};

constexpr std::array settings_table{
    field<Settings, Number, &Settings::steps_per_second>("steps_per_second"),
    field<Settings, Codec<read_bounds, bounds_text>, &Settings::bounds>("bounds"),
    field<Settings, Keyword<Solver, solver_names>, &Settings::solver>("solver"),
    field<Settings, Integer, &Settings::iterations>("iterations"),
    field<Settings, Keyword<BroadPhase, broad_phase_names>, &Settings::broad_phase>("broad_phase"),
    field<Settings, Switch, &Settings::push>("push"),
    field<Settings, Switch, &Settings::bounce>("bounce"),
    field<Settings, Switch, &Settings::events>("events"),
    field<Settings, Switch, &Settings::continuous>("continuous"),
    field<Settings, Switch, &Settings::sleep>("sleep"),
    field<Settings, Number, &Settings::crush_ratio>("crush_ratio"),
    field<Settings, Integer, &Settings::threads>("threads"),
    field<Settings, Switch, &Settings::simd>("simd"),
};

}  // namespace

std::span<const Field<Body>> body_fields() { return body_table; }
std::span<const Field<Settings>> settings_fields() { return settings_table; }

std::string body_text(const Body& body) {
  const Body defaults;
  json::ObjectText text;
  if (!body.name.empty()) text.add("name", json_string(body.name));
  for (const Field<Body>& row : body_table) {
    if (row.name == "shape" || !row.same(body, defaults)) text.add(row.name, row.write(body));
  }
  return text.str();
}

std::string settings_text(const Settings& settings, const Settings& base) {
  json::ObjectText text;
  for (const Field<Settings>& row : settings_table) {
    if (!row.same(settings, base)) text.add(row.name, row.write(settings));
  }
  return text.str();
}

}  // namespace shove::scene
