#include <filesystem>

#include <fmt/core.h>
#include <shove/scene/file.hpp>

#include "commands.hpp"
#include "format/tracks.hpp"
#include "outputs.hpp"
#include "tape/tape_file.hpp"
#include "terminal.hpp"

namespace shove::cli {

int convert(const ConvertOptions& options) {
  const bool compact = scene::tape::is_compact_file(options.input);
  if (std::error_code unknown; std::filesystem::equivalent(options.input, options.output, unknown))
    throw Error(options.output + ": not written: that is the input; name another with -o");
  const scene::Scene scene =
      compact ? scene::tape::load_part(options.input, options.part) : scene::load(options.input);
  if (!compact && options.part > 1) throw Error(options.input + ": a JSON file has only one part");
  warn_of_caveat(options.input, scene);
  check_scene_output(options.output);
  write_scene(scene, options.output);
  std::FILE* const out = summary_stream(options.output);
  fmt::print(out, "{}: {} bodies, {} steps\n", options.output, scene.bodies.size(),
             last_step(scene));
  if (!scene::tape::has_compact_ending(options.output) && !tracks_of(scene).keyframes.empty())
    fmt::print(out,
               "JSON holds no keyframes; keep {} to see what the game saw under a later solver\n",
               options.input);
  return exit_success;
}

}  // namespace shove::cli
