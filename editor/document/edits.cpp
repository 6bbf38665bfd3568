#include "document/edits.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <shove/error.hpp>
#include <shove/scene/edit.hpp>
#include <shove/scene/tracks.hpp>

namespace shove::editor {
namespace {

using scene::Scene;
using scene::ScriptEntry;
using Names = std::unordered_set<std::string>;

/// Null for an entry that concerns no body. Constness follows the argument.
template <typename Entry>
auto* subject(Entry& entry) {
  decltype(&std::get_if<scene::RemoveBody>(&entry.action)->name) name = nullptr;
  if (auto* set = std::get_if<scene::SetBody>(&entry.action)) name = &set->values.name;
  if (auto* add = std::get_if<scene::AddBody>(&entry.action)) name = &add->body.name;
  if (auto* remove = std::get_if<scene::RemoveBody>(&entry.action)) name = &remove->name;
  return name;
}

void drop_expectations(Scene& scene, const Names& names, int from_step) {
  std::vector<scene::Expectation> kept;
  for (scene::Expectation& expectation : scene.expect) {
    bool needs_one = false;
    for (const std::string* name : scene::subject_fields(expectation))
      needs_one |= names.contains(*name);
    if (!needs_one || expectation.step < from_step) kept.push_back(std::move(expectation));
  }
  scene.expect = std::move(kept);
}

std::span<ScriptEntry> entries_at(Scene& scene, int step) {
  const auto found = script_at(scene, step);
  return std::span(scene.script).subspan(found.data() - scene.script.data(), found.size());
}

void append(Scene& scene, int step, scene::Action action) {
  const auto found = script_at(scene, step);
  const auto end = found.data() + found.size() - scene.script.data();
  scene.script.insert(scene.script.begin() + end, {step, std::move(action)});
}

void merge(const scene::SetBody& change, scene::SetBody& into) {
  scene::apply(change, into.values);
  for (const std::string& field : change.fields) {
    if (std::find(into.fields.begin(), into.fields.end(), field) == into.fields.end()) {
      into.fields.push_back(field);
    }
  }
}

void rename_one(std::string& name, const scene::Renames& renames) {
  if (const auto found = renames.find(name); found != renames.end()) name = found->second;
}

/// The names of other bodies that it holds.
void rename_references(scene::Body& body, const scene::Renames& renames) {
  rename_one(body.attached_to, renames);
  if (scene::quarry_of(body)) rename_one(std::get<std::string>(body.chase->to), renames);
}

/// Adds bodies under names that are free.
class Copier {
 public:
  Copier(Scene& scene, int step) : scene_(scene), step_(step), taken_(all_names(scene)) {}

  void add(std::vector<scene::Body> bodies, std::span<const scene::Pair> pairs = {}) {
    scene::Renames copy_of;
    for (scene::Body& body : bodies) {
      std::string& copy = copy_of[body.name];
      const std::string stem = body.name.substr(0, body.name.find_last_not_of("0123456789") + 1);
      while (!taken_.insert(body.name).second)
        body.name = stem + std::to_string(++last_numbers_[stem]);
      names.push_back(copy = body.name);
    }
    std::ranges::stable_partition(bodies, [](const scene::Body& body) { return !body.def.attach; });
    for (scene::Body& body : bodies) {
      rename_references(body, copy_of);
      add_body(scene_, step_, std::move(body));
    }
    for (const scene::Pair& pair : pairs) {
      const scene::Pair copy{copy_of.at(pair.a), copy_of.at(pair.b), pair.rule};
      if (is_authored_start(scene_, step_)) {
        scene_.pairs.push_back(copy);
      } else {
        append(scene_, step_, scene::SetPair{copy});
      }
    }
  }

  std::vector<std::string> names;

