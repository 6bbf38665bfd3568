#include "ui/review.hpp"

#include <algorithm>
#include <filesystem>

#include <shove/error.hpp>

#include "debug/text.hpp"
#include "platform/host.hpp"

namespace shove::editor {
namespace {

/// In a larger scene, the view closes in on the failing bodies.
constexpr std::size_t most_bodies_in_review = 50;

void hand_over(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) platform::hand_over(path);
}

const SuiteEntry* entry_in(const SuiteCase& test, std::optional<std::size_t> index) {
  const auto found = std::ranges::find(test.entries, index, &SuiteEntry::index);
  return found != test.entries.end() ? &*found
         : test.entries.empty()      ? nullptr
                                     : &test.entries.front();
}

}  // namespace

const SuiteCase* Review::file() const {
  const auto found = std::ranges::find(suite_.cases(), bench_.document().path(), &SuiteCase::path);
  return found != suite_.cases().end() && found->state == SuiteCase::State::failed ? &*found
                                                                                   : nullptr;
}

const SuiteEntry* Review::entry() const { return file() ? entry_in(*file(), index_) : nullptr; }

void Review::show(const Acceptance& place) {
  const auto test = std::ranges::find(suite_.cases(), place.path, &SuiteCase::path);
  if (test == suite_.cases().end()) return;
  const SuiteEntry* shown = entry_in(*test, place.index);
  const int step = shown ? shown->verdict.step : test->step;
  const std::vector<std::string> bodies = shown ? shown->verdict.bodies : test->bodies;
  index_ = place.index;
  panes_.show("show-suite");
  if (bench_.document().path() == place.path) {
    bench_.go_to(step, bodies);
  } else {
    files_.open_file(place.path, step, bodies);
  }
  const bool large = bench_.scene().bodies.size() > most_bodies_in_review;
  scenery_.framing = large ? Framing::selection : Framing::all;
}

std::vector<Acceptance> Review::places() const {
  std::vector<Acceptance> all;
  for (const SuiteCase* test : suite_.failing()) {
    if (test->entries.empty()) all.push_back({test->path});
    for (const SuiteEntry& failure : test->entries) all.push_back({test->path, failure.index});
  }
  return all;
}

std::optional<Acceptance> Review::neighbour(int direction, bool in_other_file) const {
  std::vector<Acceptance> all = places();
  if (direction < 0) std::ranges::reverse(all);
  auto next = all.begin();
  if (const SuiteCase* open = file()) {
    const SuiteEntry* shown = entry();
    next = 1 + std::ranges::find_if(all, [&](const Acceptance& place) {
             return place.path == open->path && (!shown || place.index == shown->index);
           });
    while (in_other_file && next != all.end() && next->path == open->path) ++next;
  }
  return next == all.end() ? std::nullopt : std::optional(*next);
}

void Review::move(int direction) {
  if (const auto next = neighbour(direction, false)) return show(*next);
  actions_.notice = direction > 0 ? "That is the last failure." : "That is the first failure.";
}

void Review::skip_file() {
  if (const auto next = neighbour(1, true)) return show(*next);
  actions_.notice = "That is the last file that fails.";
}

void Review::accept_entry() { accept({{file()->path, entry()->index}}, neighbour(1, false)); }

void Review::accept_file() { accept({{file()->path}}, neighbour(1, true)); }

void Review::accept_ticked() {
  accept(ticked_files(), std::nullopt);
  ticked.clear();
}

std::vector<Acceptance> Review::ticked_files() const {
  std::vector<Acceptance> files;
  for (const SuiteCase& test : suite_.cases()) {
    if (test.state == SuiteCase::State::failed && ticked.contains(test.path))
      files.push_back({test.path});
  }
  return files;
}

void Review::accept(const std::vector<Acceptance>& acceptances,
                    const std::optional<Acceptance>& next) {
  for (const Acceptance& acceptance : acceptances) refuse_unsaved(acceptance.path);
  const std::size_t count = suite_.accept(acceptances);
  const bool some_stay = std::ranges::any_of(suite_.failing(), [&](const SuiteCase* test) {
    return std::ranges::any_of(acceptances, [&](const Acceptance& whole) {
      return !whole.index && whole.path == test->path;
    });
  });
  if (count > 0) hand_over(suite_.last_accepted());
  reload_if_changed();
  if (next && count > 0) show(*next);
  actions_.notice = count == 0 ? "Nothing was accepted."
                               : "Accepted " + counted(count, "entry", "entries") + " in " +
                                     counted(suite_.last_accepted().size(), "file", "files") +
                                     ". Ctrl+Backspace takes that back.";
  if (some_stay) actions_.notice += " Limits, hashes and bodies that are gone still fail.";
}

void Review::take_back() {
  const std::vector<std::string> paths = suite_.last_accepted();
  for (const std::string& path : paths) refuse_unsaved(path);
  suite_.take_back();
  hand_over(paths);
  reload_if_changed();
  show({paths.front()});
  actions_.notice = "Put " + counted(paths.size(), "file", "files") + " back.";
}

void Review::refuse_unsaved(const std::string& path) const {
  std::error_code ignored;
  if (bench_.document().modified() &&
      std::filesystem::equivalent(path, bench_.document().path(), ignored))
    throw Error(file_name(bench_.document()) +
                " has edits that are not saved. Save or undo them first.");
}

void Review::reload_if_changed() {
  if (!bench_.document().modified() && bench_.document().changed_on_disk()) bench_.reload();
}

}  // namespace shove::editor
