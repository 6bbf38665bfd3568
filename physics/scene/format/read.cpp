#include <algorithm>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/limits.hpp>

#include "format/expectations.hpp"
#include "format/fields.hpp"
#include "format/file_type.hpp"
#include "format/names.hpp"
#include "format/pairs.hpp"
#include "format/validate.hpp"
#include "format/version.hpp"
#include "json/reading.hpp"
#include "json/source.hpp"

namespace shove::scene {
namespace {

using json::find;
using json::find_set;
using json::Misread;
using json::require;
using json::Value;

constexpr const char* map_hint =
    "not a scene; if it is a map from Tiled or LDtk, convert it with `shove import`";

/// Comes before all else, since a newer version has fields that this one does not know.
void check_header(const Value& root) {
  if (root.kind != json::Kind::object) json::refuse(root, "a scene, which is an object");
  const Value* format = find(root, "format");
  if (format == nullptr && is_from_map_editor(root)) throw Misread(root, map_hint);
  if (format == nullptr) {
    throw Misread(root, fmt::format(R"(not a scene: "format": "{}" is missing)", format_name));
  }
  if (!json::same_word(format->text, format_name)) json::refuse(*format, excerpt(format_name));
  const Value& version = require(root, "version");
  if (json::as_float(version) > format_version) {
    throw Misread(version,
                  fmt::format("version {} is newer than this release, which reads version {}",
                              json::as_float(version), format_version));
  }
  if (json::as_int(version) != format_version)
    json::refuse(version, std::to_string(format_version));
}

Mark read_mark(const Value& value) {
  json::allow_fields(value, {"step", "text", "body"});
  const Value* body = find_set(value, "body");
  return {json::as_int(require(value, "step")), json::as_text(require(value, "text")),
          body != nullptr ? json::as_text(*body) : ""};
}

class SceneReader {
 public:
  explicit SceneReader(const Value& root) : root_(root) {}

  Scene read() {
    check_header(root_);
    json::allow_fields(root_,
                       {"format", "version", "description", "settings", "bodies", "pairs", "script",
                        "expect", "state", "hashes", "user", "marks", "caveat", "editor"});
    if (const Value* text = find_set(root_, "description"))
      scene_.description = json::as_text(*text);
    if (const Value* settings = find_set(root_, "settings")) read_settings(*settings);
    scene_.settings = settings_;
    read_bodies();
    read_pairs();
    read_script();
    for (const Value& item : list("expect")) scene_.expect.push_back(read_expectation(item));
    for (const Value& item : list("hashes")) scene_.hashes.push_back(json::as_hash(item));
    for (const Value& item : list("marks")) scene_.marks.push_back(read_mark(item));
    if (const Value* text = find_set(root_, "caveat")) scene_.caveat = json::as_text(*text);
    if (const Value* state = find_set(root_, "state")) scene_.state = json::dump(*state);
    if (const Value* user = find_set(root_, "user")) scene_.user = json::dump(*user);
    if (const Value* notes = find_set(root_, "editor")) scene_.editor = json::dump(*notes);
    name_the_nameless();
    try {
      validate(scene_);
    } catch (const Invalid& invalid) {
      throw Misread(value_at(invalid.place), invalid.cause);
    }
    return std::move(scene_);
  }

 private:
  [[nodiscard]] std::span<const Value> list(std::string_view name) const {
    const Value* value = find_set(root_, name);
    return value == nullptr ? std::span<const Value>() : json::as_list(*value);
  }

  /// Changes only the settings that are given.
  void read_settings(const Value& value) {
    json::allow_fields(value, setting_names_);
    read_fields(value, settings_fields(), settings_);
  }

  [[nodiscard]] Body read_body(const Value& value) const {
    json::allow_fields(value, body_names_);
    static_cast<void>(require(value, "shape"));
    Body body;
    if (const Value* name = find_set(value, "name")) body.name = json::as_text(*name);
    read_fields(value, body_fields(), body);
    return body;
  }

  void read_bodies() {
    const Value& bodies = require(root_, "bodies");
    if (json::as_list(bodies).size() > max_bodies) {
      throw Misread(bodies, fmt::format("{} bodies is over the limit of {}", bodies.items.size(),
                                        max_bodies));
    }
    for (const Value& item : bodies.items) scene_.bodies.push_back(read_body(item));
  }

  void read_pairs() {
    const auto names = field_names(rule_fields(), {"pair"});
    for (const Value& item : list("pairs")) {
      json::allow_fields(item, names);
      scene_.pairs.push_back(read_ruled_pair(item));
    }
  }

