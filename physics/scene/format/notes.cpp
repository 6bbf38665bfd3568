#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include <shove/scene/notes.hpp>
#include <shove/scene/text.hpp>

#include "json/reading.hpp"

namespace shove::scene {
namespace {

/// In the order of BreakOn.
constexpr std::array<std::string_view, 5> break_words{"begin", "end", "overlap", "crush", "move"};

std::span<const json::Value> listed(const json::Value& object, std::string_view name) {
  const json::Value* list = json::find_set(object, name);
  return list ? json::as_list(*list) : std::span<const json::Value>();
}

Breakpoint read_breakpoint(const json::Value& value) {
  json::allow_fields(value, {"on", "body", "other", "limit", "enabled"});
  Breakpoint at{
      static_cast<live::BreakOn>(json::as_choice(json::require(value, "on"), break_words))};
  if (const auto* body = json::find_set(value, "body")) at.body = json::as_text(*body);
  if (const auto* other = json::find_set(value, "other")) at.other = json::as_text(*other);
  if (const auto* enabled = json::find_set(value, "enabled")) at.enabled = json::as_bool(*enabled);
  if (const auto* limit = json::find_set(value, "limit")) {
    at.limit = json::as_float(*limit);
    if (at.limit < 0) json::refuse(*limit, "0 or more");
  }
  return at;
}

std::string breakpoint_text(const Breakpoint& at) {
  ObjectText text;
  text.add("on", json_string(break_words.at(static_cast<std::size_t>(at.kind))));
  if (!at.body.empty()) text.add("body", json_string(at.body));
  if (!at.other.empty()) text.add("other", json_string(at.other));
  if (at.limit != 0) text.add("limit", json_number(at.limit));
  if (!at.enabled) text.add("enabled", "false");
  return text.str();
}

Notes read_notes(const json::Value& root) {
  json::allow_fields(root, {"groups", "locked", "hidden", "breakpoints"});
  Notes notes;
  for (const json::Value& group : listed(root, "groups")) {
    json::allow_fields(group, {"name", "bodies"});
    const std::string& name = json::as_text(json::require(group, "name"));
    if (name.empty()) throw json::Misread(group, "the name is empty");
    for (const json::Value& body : listed(group, "bodies")) {
      if (notes.group_of.emplace(json::as_text(body), name).first->second != name)
        throw json::Misread(body, excerpt(body.text) + " is in another group already");
    }
  }
  for (const json::Value& body : listed(root, "locked")) notes.locked.insert(json::as_text(body));
  for (const json::Value& body : listed(root, "hidden")) notes.hidden.insert(json::as_text(body));
  for (const json::Value& value : listed(root, "breakpoints"))
    notes.breakpoints.push_back(read_breakpoint(value));
  return notes;
}

}  // namespace

void Notes::rename(const Renames& renames) {
  const auto renamed = [&](const std::string& name) {
    const auto found = renames.find(name);
    return found != renames.end() ? found->second : name;
  };
  for (const auto& [body, group] : std::exchange(group_of, {})) group_of[renamed(body)] = group;
  for (std::set<std::string>* marked : {&locked, &hidden}) {
    for (const std::string& body : std::exchange(*marked, {})) marked->insert(renamed(body));
  }
  for (Breakpoint& at : breakpoints) {
    at.body = renamed(at.body);
    at.other = renamed(at.other);
  }
}

void Notes::keep_only(const std::unordered_set<std::string>& bodies) {
  const auto gone = [&](const std::string& name) { return !bodies.contains(name); };
  std::erase_if(group_of, [&](const auto& member) { return gone(member.first); });
  std::erase_if(locked, gone);
  std::erase_if(hidden, gone);
}

std::string Notes::unused_group(const std::string& stem) const {
  std::unordered_set<std::string> taken;
  for (const auto& member : group_of) taken.insert(member.second);
  int number = 1;
  while (taken.contains(stem + std::to_string(number))) ++number;
  return stem + std::to_string(number);
}

Notes parse_notes(const std::string& text, std::string_view source) {
  if (text.empty()) return {};
  const json::Value root = json::parse(text);
  try {
    return read_notes(root);
  } catch (const json::Misread& fault) {
    const std::string place = json::path_to(root, *fault.value);
    throw Error(std::string(source) + ": editor" + (place.empty() ? "" : ".") + place + ": " +
                fault.what());
  }
}

std::string to_text(const Notes& notes) {
  const auto name_text = [](const std::string& name) { return json_string(name); };
  std::map<std::string, std::vector<std::string>> groups;
  for (const auto& [body, group] : notes.group_of) groups[group].push_back(body);
  ObjectText text;
  const auto add = [&](std::string_view key, const auto& items, auto spell) {
    if (!items.empty()) text.add(key, list_text(items, spell));
  };
  add("groups", groups, [&](const auto& group) {
    return ObjectText()
        .add("name", name_text(group.first))
        .add("bodies", list_text(group.second, name_text))
        .str();
  });
  add("locked", notes.locked, name_text);
  add("hidden", notes.hidden, name_text);
  add("breakpoints", notes.breakpoints, breakpoint_text);
  return text.empty() ? "" : text.str();
}

}  // namespace shove::scene
