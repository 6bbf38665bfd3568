#include <algorithm>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/text.hpp>

#include "format/expectations.hpp"
#include "format/fields.hpp"
#include "format/pairs.hpp"
#include "format/tracks.hpp"
#include "format/version.hpp"

namespace shove::scene {
namespace {

constexpr std::size_t hashes_per_line = 4;

/// `settings` holds those before the entry, and is left with those after it.
std::string entry_text(const ScriptEntry& entry, Settings& settings) {
  ObjectText text;
  text.add("step", std::to_string(entry.step));
  if (const auto* set = std::get_if<SetBody>(&entry.action)) {
    text.add("body", json_string(set->values.name));
    for (const Field<Body>& field : body_fields()) {
      if (std::find(set->fields.begin(), set->fields.end(), field.name) != set->fields.end()) {
        text.add(field.name, field.write(set->values));
      }
    }
  } else if (const auto* add = std::get_if<AddBody>(&entry.action)) {
    text.add("add", body_text(add->body));
  } else if (const auto* remove = std::get_if<RemoveBody>(&entry.action)) {
    text.add("body", json_string(remove->name)).add("remove", "true");
  } else if (const auto* ruled = std::get_if<SetPair>(&entry.action)) {
    return pair_text(ruled->pair, text);
  } else if (const auto* query = std::get_if<Query>(&entry.action)) {
    text.add("query", query_text(*query));
  } else {
    const auto& [changed, origin] = std::get<SetSettings>(entry.action);
    if (origin != Vec2{0, 0}) text.add("shift_origin", json_vector(origin));
    settings = with_origin_at(settings, origin);
    if (origin == Vec2{0, 0} || changed != settings)
      text.add("settings", settings_text(changed, settings));
    settings = changed;
  }
  return text.str();
}

std::string mark_text(const Mark& mark) {
  ObjectText text;
  text.add("step", std::to_string(mark.step)).add("text", json_string(mark.text));
  if (!mark.body.empty()) text.add("body", json_string(mark.body));
  return text.str();
}

template <class Items, class Spell>
std::string lines_text(const Items& items, Spell spell, std::size_t per_line = 1) {
  if (items.empty()) return "[]";
  std::string text = "[";
  for (std::size_t i = 0; i < items.size(); ++i) {
    text.append(i > 0 ? "," : "").append(i % per_line == 0 ? "\n  " : " ").append(spell(items[i]));
  }
  return text + "\n ]";
}

}  // namespace

std::string to_json(const Expectation& expectation) { return expectation_text(expectation); }

std::string to_json(const Scene& scene) {
  std::string text =
      fmt::format("{{\n \"format\": \"{}\",\n \"version\": {}", format_name, format_version);
  const auto add = [&](std::string_view key, const std::string& value) {
    text.append(",\n \"").append(key).append("\": ").append(value);
  };
  if (!scene.description.empty()) add("description", json_string(scene.description));
  if (!scene.caveat.empty()) add("caveat", json_string(scene.caveat));
  if (!scene.user.empty()) add("user", json::dump(json::parse(scene.user)));
  if (const std::string changed = settings_text(scene.settings); changed != "{}")
    add("settings", changed);
  add("bodies", lines_text(scene.bodies, body_text));
  if (!scene.pairs.empty()) {
    add("pairs", lines_text(scene.pairs, [](const Pair& pair) { return pair_text(pair); }));
  }
  const std::vector<ScriptEntry> steered =
      scene.tracks.data ? whole_script(scene) : std::vector<ScriptEntry>();
  if (const auto& script = scene.tracks.data ? steered : scene.script; !script.empty()) {
    Settings settings = scene.settings;
    add("script",
        lines_text(script, [&](const auto& entry) { return entry_text(entry, settings); }));
  }
  if (!scene.expect.empty()) add("expect", lines_text(scene.expect, expectation_text));
  if (!scene.marks.empty()) add("marks", lines_text(scene.marks, mark_text));
  if (!scene.editor.empty()) add("editor", json::dump(json::parse(scene.editor)));
  if (!scene.state.empty()) add("state", json::dump(json::parse(scene.state)));
  if (!scene.hashes.empty()) {
    const auto spell = [](std::uint64_t hash) { return '"' + hash_text(hash) + '"'; };
    add("hashes", lines_text(scene.hashes, spell, hashes_per_line));
  }
  return text + "\n}\n";
}

}  // namespace shove::scene
