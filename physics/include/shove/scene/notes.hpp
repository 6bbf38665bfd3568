#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <shove/scene/live.hpp>

/// @file
/// The editor's part of a scene file: groups, locks and breakpoints.

namespace shove::scene {

/// From old names to new ones.
using Renames = std::unordered_map<std::string, std::string>;

/// A breakpoint that knows its bodies by name.
struct Breakpoint {
  live::BreakOn kind = live::BreakOn::begin;
  std::string body;   ///< Empty: any. In a crush, the victim.
  std::string other;  ///< Empty: any. Not used by `move`.
  float limit = 0;    ///< The depth or distance to exceed.
  bool enabled = true;

  bool operator==(const Breakpoint&) const = default;
};

/// What the editor keeps in Scene::editor. No run depends on it.
struct Notes {
  std::map<std::string, std::string> group_of;  ///< By body.
  std::set<std::string> locked;                 ///< They refuse edits.
  std::set<std::string> hidden;                 ///< They are not drawn, but still collide.
  std::vector<Breakpoint> breakpoints;

  /// Follows bodies to their new names.
  void rename(const Renames& renames);
  /// Forgets the group and the marks of any other body.
  void keep_only(const std::unordered_set<std::string>& bodies);
  /// `stem` and the lowest number that no group has with it.
  [[nodiscard]] std::string unused_group(const std::string& stem) const;

  bool operator==(const Notes&) const = default;
};

/// Throws Error, naming the source and the field.
[[nodiscard]] Notes parse_notes(const std::string& text, std::string_view source = "the scene");
/// As a scene that is read back has it. Empty if there is nothing to keep.
[[nodiscard]] std::string to_text(const Notes& notes);

}  // namespace shove::scene
