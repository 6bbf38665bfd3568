#include "update.hpp"

#include <fmt/core.h>
#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>
#include <shove/scene/runner.hpp>
#include <shove/scene/tracks.hpp>

#include "storage/original.hpp"
#include "terminal.hpp"

namespace shove::cli {
namespace {

void record_hashes_again(scene::Scene& scene) {
  cut_keyframes_after(scene, -1);
  scene::Runner runner(scene);
  if (!runner.warning().empty()) scene.state.clear();
  for (std::size_t step = 0; step < scene.hashes.size() && !interrupted(); ++step) {
    if (step > 0) runner.step();
    scene.hashes[step] = runner.world().hash();
  }
}

}  // namespace

bool update(const std::string& path, scene::Scene& scene, const scene::Report& report) {
  std::string changes;
  for (std::size_t i = 0; i < report.verdicts.size(); ++i) {
    const scene::Verdict& verdict = report.verdicts[i];
    if (!can_accept(scene.expect[i], verdict)) continue;
    changes +=
        fmt::format("  - {}\n  + {}\n", to_json(scene.expect[i]), to_json(*verdict.observed));
    scene.expect[i] = *verdict.observed;
  }
  if (report.divergence) {
    record_hashes_again(scene);
    changes += fmt::format("  the hashes from step {} on are recorded again\n", *report.divergence);
  }
  if (changes.empty() || interrupted()) return false;
  const auto save = [&] { scene::save(scene, path); };
  // The lines above tell of the expectations, but not of comments, hashes, keyframes or parts.
  if (report.divergence || scene::is_compact_file(path) || editor::is_commented(path)) {
    changes += fmt::format("  the old file is kept as {}\n", editor::keeping_original(path, save));
  } else {
    save();
  }
  fmt::print("UPDATED {}\n{}", path, changes);
  return true;
}

}  // namespace shove::cli
