#include "debug/inputs.hpp"

#include <algorithm>
#include <array>

#include <shove/scene/edit.hpp>
#include <shove/scene/tracks.hpp>

#include "debug/script_text.hpp"

namespace shove::editor {

/// What a step's script has set in either run.
struct Inputs::Scripted {
  bool everything = false;
  bool any = false;
  bool velocities = false;
  std::map<std::string, std::set<std::string>> fields;  ///< By body. An empty name is any field.

  void apply(scene::Runner& runner) {
    velocities |= count_steering(runner.scene(), runner.step_index()) > 0;
    while (const scene::ScriptEntry* entry = runner.apply_next_entry()) {
      any = true;
      if (const auto* set = std::get_if<scene::SetBody>(&entry->action)) {
        fields[set->values.name].insert(set->fields.begin(), set->fields.end());
      } else if (const std::string* name = scene::subject(entry->action)) {
        fields[*name].insert("");
      }
    }
  }

  [[nodiscard]] bool holds(const std::string& body, const std::string& field) const {
    if (everything || (velocities && field == "velocity")) return true;
    const auto found = fields.find(body);
    return found != fields.end() && (found->second.contains(field) || found->second.contains(""));
  }
};

std::string lone_text(const std::string& name, bool in_first) {
  return name + (in_first ? " is only in the first run" : " is only in the second run");
}

void Inputs::compare_all(const scene::Runner& a, const scene::Runner& b) {
  compare(a, b, {.everything = true, .any = true});
}

void Inputs::step(scene::Runner& a, scene::Runner& b, bool apart) {
  Scripted scripted;
  scripted.apply(a);
  scripted.apply(b);
  if (scripted.any || scripted.velocities) compare(a, b, scripted);
  for (scene::Runner* runner : {&a, &b}) {
    if (found_.empty()) {
      runner->step();
    } else {
      runner->step(trace_);
      influence_.add_step(*runner, trace_, apart);
    }
  }
  influence_.spread(sources());
}

std::vector<Difference> Inputs::reaching(const std::string& body) const {
  Influence::Causes causes = influence_.reaching(body);
  Influence::Sources own = sources();
  causes.merge(own[body]);
  causes.insert(settings_.begin(), settings_.end());
  std::vector<Difference> inputs;
  for (const std::size_t cause : causes) {
    if (found_[cause].text != lone_text(body, true) && found_[cause].text != lone_text(body, false))
      inputs.push_back(found_[cause]);
  }
  return inputs;
}

void Inputs::compare(const scene::Runner& a, const scene::Runner& b, const Scripted& scripted) {
  compare_settings(a, b);
  compare_rules(a, b);
  if (scripted.everything || scripted.velocities) {
    for (const BodyId id : a.world().bodies()) compare_body(a, b, a.name(id), scripted);
    for (const BodyId id : b.world().bodies()) {
      if (!a.find(b.name(id))) compare_body(a, b, b.name(id), scripted);
    }
  }
  for (const auto& entry : scripted.fields) compare_body(a, b, entry.first, scripted);
}

void Inputs::compare_settings(const scene::Runner& a, const scene::Runner& b) {
  const Settings& own = a.world().settings();
  Settings other = b.world().settings();
  note({scene::bounds_name, ""}, std::exchange(other.bounds, own.bounds) != own.bounds,
       a.step_index(), "the bounds");
  other.threads = own.threads;
  other.simd = own.simd;
  other.broad_phase = own.broad_phase;
  note({}, own != other, a.step_index(),
       own.solver != other.solver ? "the solver" : "the settings");
}

void Inputs::compare_rules(const scene::Runner& a, const scene::Runner& b) {
  std::map<Subject, std::array<PairRule, 2>> rules;
  for (const auto& entry : standing_) {
    if (!entry.first.second.empty()) rules[entry.first];
  }
  for (const scene::Runner* runner : {&a, &b}) {
    for (const scene::Pair& pair : runner->pairs())
      rules[std::minmax(pair.a, pair.b)][runner == &a ? 0 : 1] =
          pair.a < pair.b ? pair.rule : pair.rule.reversed();
  }
  for (const auto& [names, both] : rules)
    note(names, both[0] != both[1], a.step_index(),
         "the rule between " + names.first + " and " + names.second);
}

void Inputs::compare_body(const scene::Runner& a, const scene::Runner& b, const std::string& name,
                          const Scripted& scripted) {
  const bool in_a = a.world().contains(a.find(name));
  const bool in_b = b.world().contains(b.find(name));
  if (!in_a || !in_b) return note({name, ""}, in_a != in_b, a.step_index(), lone_text(name, in_a));
  const scene::Body mine = a.body(a.find(name));
  const scene::Body theirs = b.body(b.find(name));
  scene::SetBody own = scene::difference(theirs, mine);
  // What the runs have made differ, such as a position, is no input. Nor are a body's looks.
  const auto known = standing_.find({name, ""});
  std::erase_if(own.fields, [&](const std::string& field) {
    const bool stands =
        known != standing_.end() && std::ranges::count(known->second.fields, field) > 0;
    return field == "label" || field == "color" || field == "user" ||
           !(stands || scripted.holds(name, field));
  });
  const std::string text =
      own.fields.empty() ? ""
                         : summary(own) + " against" +
                               summary(scene::SetBody{theirs, own.fields}).substr(name.size() + 1);
  note_fields({name, ""}, own.fields, a.step_index(), text);
}

void Inputs::note_fields(const Subject& subject, std::vector<std::string> fields, int step,
                         const std::string& text) {
  if (fields.empty()) {
    standing_.erase(subject);
    return;
  }
  Standing& standing = standing_[subject];
  if (standing.fields == fields) return;
  standing = {found_.size(), std::move(fields)};
  if (subject == Subject{}) settings_.insert(found_.size());
  found_.push_back({step, subject.second.empty() ? subject.first : "", text});
}

void Inputs::note(const Subject& subject, bool differs, int step, const std::string& text) {
  note_fields(subject, std::vector<std::string>(differs ? 1 : 0, text), step, text);
}

Influence::Sources Inputs::sources() const {
  Influence::Sources sources;
  for (const auto& [subject, standing] : standing_) {
    sources[subject.first].insert(standing.cause);
    if (!subject.second.empty()) sources[subject.second].insert(standing.cause);
  }
  return sources;
}

}  // namespace shove::editor