  [[nodiscard]] Query read_query(const Value& value) const {
    json::allow_fields(value, query_names_);
    static_cast<void>(require(value, "type"));
    Query query;
    read_fields(value, query_fields(), query);
    return query;
  }

  Action read_action(const Value& value) {
    const auto alone = [&](std::string_view name, std::size_t fields) {
      if (value.items.size() == fields) return;
      throw Misread(value, fmt::format(R"("{}" needs a script entry of its own)", name));
    };
    if (const Value* body = find(value, "add")) {
      alone("add", 2);
      return AddBody{read_body(*body)};
    }
    if (const Value* origin = find(value, "shift_origin")) {
      const Value* settings = find(value, "settings");
      alone("shift_origin", settings != nullptr ? 3 : 2);
      const Vec2 shift = json::as_vector(*origin);
      settings_ = with_origin_at(settings_, shift);
      if (settings != nullptr) read_settings(*settings);
      return SetSettings{settings_, shift};
    }
    if (const Value* settings = find(value, "settings")) {
      alone("settings", 2);
      read_settings(*settings);
      return SetSettings{settings_};
    }
    if (const Value* query = find(value, "query")) {
      alone("query", 2);
      return read_query(*query);
    }
    if (find(value, "pair") != nullptr) {
      json::allow_fields(value, set_pair_names_);
      return SetPair{read_ruled_pair(value)};
    }
    for (const Field<PairRule>& field : rule_fields()) {
      if (const Value* stray = find(value, field.name)) throw Misread(*stray, R"(needs a "pair")");
    }
    SetBody change;
    change.values.name = json::as_text(require(value, "body"));
    if (const Value* remove = find(value, "remove"); remove != nullptr && json::as_bool(*remove)) {
      alone("remove", 3);
      return RemoveBody{change.values.name};
    }
    read_fields(value, body_fields(), change.values);
    for (const Field<Body>& field : body_fields()) {
      if (find(value, field.name) != nullptr) change.fields.emplace_back(field.name);
    }
    return change;
  }

  void read_script() {
    auto names =
        field_names(body_fields(), {"body", "add", "remove", "settings", "shift_origin", "query"});
    names.insert(names.end(), set_pair_names_.begin(), set_pair_names_.end());
    for (const Value& item : list("script")) {
      json::allow_fields(item, names);
      script_.emplace_back(json::as_int(require(item, "step")), &item);
    }
    // The addresses keep the entries of one step in the file's order.
    std::sort(script_.begin(), script_.end());
    scene_.script.reserve(script_.size());
    for (const auto& [step, item] : script_) scene_.script.push_back({step, read_action(*item)});
  }

  void name_the_nameless() {
    std::vector<Body*> bodies;
    bodies.reserve(scene_.bodies.size());
    for (Body& body : scene_.bodies) bodies.push_back(&body);
    for (ScriptEntry& entry : scene_.script) {
      if (auto* add = std::get_if<AddBody>(&entry.action)) bodies.push_back(&add->body);
    }
    NamePool names;
    for (const Body* body : bodies) names.reserve(body->name);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (bodies[i]->name.empty()) bodies[i]->name = names.take(fmt::format("body{}", i + 1));
    }
  }

  [[nodiscard]] const Value& value_at(const Place& place) const {
    const Value* at = find(root_, place.section);
    if (at == nullptr) return root_;
    if (place.index >= 0) {
      at = place.section == "script" ? script_[place.index].second : &at->items[place.index];
    }
    for (const std::string_view field : place.fields) {
      if (const Value* inner = find(*at, field)) at = inner;
    }
    return *at;
  }

  const Value& root_;
  const std::vector<std::string_view> body_names_ = field_names(body_fields(), {"name"});
  const std::vector<std::string_view> setting_names_ = field_names(settings_fields());
  const std::vector<std::string_view> set_pair_names_ =
      field_names(rule_fields(), {"step", "pair"});
  const std::vector<std::string_view> query_names_ = field_names(query_fields());
  Scene scene_;
  Settings settings_;                                 ///< As of the script entry last read.
  std::vector<std::pair<int, const Value*>> script_;  ///< Each entry's step and source.
};

}  // namespace

Scene parse(std::string_view text, std::string_view source) {
  Value root;
  try {
    root = json::parse(text);
    return SceneReader(root).read();
  } catch (const json::SyntaxError& error) {
    const bool xml = starts_as_xml(text);
    throw Error(fmt::format("{}:{}: {}", source, error.line, xml ? map_hint : error.what()));
  } catch (const Misread& error) {
    throw Error(json::describe(error, root, source));
  }
}

bool has_comments(std::string_view text) {
  try {
    return json::prepare(text).has_comments;
  } catch (const json::SyntaxError&) {
    return false;
  }
}

}  // namespace shove::scene
