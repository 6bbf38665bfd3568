#pragma once

#include <functional>
#include <string>
#include <vector>

#include "document/document.hpp"
#include "storage/game_runs.hpp"
#include "storage/preferences.hpp"
#include "testing/suite.hpp"
#include "ui/action_queue.hpp"
#include "ui/dialog.hpp"
#include "ui/panes.hpp"
#include "ui/scenery.hpp"
#include "ui/sharing.hpp"
#include "ui/toolbox.hpp"
#include "workbench/other_run.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

/// Scenes and maps on their way in and out: through the file dialogs or a drop.
struct Files {
  Workbench& bench;
  ActionQueue& actions;
  Dialog& dialog;
  Panes& panes;
  Preferences& preferences;
  Scenery& scenery;
  Suite& suite;
  Toolbox& toolbox;
  OtherRun& other;
  GameRuns& runs;
  Sharing& sharing;
  bool conflict = false;       ///< The file changed on disk, and so did the scene here.
  bool wants_to_quit = false;  ///< And no work would be lost.

  /// With no question.
  void open(Document document);
  /// Likewise the demo, on a body that overlaps another: there is something to study at once.
  void open_demo();
  /// Runs `action` at once if the document is unmodified, and otherwise after asking.
  void unless_work_is_lost(std::function<void()> action);
  /// Asks first if a game's run is unsaved. The document must have been asked about.
  void quit();
  /// Saves, asking for a file if there is none. Then runs `action`, if given.
  void save_then(std::function<void()> action);

  /// Saves to the document's file with no question, and goes on with Dialog::then.
  void save_regardless();

  /// Acts on the file dialog's name: enters a folder, warns of replacing, or opens or saves.
  void accept_file();

  /// Opens a map, a shared page, or a scene at that step and selection. It is read first, so that a
  /// bad one asks no question.
  void open_file(const std::string& path, int step = 0,
                 const std::vector<std::string>& bodies = {});
  /// Shows the comparison, and goes to where the runs part.
  void compare_with(ScenePtr scene, std::string title);
  void compare_with_file(const std::string& path);
  void run_suite(const std::string& folder);

  /// Asks what to open, to compare with or to run: by the dialog of that kind, or a browser's
  /// picker.
  void choose(DialogKind kind);
  /// Acts on one or more files and folders. Of those to open it takes the one map, or else the one
  /// scene, and asks if there are several. A folder with no map is run as a suite.
  void open_picked(DialogKind kind, const std::vector<std::string>& paths);
  /// Once any unsaved work is asked about, or at once if `asked`.
  void open_bug(const SharedBug& bug, bool asked = false);

  /// Opens a map as an untitled scene, once any unsaved work is asked about, or at once if `asked`.
  /// This and the next throw Error for a bad map, and then change nothing.
  void open_map(const std::string& path, scene::MapOptions options = {}, bool asked = false);
  /// Reads the open map again with these options, as an undo step.
  void import_again(scene::MapOptions options, bool with_images);
};

/// The dungeon that the editor opens on.
[[nodiscard]] Document demo_document();

}  // namespace shove::editor
