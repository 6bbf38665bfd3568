#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/shrink.hpp>
#include <shove/scene/tracks.hpp>

#include "commands.hpp"
#include "naming_file.hpp"
#include "outputs.hpp"
#include "terminal.hpp"

namespace shove::cli {

int shrink(const ShrinkOptions& options) {
  const scene::Scene large = scene::load(options.scene);
  check_scene_output(options.output);
  defer_interrupts();
  const scene::Scene small = naming_file(options.scene, [&] {
    ProgressLine progress("shrinking");
    return scene::shrink(
        large, options.simplify ? scene::Causes::simplify : scene::Causes::keep,
        [&](float share) { return progress.show(share); },
        [&](std::size_t left) { progress.rename(fmt::format("shrinking, {} bodies left", left)); });
  });
  if (interrupted() && small == large) {
    complain("interrupted; nothing was written");
    return exit_interrupted;
  }
  write_scene(small, options.output);
  warn_of_caveat(options.output, small);
  const auto entries = [](const scene::Scene& of) { return of.script.size() + count_steering(of); };
  std::FILE* const out = summary_stream(options.output);
  fmt::print(out, "{}: bodies {} -> {}, script entries {} -> {}, steps {} -> {}\n", options.output,
             large.bodies.size(), small.bodies.size(), entries(large), entries(small),
             last_step(large), last_step(small));
  if (interrupted()) {
    complain("interrupted; wrote the smallest scene so far");
    return exit_interrupted;
  }
  fmt::print(out, "{}", scene::check(small).failures());
  return exit_success;
}

}  // namespace shove::cli
