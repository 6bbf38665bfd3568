#include <cstdio>
#include <exception>
#include <new>
#include <string>

#include <CLI/CLI.hpp>
#include <shove/scene/limits.hpp>

#include "commands.hpp"
#include "decimal.hpp"
#include "map_flags.hpp"
#include "platform/console.hpp"

namespace shove::cli {
namespace {

CLI::App* add_command(CLI::App& app, const char* name, const char* description) {
  CLI::App* command = app.add_subcommand(name, description);
  command->set_version_flag("--version", "shove " SHOVE_VERSION);
  return command;
}

CLI::App* add_sweep(CLI::App& app, SweepOptions& options) {
  CLI::App* command =
      add_command(app, "sweep", "Find the values of one number at which a test passes");
  command->add_option("SCENE", options.scene, "A scene with expectations")->required();
  command->add_option("--vary", options.vary, "The number and its range, such as hero.mass=1:200")
      ->type_name("BODY.FIELD=LOW:HIGH")
      ->required();
  command->add_flag("--json", options.json, "Print one JSON object");
  return command;
}

CLI::App* add_reach(CLI::App& app, ReachOptions& options) {
  CLI::App* command =
      add_command(app, "reach", "Find where a body can go, and any way out of the level");
  command->add_option("SCENE", options.scene, "A scene, or a map from Tiled or LDtk")->required();
  command->add_option("--body", options.body, "A body, or the name or class of a map's object")
      ->type_name("NAME")
      ->required();
  const auto add_numbers = [&](const char* flag, std::vector<float>& values, int count,
                               const char* help) {
    return command->add_option(flag, values, help)
        ->expected(count)
        ->delimiter(',')
        ->allow_extra_args(false);
  };
  add_numbers("--at", options.at, 2, "Start it at X,Y");
  CLI::Option* radius = add_numbers("--radius", options.radius, 1, "Make it a disk");
  add_numbers("--size", options.size, 2, "Make it a box of WIDTH,HEIGHT")->excludes(radius);
  command->add_option("--reaches", options.reaches, "Fail unless it can touch this body or object")
      ->type_name("NAME")
      ->allow_extra_args(false);
  command->add_flag("--json", options.json, "Print one JSON object");
  add_map_flags(*command, options.taking);
  add_pixels_flag(*command, options.taking);
  return command;
}

CLI::App* add_diff(CLI::App& app, DiffOptions& options) {
  CLI::App* command = add_command(app, "diff", "Find where two scenes or recordings part");
  command->add_option("FIRST", options.first, "A scene file or recording")->required();
  command->add_option("SECOND", options.second, "Another")->required();
  command->add_option("--steps", options.compare.steps, "The last step of FIRST to compare")
      ->transform(without_leading_zeros)
      ->check(CLI::Range(0, scene::max_steps));
  command->add_option("--within", options.compare.within, "Ignore smaller distances")
      ->check(CLI::Range(0.0F, max_magnitude));
  command
      ->add_option("--offset", options.compare.offset,
                   "The step of FIRST at which SECOND starts; by default their hashes tell")
      ->transform(without_leading_zeros)
      ->check(CLI::Range(-scene::max_steps, scene::max_steps));
  return command;
}

int dispatch(int argc, char** argv) {
  CLI::App app(
      "Runs, tests, compares, shrinks, sweeps and converts scenes, and imports and checks maps.",
      "shove");
  app.allow_windows_style_options(false);  // There too, a path may start with a slash.
  app.set_version_flag("--version", "shove " SHOVE_VERSION);
  app.require_subcommand(0, 1);
  app.footer(
      "Exit status: 0 success, 1 an expectation failed, two runs differ or a level leaks, 2 bad "
      "input or usage.");

  RunOptions running;
  CLI::App* run_command = add_command(app, "run", "Simulate a scene and print its last state");
  run_command->add_option("SCENE", running.scene, "A scene file or recording")->required();
  run_command->add_option("--steps", running.steps, "How far; by default to the last expectation")
      ->transform(without_leading_zeros)
      ->check(CLI::Range(0, scene::max_steps));
  run_command->add_option("--every", running.every, "Print step 0 and each K-th too")
      ->transform(without_leading_zeros)
      ->check(CLI::Range(1, scene::max_steps));
  run_command->add_flag("--json", running.json, "Print one JSON object for each state");

  TestOptions testing;
  CLI::App* test_command = add_command(app, "test", "Check scenes against their expectations");
  test_command->add_option("PATH", testing.paths, "Scene files, or folders of them")->required();
  test_command
      ->add_option("--filter", testing.filters,
                   "Only paths that contain this; * and ? are wildcards")
      ->allow_extra_args(false);
  test_command->add_option("--junit", testing.junit, "Write a JUnit XML report to this file");
  test_command
      ->add_option("--pages", testing.pages,
                   "Write a page there that shows each failure in a browser")
      ->type_name("FOLDER");
  test_command->add_flag("--update", testing.update,
                         "Rewrite failing expectations with the actual values; limits stay");

  ShrinkOptions shrinking;
  CLI::App* shrink_command = add_command(app, "shrink", "Cut a failing scene down to a small one");
  shrink_command->add_option("SCENE", shrinking.scene, "A scene with a failing expectation")
      ->required();
  shrink_command->add_option("-o,--output", shrinking.output, "The scene to write")->required();

  shrink_command->add_flag(
      "--simplify", shrinking.simplify,
      "Also cut steps, script and digits that an expected value may depend on");

  SweepOptions sweeping;
  CLI::App* sweep_command = add_sweep(app, sweeping);
  ReachOptions reaching;
  CLI::App* reach_command = add_reach(app, reaching);

  ConvertOptions converting;
  CLI::App* convert_command = add_command(app, "convert", "Convert between .shove and .json");
  convert_command->add_option("IN", converting.input, "A scene file or recording")->required();
  convert_command->add_option("-o,--output", converting.output, "Its ending gives the format")
      ->required();
  convert_command->add_option("--part", converting.part, "Of a long recording; 1 is the last")
      ->transform(without_leading_zeros)
      ->check(CLI::Range(1, scene::max_steps));

  DiffOptions diffing;
  CLI::App* diff_command = add_diff(app, diffing);

  ImportOptions importing;
  CLI::App* import_command =
      add_command(app, "import", "Convert a map from Tiled or LDtk to a scene");
  import_command->add_option("MAP", importing.map, "A Tiled map or an LDtk project")->required();
  import_command->add_option("-o,--output", importing.output, "The scene to write")->required();
  add_map_flags(*import_command, importing.taking);
  add_pixels_flag(*import_command, importing.taking);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_success : exit_bad_input;
  }
  if (run_command->parsed()) return run(running);
  if (test_command->parsed()) return test(testing);
  if (shrink_command->parsed()) return shrink(shrinking);
  if (sweep_command->parsed()) return sweep(sweeping);
  if (reach_command->parsed()) return reach(reaching);
  if (convert_command->parsed()) return convert(converting);
  if (diff_command->parsed()) return diff(diffing);
  if (import_command->parsed()) return import_map(importing);
  std::fputs(app.help().c_str(), stderr);
  return exit_bad_input;
}

}  // namespace
}  // namespace shove::cli

int main(int argc, char** argv) {
  shove::platform::prepare_console();
  try {
    const int status = shove::cli::dispatch(argc, argv);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    std::perror("shove: cannot write the output");
  } catch (const std::bad_alloc&) {
    std::fputs("shove: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "shove: %s\n", error.what());
  }
  return shove::cli::exit_bad_input;
}
