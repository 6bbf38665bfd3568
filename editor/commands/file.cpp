#include "platform/host.hpp"
#include "ui/dialog.hpp"
#include "ui/files.hpp"
#include "ui/parts.hpp"
#include "ui/persistence.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {

void add_file_commands(Parts& parts) {
  parts.add_commands({
      {"new", "File/open", "New", "Ctrl+N", "",
       [](Files& files) { files.unless_work_is_lost([&] { files.open(Document{}); }); }},
      {"open", "File/open", "Open…", "Ctrl+O",
       "A scene, a test, a recording or a map from Tiled or LDtk.",
       [](Files& files) { files.choose(DialogKind::open); }},
  });
  if constexpr (platform::in_browser) {
    parts.add_commands({{"open-folder", "File/open", "Open a map's folder…", "",
                         "With the tilesets and images that the map names.",
                         [] { platform::pick_files(true, static_cast<int>(DialogKind::open)); }}});
  }
  parts.add_commands({
      {"gallery", "File/open", "Gallery…", "Ctrl+G", "The built-in scenes.",
       [](Dialog& dialog) { dialog.show(DialogKind::gallery); }},
      {"demo", "File/open", "Open the demo dungeon", "", "",
       [](Files& files) { files.unless_work_is_lost([&] { files.open(demo_document()); }); }},
      {"recover", "File/open", "Recover unsaved work…", "",
       "What a crash left, and a game's runs that you kept.",
       [](Files& files, Persistence& persistence) {
         files.unless_work_is_lost([&] {
           if (!persistence.offer_orphan()) files.actions.notice = "There is nothing to recover.";
         });
       },
       [](Persistence& persistence) { return persistence.has_folder(); }},
      {"save", "File/save", "Save", "Ctrl+S", "", [](Files& files) { files.save_then({}); }},
      {"save-as", "File/save", "Save as…", "Ctrl+Shift+S", "",
       [](Dialog& dialog) { dialog.show(DialogKind::save_as); }},
      {"save-stretch", "File/save", "Save a stretch…", "Ctrl+Shift+T",
       "Writes some of the steps as a file of their own.",
       [](Dialog& dialog) { dialog.show(DialogKind::save_stretch); }},
      {"save-test", "File/save", "Save as test…", "Ctrl+T",
       "Writes a copy that expects the present poses and contacts.",
       [](Dialog& dialog) { dialog.show(DialogKind::save_test); }},
      {"reload", "File/disk",
       platform::in_browser ? "Go back to what was saved" : "Reload from disk", "",
       "Undo brings this version back.",
       [](Workbench& bench, Files& files) {
         bench.reload();
         files.conflict = false;
       },
       [](Workbench& bench) { return !bench.document().path().empty(); }},
      {"import-again", "File/disk", "Read the map again", "",
       platform::in_browser
           ? "From the page's copy. Open its folder again for what has changed since."
           : "Takes in what has changed in Tiled or LDtk. Bodies that you added or changed stay.",
       [](Workbench& bench, Files& files) {
         files.import_again(bench.document().map()->options, true);
       },
       [](Workbench& bench) { return bench.document().map() != nullptr; }},
      {"keep-mine", "File/disk", "Ignore the change on disk", "", "The next save replaces it.",
       [](Workbench& bench, Files& files) {
         bench.overrule_disk();
         files.conflict = false;
       },
       [](Files& files) { return files.conflict; }},
  });
}

}  // namespace shove::editor
