#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "debug/comparison.hpp"
#include "debug/influence.hpp"

namespace shove::editor {

/// Says that only one of two runs has the body.
[[nodiscard]] std::string lone_text(const std::string& name, bool in_first);

/// Steps two runs side by side, and keeps the inputs in which they differ: settings, pair rules,
/// and the fields of bodies as they start or as a script sets them.
class Inputs {
 public:
  /// Where the comparison starts.
  void compare_all(const scene::Runner& a, const scene::Runner& b);
  /// `apart` says that their poses differ already.
  void step(scene::Runner& a, scene::Runner& b, bool apart);
  /// Those that can have reached the body so far, in order of step.
  [[nodiscard]] std::vector<Difference> reaching(const std::string& body) const;

 private:
  /// One body and an empty name, two bodies for their rule, or two empty names for the settings.
  using Subject = std::pair<std::string, std::string>;
  struct Scripted;

  /// A difference that lasts at present.
  struct Standing {
    std::size_t cause = 0;  ///< Into `found_`.
    std::vector<std::string> fields;
  };

  void compare(const scene::Runner& a, const scene::Runner& b, const Scripted& scripted);
  void compare_settings(const scene::Runner& a, const scene::Runner& b);
  void compare_rules(const scene::Runner& a, const scene::Runner& b);
  void compare_body(const scene::Runner& a, const scene::Runner& b, const std::string& name,
                    const Scripted& scripted);
  /// No fields end the difference. It counts as the same one while its fields stay the same.
  void note_fields(const Subject& subject, std::vector<std::string> fields, int step,
                   const std::string& text);
  void note(const Subject& subject, bool differs, int step, const std::string& text);
  [[nodiscard]] Influence::Sources sources() const;

  std::vector<Difference> found_;
  std::map<Subject, Standing> standing_;
  Influence::Causes settings_;  ///< They reach every body.
  Influence influence_;
  Trace trace_;
};

}  // namespace shove::editor
