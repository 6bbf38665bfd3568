#include "play/remainder.hpp"

#include <algorithm>
#include <unordered_set>

#include <shove/scene/edit.hpp>

#include "format/names.hpp"
#include "format/tracks.hpp"
#include "play/event_tally.hpp"

namespace shove::scene {
namespace {

/// A runner keeps no history, which keeps checkpoints small, so its past is played again.
EventTally past_events(const Runner& runner, const std::vector<Expectation>& expectations) {
  EventTally tally(expectations);
  if (tally.empty()) return tally;
  for (Runner past(runner.scene()); past.step_index() < runner.step_index();) {
    past.step();
    tally.add(past);
  }
  return tally;
}

std::unordered_set<std::string> names_in(const Scene& scene) {
  std::unordered_set<std::string> names;
  if (scene.settings.bounds) names.insert(bounds_name);
  for (const Body& body : scene.bodies) names.insert(body.name);
  for (const ScriptEntry& entry : scene.script) {
    if (const std::string* name = subject(entry.action)) {
      names.insert(*name);
    } else if (const auto* set = std::get_if<SetSettings>(&entry.action);
               set != nullptr && set->settings.bounds) {
      names.insert(bounds_name);
    }
  }
  return names;
}

/// `first` is the first step whose state the captured scene still shows.
void add_expectations(const Runner& runner, int first, Scene& captured) {
  const int now = runner.step_index();
  const std::unordered_set<std::string> names = names_in(captured);
  std::vector<Expectation> remaining = runner.scene().expect;
  std::erase_if(remaining, [&](const Expectation& expectation) {
    const std::vector<std::string> named = subjects(expectation);
    return expectation.step < first ||
           !std::all_of(
               named.begin(), named.end(), [&](const auto& name) { return names.contains(name); });
  });
  const EventTally past = past_events(runner, remaining);
  for (Expectation& expectation : remaining) {
    const int from = std::max(first_step(expectation), first);
    expectation.step -= now;
    set_first_step(expectation, from - now);
    if (auto* event = std::get_if<ExpectEvent>(&expectation.check)) {
      event->count -= past.count(*event);
      if (event->count < 0) continue;
    }
    captured.expect.push_back(expectation);
  }
}

/// Without what would be skipped because its body has broken.
void add_script(const Runner& runner, std::size_t next_entry, Scene& captured) {
  std::unordered_set<std::string> added;
  const auto broken = [&](const std::string& name) {
    return runner.has_broken(name) && !added.contains(name);
  };
  for (ScriptEntry entry : std::span(runner.scene().script).subspan(next_entry)) {
    if (const auto* add = std::get_if<AddBody>(&entry.action)) added.insert(add->body.name);
    entry.step -= runner.step_index();
    if (survives_without(entry.action, broken)) captured.script.push_back(std::move(entry));
  }
}

/// Keeps those from step `first` on, counted from `now`.
template <class Item>
void count_from(int now, int first, std::vector<Item>& items) {
  std::erase_if(items, [&](const Item& item) { return item.step < first; });
  for (Item& item : items) item.step -= now;
}

}  // namespace

void add_remainder(const Runner& runner, std::size_t next_entry, bool steered, Scene& captured) {
  const Scene& scene = runner.scene();
  const int now = runner.step_index();
  add_script(runner, next_entry, captured);
  drop_lost_chases(captured);
  count_from(now, now, captured.marks = scene.marks);
  captured.tracks = scene.tracks;
  edit_tracks(captured, [&](Tracks::Data& tracks) {
    count_from(now, steered ? now + 1 : now, tracks.steering);
    count_from(now, now + 1, tracks.keyframes);
    if (runner.divergence()) tracks.keyframes.clear();
  });
  const bool changed_since_step =
      (steered && !batches_at(tracks_of(scene).steering, now).empty()) ||
      std::ranges::any_of(std::span(scene.script).first(next_entry), [&](const ScriptEntry& entry) {
        return entry.step == now && !std::holds_alternative<Query>(entry.action);
      });
  add_expectations(runner, changed_since_step ? now + 1 : now, captured);
  if (!runner.divergence() && now < std::ssize(scene.hashes)) {
    captured.hashes.assign(scene.hashes.begin() + now, scene.hashes.end());
    captured.hashes.front() = runner.world().hash();
  }
}

}  // namespace shove::scene