 private:
  Scene& scene_;
  int step_;
  Names taken_;
  std::unordered_map<std::string, int> last_numbers_;
};

}  // namespace

Names all_names(const Scene& scene) {
  Names names(tracked_names(scene).begin(), tracked_names(scene).end());
  names.insert(scene::bounds_name);
  for (const scene::Body& body : scene.bodies) names.insert(body.name);
  for (const ScriptEntry& entry : scene.script) {
    if (const std::string* name = subject(entry)) names.insert(*name);
  }
  return names;
}

bool is_authored_start(const Scene& scene, int step) { return step == 0 && scene.state.empty(); }

std::span<const ScriptEntry> script_at(const Scene& scene, int step) {
  const auto first = std::partition_point(scene.script.begin(), scene.script.end(),
                                          [&](const ScriptEntry& e) { return e.step < step; });
  const auto last = std::partition_point(first, scene.script.end(),
                                         [&](const ScriptEntry& e) { return e.step == step; });
  return {first, last};
}

std::vector<std::string> bodies_of(const ScriptEntry& entry) {
  if (const auto* set = std::get_if<scene::SetPair>(&entry.action))
    return {set->pair.a, set->pair.b};
  const std::string* name = subject(entry);
  return name ? std::vector{*name} : std::vector<std::string>{};
}

void change_bodies(Scene& scene, int step, const std::vector<scene::SetBody>& changes) {
  std::unordered_map<std::string_view, const scene::SetBody*> left;
  for (const scene::SetBody& change : changes) {
    if (!change.fields.empty()) left[change.values.name] = &change;
  }
  // A body's last entry of this step has the last word, so the change goes into it.
  const auto entries = entries_at(scene, step);
  for (std::size_t index = entries.size(); index-- > 0;) {
    ScriptEntry& entry = entries[index];
    const std::string* name = subject(entry);
    const auto found = name ? left.find(*name) : left.end();
    if (found == left.end()) continue;
    if (auto* set = std::get_if<scene::SetBody>(&entry.action)) merge(*found->second, *set);
    if (auto* add = std::get_if<scene::AddBody>(&entry.action)) apply(*found->second, add->body);
    left.erase(found);
  }
  if (is_authored_start(scene, step)) {
    for (scene::Body& body : scene.bodies) {
      if (const auto found = left.find(body.name); found != left.end()) apply(*found->second, body);
    }
    return;
  }
  for (const scene::SetBody& change : changes) {
    if (left.contains(change.values.name)) append(scene, step, change);
  }
}

void script_change(Scene& scene, int step, const scene::SetBody& change) {
  for (const ScriptEntry& entry : script_at(scene, step)) {
    const std::string* name = subject(entry);
    if (!name || *name != change.values.name) continue;
    change_bodies(scene, step, {change});
    return;
  }
  append(scene, step, change);
}

void add_body(Scene& scene, int step, scene::Body body) {
  if (is_authored_start(scene, step)) {
    scene.bodies.push_back(std::move(body));
  } else {
    append(scene, step, scene::AddBody{std::move(body)});
  }
}

std::vector<std::string> add_copies(Scene& scene, int step, std::vector<scene::Body> bodies) {
  Copier copier(scene, step);
  copier.add(std::move(bodies));
  return std::move(copier.names);
}

std::vector<std::string> add_copies(Scene& scene, int step, const Scene& part,
                                    std::span<const RigidMove> moves) {
  Copier copier(scene, step);
  for (const RigidMove& move : moves) {
    std::vector<scene::Body> bodies = part.bodies;
    for (scene::Body& body : bodies) body.def = moved(body.def, move);
    copier.add(std::move(bodies), part.pairs);
  }
  return std::move(copier.names);
}

void remove_bodies(Scene& scene, int step, const std::vector<std::string>& names) {
  const Names doomed(names.begin(), names.end());
  const bool authored = is_authored_start(scene, step);
  const auto gone = [&](const std::string& name) { return doomed.contains(name); };
  for (ScriptEntry& entry : std::exchange(scene.script, {})) {
    if ((!authored && entry.step <= step) || scene::survives_without(entry.action, gone))
      scene.script.push_back(std::move(entry));
  }
  drop_expectations(scene, doomed, authored ? 0 : step + 1);
  if (authored) {
    std::erase_if(scene.pairs, [&](const scene::Pair& pair) {
      return doomed.contains(pair.a) || doomed.contains(pair.b);
    });
    std::erase_if(scene.bodies,
                  [&](const scene::Body& body) { return doomed.contains(body.name); });
    for (scene::Body& body : scene.bodies) scene::detach_from(body, gone);
  } else {
    for (const std::string& name : names) append(scene, step, scene::RemoveBody{name});
  }
  scene::drop_lost_chases(scene);
}

void rename_bodies(Scene& scene, const scene::Renames& renames) {
  Names taken = all_names(scene);
  for (const auto& change : renames) taken.erase(change.first);
  for (const auto& [from, to] : renames) {
    if (to.empty()) throw Error("name: it cannot be empty");
    if (!taken.insert(to).second) throw Error("name: \"" + to + "\" is taken");
  }
  const auto rename = [&](std::string& name) { rename_one(name, renames); };
  const auto rename_in = [&](scene::Pair& pair) {
    rename(pair.a);
    rename(pair.b);
  };
  for (scene::Body& body : scene.bodies) {
    if (renames.contains(body.name)) scene.state.clear();
    rename(body.name);
    rename_references(body, renames);
  }
  rename_in_tracks(scene, rename);
  for (scene::Mark& mark : scene.marks) rename(mark.body);
  for (scene::Pair& pair : scene.pairs) rename_in(pair);
  for (ScriptEntry& entry : scene.script) {
    if (std::string* name = subject(entry)) rename(*name);
    if (scene::Body* body = scene::values_of(entry.action)) rename_references(*body, renames);
    if (auto* set = std::get_if<scene::SetPair>(&entry.action)) rename_in(set->pair);
    if (auto* query = std::get_if<scene::Query>(&entry.action)) rename(query->filter.ignore);
  }
  for (scene::Expectation& expectation : scene.expect) {
    for (std::string* name : scene::subject_fields(expectation)) rename(*name);
  }
}

void set_pair(Scene& scene, int step, const scene::Pair& pair) {
  const auto same = [&](const scene::Pair& other) {
    return std::minmax(other.a, other.b) == std::minmax(pair.a, pair.b);
  };
  std::erase_if(scene.script, [&](const ScriptEntry& entry) {
    const auto* set = std::get_if<scene::SetPair>(&entry.action);
    return set && entry.step == step && same(set->pair);
  });
  const auto authored = std::count_if(
      scene.bodies.begin(), scene.bodies.end(),
      [&](const scene::Body& body) { return body.name == pair.a || body.name == pair.b; });
  if (!is_authored_start(scene, step) || authored < 2) {
    append(scene, step, scene::SetPair{pair});
    return;
  }
  std::erase_if(scene.pairs, same);
  if (pair.rule != PairRule{}) scene.pairs.push_back(pair);
}

void replace_settings(Scene& scene, int step, const Settings& settings) {
  Settings* in_force = &scene.settings;
  for (ScriptEntry& entry : scene.script) {
    auto* set = std::get_if<scene::SetSettings>(&entry.action);
    if (set && entry.step <= step) in_force = &set->settings;
  }
  *in_force = settings;
}

void script_settings(Scene& scene, int step, const Settings& settings) {
  bool scripted = false;
  for (const ScriptEntry& entry : script_at(scene, step)) {
    scripted |= std::holds_alternative<scene::SetSettings>(entry.action);
  }
  if (scripted || step == 0) {
    replace_settings(scene, step, settings);
  } else {
    append(scene, step, scene::SetSettings{settings});
  }
}

void cut_script_after(Scene& scene, int step) {
  cut_steering_after(scene, step);
  const scene::Tracks tracks = std::exchange(scene.tracks, {});
  Names lost = all_names(scene);
  std::erase_if(scene.script, [&](const ScriptEntry& entry) { return entry.step > step; });
  for (const std::string& name : all_names(scene)) lost.erase(name);
  drop_expectations(scene, lost, 0);
  scene::drop_lost_chases(scene);
  scene.tracks = tracks;
}

void move_script(Scene& scene, std::size_t first, std::size_t count, int step) {
  const auto span = std::span(scene.script).subspan(first, count);
  if (span.empty() || span.front().step == step) return;
  std::vector<ScriptEntry> moved(span.begin(), span.end());
  const auto from = scene.script.begin() + static_cast<std::ptrdiff_t>(first);
  scene.script.erase(from, from + static_cast<std::ptrdiff_t>(count));
  for (ScriptEntry& entry : moved) append(scene, step, std::move(entry.action));
}

std::string unused_name(const Scene& scene, const std::string& stem) {
  const Names taken = all_names(scene);
  int number = 1;
  while (taken.contains(stem + std::to_string(number))) ++number;
  return stem + std::to_string(number);
}

}  // namespace shove::editor
