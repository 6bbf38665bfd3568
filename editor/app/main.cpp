#include <exception>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <shove/scene/file.hpp>
#include <shove/scene/paths.hpp>

#include "app/front_ends.hpp"
#include "cli/decimal.hpp"
#include "cli/map_flags.hpp"
#include "debug/vectors.hpp"
#include "platform/console.hpp"
#include "shell/editor.hpp"
#include "ui/commands.hpp"
#include "ui/files.hpp"
#include "ui/panes.hpp"
#include "ui/persistence.hpp"
#include "ui/scenery.hpp"
#include "ui/watch.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

constexpr int bad_input = 2;

struct Options {
  std::string file;
  std::string screenshot;
  std::string animation;
  std::string compare;
  std::string follow;
  std::uint16_t port = 0;
  scene::MapOptions map;
  int from = 0;
  int steps = 0;
  std::vector<float> view;
  std::vector<std::string> select;
  std::vector<std::string> commands;
  Display display;
  float scale = 0;
};

void declare(CLI::App& app, Options& options) {
  app.allow_windows_style_options(false);  // There too, a path may start with a slash.
  app.set_version_flag("--version", "shove-editor " SHOVE_VERSION);
  app.add_option("FILE", options.file,
                 "A scene, test, recording, map or shared page; by default a demo dungeon");
  app.add_option("--screenshot", options.screenshot, "Draw the window to a PNG, with no display")
      ->type_name("OUT.png");
  CLI::Option* animation = app.add_option("--animation", options.animation,
                                          "Draw the view's steps to a GIF, with no display")
                               ->type_name("OUT.gif")
                               ->excludes("--screenshot");
  app.add_option("--from", options.from, "The animation's first step")
      ->transform(cli::without_leading_zeros)
      ->check(CLI::Range(0, 1'000'000'000))
      ->needs(animation);
  app.add_option("--view", options.view, "Show this box of the world")
      ->type_name("LEFT,BOTTOM,RIGHT,TOP")
      ->delimiter(',')
      ->expected(4)
      ->allow_extra_args(false)
      ->check(CLI::Range(-max_magnitude, max_magnitude).description(""));
  app.add_option("--steps", options.steps, "Start at this step, or end an animation there")
      ->transform(cli::without_leading_zeros)
      ->check(CLI::Range(0, 1'000'000'000));
  app.add_option("--select", options.select, "Select these bodies")
      ->type_name("A,B")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--compare", options.compare, "Compare with this scene or recording")
      ->type_name("FILE");
  CLI::Option* follow =
      app.add_option("--follow", options.follow, "Watch a recording that a game is appending to")
          ->type_name("FILE")
          ->excludes("FILE");
  app.add_option("--listen", options.port, "Watch a game that streams; any free port by default")
      ->type_name("PORT")
      ->expected(0, 1)
      ->default_str("0")
      ->transform(cli::without_leading_zeros)
      ->excludes("FILE")
      ->excludes(follow);
  app.add_option("--do", options.commands, "Then run these commands, such as next-push,show-why")
      ->type_name("ID,ID")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--width", options.display.width, "In points")
      ->transform(cli::without_leading_zeros)
      ->check(CLI::Range(640, 8192));
  app.add_option("--height", options.display.height, "In points")
      ->transform(cli::without_leading_zeros)
      ->check(CLI::Range(400, 8192));
  app.add_option("--scale", options.scale, "Pixels to the point; by default the screen's")
      ->check(CLI::Range(0.5, 4.0));
  cli::add_map_flags(app, options.map);
}

void open_first(Editor& editor, const Options& options) {
  const std::string& file = options.file;
  const scene::MapOptions& map = options.map;
  if (!is_page(file) && !file.empty() && scene::is_map(file)) {
    editor.get<Files>().open_map(file, map);
  } else if (!map.layers.empty() || !map.objects.empty() || !map.properties.empty() ||
             !map.values.empty() || !map.levels.empty() || map.bounds) {
    throw Error("--layer, --object, --property, --value, --level and --bounds need a map as FILE");
  } else if (is_page(file)) {
    editor.get<Files>().open_bug(load_page(file));
  } else if (file.empty()) {
    editor.get<Files>().open_demo();
  } else {
    editor.get<Files>().open(Document(scene::load(file), file));
  }
}

void prepare(Editor& editor, const Options& options) {
  Workbench& bench = editor.get<Workbench>();
  if (options.steps > 0) bench.go_to(options.steps);
  while (bench.seeking()) bench.update(0, Deadline(0.1));
  for (const std::string& name : options.select) {
    if (bench.frame().runner->find(name)) continue;
    throw Error("--select: no body is named \"" + name + "\" at step " +
                std::to_string(bench.step()));
  }
  if (!options.select.empty()) bench.select(Selection(options.select));
  if (!options.compare.empty()) {
    OtherRun& other = editor.get<OtherRun>();
    other.choose(std::make_shared<const scene::Scene>(scene::load(options.compare)),
                 options.compare);
    if (options.steps == 0) other.go_to_parting();
    editor.get<Panes>().show("show-compare");
  }
  if (const std::vector<float>& view = options.view; !view.empty())
    editor.get<Scenery>().frame(box_between({view[0], view[1]}, {view[2], view[3]}));
  for (const std::string& id : options.commands) editor.get<Commands>().run(id);
}

int run_program(int argc, char** argv) {
  CLI::App app("Builds, plays and debugs Shove scenes.", "shove-editor");
  Options options;
  declare(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : bad_input;
  }
  if (options.scale > 0) options.display.scale = options.scale;
  Editor editor{Document{}};
  if (app.count("--listen") > 0)
    editor.get<Watch>().start(scene::live::listen(scene::state_folder(), options.port));
  if (app.count("--follow") > 0) editor.get<Watch>().start(scene::live::follow(options.follow));
  if (!editor.get<Watch>().active()) open_first(editor, options);
  prepare(editor, options);
  if (!editor.get<Workbench>().scene().expect.empty() && options.steps > 0)
    editor.get<Panes>().show("show-expectations");
  if (app.count("--screenshot") > 0) {
    write_screenshot(editor, options.display, options.screenshot);
  } else if (app.count("--animation") > 0) {
    const int last =
        app.count("--steps") > 0 ? options.steps : editor.get<Workbench>().timeline().length();
    if (options.from >= last)
      throw Error("--animation: give a last step with --steps, after the first (" +
                  std::to_string(options.from) + ")");
    write_animation(editor, options.display, {options.animation, options.from, last});
  } else {
    editor.get<Persistence>().restore_from(scene::state_folder().string());
    run_window(editor, options.display);
  }
  return 0;
}

}  // namespace
}  // namespace shove::editor

int main(int argc, char** argv) {
  shove::platform::prepare_console();
  try {
    return shove::editor::run_program(argc, argv);
  } catch (const std::exception& error) {
    shove::platform::report_failure("shove-editor", error.what());
    return shove::editor::bad_input;
  }
}
