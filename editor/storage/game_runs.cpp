#include "storage/game_runs.hpp"

#include <algorithm>
#include <chrono>

#include <shove/scene/tracks.hpp>

#include "platform/host.hpp"

namespace shove::editor {
namespace {

/// After writing a copy, a run rests for so many times as long.
constexpr double rest_after_copy = 10;

std::pair<std::size_t, std::uint64_t> progress_of(const scene::Scene& run) {
  return {run.hashes.size(), run.hashes.empty() ? 0 : run.hashes.back()};
}

}  // namespace

bool GameRuns::Run::is_unsaved() const {
  return wanted && scene->hashes.size() > 1 && saved != progress_of(*scene);
}

void GameRuns::Run::drop_copy() {
  writing = {};
  if (copy) copy->forget();
  copied = Progress{};
}

double GameRuns::Run::finish_writing() {
  const Progress written = std::exchange(copied, {});
  const double seconds = writing.get();
  copied = written;
  return seconds;
}

void GameRuns::add(ScenePtr run, bool has_file) {
  if (runs_.size() == most) {
    // The latest stays, as the one to go back to.
    auto leaving = std::prev(runs_.end());
    for (auto old = std::next(runs_.begin()); old != runs_.end(); ++old) {
      if (!old->is_unsaved()) leaving = old;
    }
    leaving->drop_copy();
    runs_.erase(leaving);
  }
  Run& added = runs_.emplace_front();
  added.scene = std::move(run);
  added.wanted = !has_file;
}

ScenePtr GameRuns::latest() const { return runs_.empty() ? nullptr : runs_.front().scene; }

ScenePtr GameRuns::before(const ScenePtr& run) const {
  if (runs_.size() < 2) return nullptr;
  const auto last = std::prev(runs_.end());
  const auto found = std::ranges::find(runs_.begin(), last, run, &Run::scene);
  return std::next(found != last ? found : runs_.begin())->scene;
}

std::vector<ScenePtr> GameRuns::unsaved() const {
  std::vector<ScenePtr> scenes;
  for (const Run& run : runs_) {
    if (run.is_unsaved()) scenes.push_back(run.scene);
  }
  return scenes;
}

void GameRuns::note_saved(const scene::Scene& scene) {
  for (Run& run : runs_) {
    if (run.scene->hashes == scene.hashes) run.saved = progress_of(scene);
  }
}

void GameRuns::discard() {
  for (Run& run : runs_) {
    run.wanted = false;
    run.drop_copy();
  }
}

void GameRuns::update_copies(double now) {
  if (platform::in_browser) return;  // It would hold up the game, whose thread it shares.
  for (Run& run : runs_) {
    if (run.writing.valid()) {
      if (run.writing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) continue;
      run.due = now + rest_after_copy * run.finish_writing();
    }
    if (now >= run.due) update_copy(run);
  }
}

void GameRuns::finish_copies() {
  for (Run& run : runs_) {
    // A write that is under way may be out of date, or may fail.
    if (run.writing.valid()) run.copied = Progress{};
    run.writing = {};
    update_copy(run);
    if (run.writing.valid()) run.finish_writing();
  }
}

void GameRuns::update_copy(Run& run) {
  if (!run.is_unsaved()) return run.drop_copy();
  if (!keeps_copies() || run.copied == progress_of(*run.scene)) return;
  if (!run.copy) run.copy.emplace(root_);
  scene::Scene frozen = *run.scene;
  unshare_tracks(frozen);
  run.copied = progress_of(frozen);
  constexpr auto launch = platform::in_browser ? std::launch::deferred : std::launch::async;
  run.writing = std::async(launch, [&copy = *run.copy, frozen = std::move(frozen)] {
    const auto start = std::chrono::steady_clock::now();
    copy.keep_run(frozen);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  });
}

}  // namespace shove::editor
