#include "update.hpp"

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/runner.hpp>

#include "format/tracks.hpp"
#include "tape/tape_file.hpp"
#include "terminal.hpp"

namespace shove::cli {
namespace {

void record_hashes_again(scene::Scene& scene) {
  edit_tracks(scene, [](scene::Tracks::Data& tracks) { tracks.keyframes.clear(); });
  scene::Runner runner(scene);
  if (!runner.warning().empty()) scene.state.clear();
  for (std::size_t step = 0; step < scene.hashes.size() && !interrupted(); ++step) {
    if (step > 0) runner.step();
    scene.hashes[step] = runner.world().hash();
  }
}

/// A saved scene has no comments, and an updated one no keyframes nor other parts, so a file that
/// may have them is kept beside it.
std::string keep_original(const std::string& path) {
  const bool compact = scene::tape::is_compact_file(path);
  if (!compact && !scene::has_comments(scene::read_file(path))) return {};
  std::string copy = path + ".orig";
  for (int n = 2; std::filesystem::exists(copy); ++n) copy = fmt::format("{}.orig{}", path, n);
  if (std::error_code failure; !std::filesystem::copy_file(path, copy, failure))
    throw Error(fmt::format("{}: cannot write: {}", copy, failure.message()));
  return fmt::format("  the old file{} is kept as {}\n", compact ? "" : ", with its comments,",
                     copy);
}

}  // namespace

bool update(const std::string& path, scene::Scene& scene, const scene::Report& report) {
  std::string changes;
  for (std::size_t i = 0; i < report.verdicts.size(); ++i) {
    const scene::Verdict& verdict = report.verdicts[i];
    if (verdict.passed || !verdict.observed) continue;
    changes +=
        fmt::format("  - {}\n  + {}\n", to_json(scene.expect[i]), to_json(*verdict.observed));
    scene.expect[i] = *verdict.observed;
  }
  if (report.divergence) {
    record_hashes_again(scene);
    changes += fmt::format("  the hashes from step {} on are recorded again\n", *report.divergence);
  }
  if (changes.empty() || interrupted()) return false;
  changes += keep_original(path);
  scene::save(scene, path);
  fmt::print("UPDATED {}\n{}", path, changes);
  return true;
}

}  // namespace shove::cli
