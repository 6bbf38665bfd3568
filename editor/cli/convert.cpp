#include <filesystem>

#include <fmt/core.h>
#include <shove/scene/file.hpp>
#include <shove/scene/tracks.hpp>

#include "commands.hpp"
#include "outputs.hpp"
#include "terminal.hpp"

namespace shove::cli {

int convert(const ConvertOptions& options) {
  const bool compact = scene::is_compact_file(options.input);
  if (std::error_code unknown; std::filesystem::equivalent(options.input, options.output, unknown))
    throw Error(options.output + ": not written: that is the input; name another with -o");
  const scene::Scene scene =
      compact ? scene::load_part(options.input, options.part) : scene::load(options.input);
  if (!compact && options.part > 1) throw Error(options.input + ": a JSON file has only one part");
  warn_of_caveat(options.input, scene);
  check_scene_output(options.output);
  write_scene(scene, options.output);
  std::FILE* const out = summary_stream(options.output);
  fmt::print(out, "{}: {} bodies, {} steps\n", options.output, scene.bodies.size(),
             last_step(scene));
  if (!scene::has_compact_ending(options.output) && has_keyframes(scene))
    fmt::print(out,
               "JSON holds no keyframes; keep {} to see what the game saw under a later solver\n",
               options.input);
  return exit_success;
}

}  // namespace shove::cli
