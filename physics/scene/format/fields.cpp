#include "format/fields.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <fmt/core.h>
#include <shove/scene/text.hpp>

#include "format/names.hpp"
#include "format/shapes.hpp"
#include "json/reading.hpp"
#include "world/body_fields.hpp"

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
std::uint32_t read_bits(const Value& value) {
  return static_cast<std::uint32_t>(json::as_unsigned(value, UINT32_MAX));
}

float read_number_or_infinite(const Value& value) {
  for (const char* word : {"infinite", "inf", "infinity", "+inf", "+infinity", "\u221E"}) {
    if (json::same_word(value.text, word) && value.text.find('-') == std::string::npos) {
      return std::numeric_limits<float>::infinity();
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

/// Null too stands for no limit.
float read_optional_limit(const Value& value) {
  return value.kind == Kind::null ? std::numeric_limits<float>::infinity()
                                  : read_number_or_infinite(value);
}
std::string limit_text(float limit) { return std::isinf(limit) ? "null" : json_number(limit); }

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
  return ObjectText()
      .add("min", json_vector(bounds->min))
      .add("max", json_vector(bounds->max))
      .str();
}

std::optional<Shape> read_optional_shape(const Value& value) {
  if (value.kind == Kind::null) return std::nullopt;
  return read_shape(value);
}
std::string optional_shape_text(const std::optional<Shape>& shape) {
  return shape ? shape_text(*shape) : "null";
}

std::optional<Vec2> read_optional_vector(const Value& value) {
  if (value.kind == Kind::null) return std::nullopt;
  return json::as_vector(value);
}
std::string optional_vector_text(const std::optional<Vec2>& vector) {
  return vector ? json_vector(*vector) : "null";
}

std::array<Vec2, 2> read_anchors(const Value& value) {
  if (value.kind == Kind::null) return PairRule{}.anchors;
  if (value.kind != Kind::list || value.items.size() != 2) json::refuse(value, "[[x, y], [x, y]]");
  return {json::as_vector(value.items[0]), json::as_vector(value.items[1])};
}
std::string anchors_text(const std::array<Vec2, 2>& anchors) {
  return list_text(anchors, json_vector);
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
constexpr std::array<std::string_view, 6> query_names{"point",    "overlap",    "cast_first",
                                                      "cast_all", "free_place", "nearest"};
constexpr std::array<std::string_view, 3> inside_names{"ignore", "hit", "exit"};

using Number = Codec<json::as_float, json_number>;
using Integer = Codec<json::as_int, int_text>;
using Switch = Codec<json::as_bool, bool_text>;
using Vector = Codec<json::as_vector, json_vector>;
using Limit = Codec<read_optional_limit, limit_text>;
using Bits = Codec<read_bits, unsigned_text>;
using Text = Codec<read_label, json_string>;

/// `path` is the chain of members that leads from the owner to the value.
template <class Owner, class As, auto... path>
constexpr Field<Owner> field(std::string_view name) {
  return {
      name,
      [](const Value& value, Owner& owner) { (owner.*....*path) = As::read(value); },
      [](const Owner& owner) { return As::write((owner.*....*path)); },
      [](const Owner& a, const Owner& b) {
        return detail::identical((a.*....*path), (b.*....*path));
      },
      [](const Owner& from, Owner& to) { (to.*....*path) = (from.*....*path); },
      [](const Owner& owner, Digest& digest) { digest.add((owner.*....*path)); },
  };
}

/// Without the pivot, which is required.
constexpr std::array hinge_table{
    field<Hinge, Codec<read_optional_vector, optional_vector_text>, &Hinge::limits>("limits"),
    field<Hinge, Number, &Hinge::closed_angle>("closed_angle"),
    field<Hinge, Number, &Hinge::closing_speed>("closing_speed"),
    field<Hinge, Switch, &Hinge::locked>("locked"),
};

std::optional<Hinge> read_hinge(const Value& value) {
  if (value.kind == Kind::null) return std::nullopt;
  json::allow_fields(value, field_names(hinge_fields(), {"pivot"}));
  Hinge hinge{json::as_vector(json::require(value, "pivot"))};
  read_fields(value, hinge_fields(), hinge);
  return hinge;
}
std::string hinge_text(const std::optional<Hinge>& hinge) {
  if (!hinge) return "null";
  ObjectText text;
  write_fields(*hinge, hinge_fields(), text.add("pivot", json_vector(hinge->pivot)));
  return text.str();
}

std::optional<BodyAxis> read_axis(const Value& value) {
  if (value.kind == Kind::null) return std::nullopt;
  if (json::same_word(value.text, "grid")) return GridAxis{};
  if (value.kind != Kind::list) json::refuse(value, R"([x, y] or "grid")");
  return BodyAxis{json::as_vector(value)};
}

std::string axis_text(const std::optional<BodyAxis>& axis) {
  if (!axis) return "null";
  return std::holds_alternative<GridAxis>(*axis) ? R"("grid")" : json_vector(std::get<Vec2>(*axis));
}

/// The codec of each type that a BodyDef has.
using Codecs =
    std::tuple<Number, Switch, Vector, Bits, Codec<read_unsigned, unsigned_text>,
               Codec<read_shape, shape_text>, Codec<read_optional_vector, optional_vector_text>,
               Codec<read_hinge, hinge_text>, Codec<read_axis, axis_text>>;

template <class Type, std::size_t Place = 0>
constexpr auto codec_for() {
  using Tried = std::tuple_element_t<Place, Codecs>;
  if constexpr (std::is_same_v<decltype(Tried::read(std::declval<Value>())), Type>) {
    return Tried{};
  } else {
    return codec_for<Type, Place + 1>();
  }
}

/// It alone names another body, which a file does by name and the engine by id.
constexpr Field<Body> attach_field{
    "attach",
    [](const Value& value, Body& body) {
      body.def.attach.reset();
      body.attached_to.clear();
      if (value.kind == Kind::null) return;
      json::allow_fields(value, {"to", "position", "angle"});
      body.attached_to = json::as_text(json::require(value, "to"));
      Attachment& attach = body.def.attach.emplace();
      if (const Value* position = json::find_set(value, "position"))
        attach.position = json::as_vector(*position);
      if (const Value* angle = json::find_set(value, "angle"))
        attach.angle = json::as_float(*angle);
    },
    [](const Body& body) -> std::string {
      if (!body.def.attach) return "null";
      ObjectText text;
      text.add("to", json_string(body.attached_to));
      if (!detail::identical(body.def.attach->position, {0, 0}))
        text.add("position", json_vector(body.def.attach->position));
      if (!detail::identical(body.def.attach->angle, 0.0F))
        text.add("angle", json_number(body.def.attach->angle));
      return text.str();
    },
    [](const Body& a, const Body& b) {
      return a.def.attach == b.def.attach && a.attached_to == b.attached_to;
    },
    [](const Body& from, Body& to) {
      to.def.attach = from.def.attach;
      to.attached_to = from.attached_to;
    },
    [](const Body& body, Digest& digest) {
      if (body.def.attach) digest.add(body.def.attach->position, body.def.attach->angle);
    },
};

std::optional<Chase> read_chase(const Value& value) {
  if (value.kind == Kind::null) return std::nullopt;
  json::allow_fields(value, {"to", "speed"});
  Chase chase{.speed = json::as_float(json::require(value, "speed"))};
  const Value& to = json::require(value, "to");
  if (to.kind == Kind::list) {
    chase.to = json::as_vector(to);
  } else if (to.kind == Kind::string) {
    chase.to = to.text;
  } else {
    json::refuse(to, "a body's name or [x, y]");
  }
  return chase;
}

std::string chase_text(const Body& body) {
  if (!body.chase) return "null";
  const std::string* name = quarry_of(body);
  return ObjectText()
      .add("to", name != nullptr ? json_string(*name) : json_vector(std::get<Vec2>(body.chase->to)))
      .add("speed", json_number(body.chase->speed))
      .str();
}

/// The engine knows nothing of it, so it is in no digest.
constexpr Field<Body> chase_field{
    "chase",
    [](const Value& value, Body& body) { body.chase = read_chase(value); },
    chase_text,
    [](const Body& a, const Body& b) { return a.chase == b.chase; },
    [](const Body& from, Body& to) { to.chase = from.chase; },
    [](const Body& /*body*/, Digest& /*digest*/) {},
};

template <std::size_t Place>
void add_engine_field(std::vector<Field<Body>>& table) {
  constexpr auto row = std::get<Place>(detail::body_fields);
  using Type = std::remove_cvref_t<decltype(BodyDef{}.*row.member)>;
  if constexpr (row.name == "attach") {
    table.push_back(attach_field);
  } else if constexpr (row.name == "mass") {
    table.push_back(
        field<Body, Codec<read_number_or_infinite, mass_text>, &Body::def, row.member>(row.name));
  } else {
    if constexpr (row.name == "user_value") {
      table.push_back(field<Body, Text, &Body::label>("label"));
      table.push_back(field<Body, Codec<read_color, color_text>, &Body::color>("color"));
    }
    table.push_back(field<Body, decltype(codec_for<Type>()), &Body::def, row.member>(row.name));
    if constexpr (std::is_same_v<Type, float>) {
      if (std::isinf(BodyDef{}.*row.member))
        table.back() = field<Body, Limit, &Body::def, row.member>(row.name);
    }
  }
}

template <std::size_t... Place>
std::vector<Field<Body>> list_body_fields(std::index_sequence<Place...> /*places*/) {
  std::vector<Field<Body>> table;
  (add_engine_field<Place>(table), ...);
  table.push_back(chase_field);
  table.push_back(field<Body, Codec<read_user, user_text>, &Body::user>("user"));
  return table;
}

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

constexpr std::array rule_table{
    field<PairRule, Switch, &PairRule::collide>("collide"),
    field<PairRule, Limit, &PairRule::max_distance>("max_distance"),
    field<PairRule, Codec<read_anchors, anchors_text>, &PairRule::anchors>("anchors"),
};

constexpr std::array query_table{
    field<Query, Keyword<Query::Kind, query_names>, &Query::kind>("type"),
    field<Query, Codec<read_optional_shape, optional_shape_text>, &Query::shape>("shape"),
    field<Query, Vector, &Query::pose, &Pose::position>("position"),
    field<Query, Number, &Query::pose, &Pose::angle>("angle"),
    field<Query, Vector, &Query::move>("move"),
    field<Query, Number, &Query::max_distance>("max_distance"),
    field<Query, Bits, &Query::filter, &Query::Filter::mask>("mask"),
    field<Query, Text, &Query::filter, &Query::Filter::ignore>("ignore"),
    field<Query, Switch, &Query::filter, &Query::Filter::sensors>("sensors"),
    field<Query, Switch, &Query::filter, &Query::Filter::bounds>("bounds"),
    field<Query, Keyword<StartInside, inside_names>, &Query::inside>("inside"),
};

}  // namespace

std::span<const Field<Body>> body_fields() {
  static const std::vector<Field<Body>> table = list_body_fields(
      std::make_index_sequence<std::tuple_size_v<decltype(detail::body_fields)>>());
  return table;
}

std::span<const Field<Hinge>> hinge_fields() { return hinge_table; }
std::span<const Field<Settings>> settings_fields() { return settings_table; }
std::span<const Field<PairRule>> rule_fields() { return rule_table; }
std::span<const Field<Query>> query_fields() { return query_table; }

std::string body_text(const Body& body) {
  const Body defaults;
  ObjectText text;
  if (!body.name.empty()) text.add("name", json_string(body.name));
  for (const Field<Body>& row : body_fields()) {
    if (row.name == "shape" || !row.same(body, defaults)) text.add(row.name, row.write(body));
  }
  return text.str();
}

std::string settings_text(const Settings& settings, const Settings& base) {
  ObjectText text;
  write_fields(settings, settings_fields(), text, base);
  return text.str();
}

Settings with_origin_at(Settings settings, Vec2 origin) {
  if (settings.bounds)
    settings.bounds = {settings.bounds->min - origin, settings.bounds->max - origin};
  return settings;
}

std::string query_text(const Query& query) {
  ObjectText text;
  text.add(query_table.front().name, query_table.front().write(query));
  write_fields(query, query_fields().subspan(1), text);
  return text.str();
}

void check_shape_fits_kind(const Query& query) {
  if (query.kind == Query::Kind::point && query.shape) throw Error("a point query takes no shape");
  if (query.kind == Query::Kind::nearest && query.shape)
    throw Error("a nearest query takes no shape");
  if ((query.kind == Query::Kind::overlap || query.kind == Query::Kind::free_place) &&
      !query.shape) {
    throw Error("an overlap or free_place query needs a shape");
  }
}

}  // namespace shove::scene
