#include "ui/files.hpp"

#include <filesystem>
#include <utility>

#include <shove/scene/file.hpp>

#include "assets.hpp"
#include "debug/text.hpp"
#include "document/make_test.hpp"
#include "platform/host.hpp"
#include "storage/original.hpp"

namespace shove::editor {
namespace {

namespace fs = std::filesystem;

void refuse_map(const fs::path& path) {
  if (!is_page(path) && scene::is_map(path))
    throw Error(path.string() +
                ": that is for Tiled or LDtk, and is never written. Choose another name.");
}

/// A download replaces nothing.
bool would_drop_comments(const std::string& path) {
  return !platform::in_browser && is_commented(path);
}

/// Calls `write`, having copied a file with comments. Returns what to tell the user, with `about`
/// after the file's name.
std::string write_scene_file(Files& files, const std::string& path, const std::string& about,
                             const std::function<void()>& write) {
  std::string copy;
  // Work that is recovered in a page names a folder that went with the last one.
  if (platform::in_browser) fs::create_directories(fs::path(path).parent_path());
  if (would_drop_comments(path)) {
    copy = keeping_original(path, write);
  } else {
    write();
  }
  files.preferences.note_recent(path);
  files.suite.check_changed_files();
  return platform::hand_over(path) + about + "." +
         (copy.empty() ? "" : " The old file, with its comments, is kept as " + copy + ".");
}

void save_test(Files& files, const fs::path& path) {
  const Dialog& dialog = files.dialog;
  TestRecipe recipe{dialog.test_poses, dialog.test_contacts};
  recipe.keep_expectations = dialog.test_pins;
  if (dialog.test_selection_only) recipe.only = files.bench.selection().names();
  const scene::Scene test = make_test(files.bench.timeline().arrived(), recipe);
  files.actions.notice = write_scene_file(
      files, path.string(),
      ", with " + counted(test.expect.size(), "expectation", "expectations") + " for `shove test`",
      [&] { scene::save(test, path); });
}

void save_stretch(Files& files, const fs::path& path) {
  const Dialog& dialog = files.dialog;
  scene::Scene part = files.bench.timeline().stretch(dialog.first_step, dialog.last_step);
  part.editor = to_text(files.bench.notes());
  files.actions.notice = write_scene_file(
      files, path.string(),
      ", with steps " + grouped(dialog.first_step) + " to " + grouped(dialog.last_step),
      [&] { scene::save(part, path); });
  files.runs.note_saved(part);
}

void save_scene(Files& files, const std::string& path) {
  try {
    files.actions.notice = write_scene_file(files, path, "", [&] { files.bench.save(path); });
  } catch (const Error& error) {
    throw Error(
        std::string(error.what()) +
        "\nNothing is lost: the file is as it was, and Save as can write the work elsewhere.");
  }
  files.conflict = false;
  files.actions.error.clear();
  files.runs.note_saved(*files.bench.document().scene());
}

void save_page(Files& files, const fs::path& path) {
  scene::write_file(path, page_with(editor_page(), files.sharing.bug()));
  files.actions.notice = platform::hand_over(path) + ". It opens at this step.";
}

}  // namespace

Document demo_document() { return Document(scene::parse(assets::demo_scene(), "demo dungeon")); }

void Files::open(Document document) {
  toolbox.renew();
  bench.open(std::move(document));
  conflict = false;
  scenery.backdrop.reset();
  scenery.animation.reset();
  if (const std::string& path = origin_of(bench.document()); !path.empty()) {
    preferences.note_recent(path);
    dialog.folder.clear();
  }
  scenery.framing = Framing::all;
  actions.error.clear();
  actions.notice = bench.scene().description;
}

void Files::open_demo() {
  open(demo_document());
  bench.select(Selection({"crate"}));
}

void Files::unless_work_is_lost(std::function<void()> action) {
  if (!bench.document().modified()) {
    action();
    return;
  }
  dialog.show(DialogKind::unsaved);
  dialog.then = std::move(action);
}

void Files::quit() {
  wants_to_quit = runs.unsaved().empty();
  if (!wants_to_quit) dialog.show(DialogKind::unsaved_run);
}

void Files::save_then(std::function<void()> action) {
  if (bench.document().path().empty() || bench.document().spares_file()) {
    dialog.show(DialogKind::save_as);
    dialog.then = std::move(action);
    return;
  }
  const Document& document = bench.document();
  std::error_code ignored;
  const bool exists = fs::exists(document.path(), ignored);
  const bool newer = exists && document.changed_on_disk();
  const bool asks = newer || would_drop_comments(document.path());
  if (asks) dialog.show(newer ? DialogKind::overwrite : DialogKind::comments);
  dialog.then = std::move(action);
  if (!asks) save_regardless();
}

void Files::save_regardless() {
  refuse_map(bench.document().path());
  save_scene(*this, std::string(bench.document().path()));
  dialog.kind = DialogKind::none;
  if (const auto action = std::exchange(dialog.then, {})) action();
}

void Files::open_file(const std::string& path, int step, const std::vector<std::string>& bodies) {
  if (is_page(path)) return open_bug(load_page(path));
  if (scene::is_map(path)) {
    open_map(path);
    return;
  }
  (void)scene::load(path);
  dialog.kind = DialogKind::none;
  // Read again after the question, whose answer may be to save this very file.
  unless_work_is_lost([this, path, step, bodies] {
    open(Document(scene::load(path), path));
    bench.go_to(step, bodies);
  });
}

void Files::compare_with(ScenePtr scene, std::string title) {
  other.choose(std::move(scene), std::move(title));
  other.go_to_parting();
  panes.show("show-compare");
}

void Files::compare_with_file(const std::string& path) {
  compare_with(std::make_shared<const scene::Scene>(scene::load(path)),
               fs::path(path).filename().string());
}

void Files::run_suite(const std::string& folder) {
  suite.run(folder);
  panes.show("show-suite");
}

void Files::accept_file() {
  dialog.wants_focus = true;
  dialog.error.clear();
  if (dialog.kind == DialogKind::suite) {
    run_suite(dialog.name.empty() ? dialog.folder
                                  : (fs::path(dialog.folder) / dialog.name).string());
    dialog.kind = DialogKind::none;
    return;
  }
  if (dialog.name.empty()) throw Error("Type a file name, or choose one from the list.");
  fs::path path = fs::path(dialog.folder) / dialog.name;
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    dialog.browse(path.string());
    dialog.name.clear();
    return;
  }
  if (dialog.kind == DialogKind::open && is_page(path)) {
    open_bug(load_page(path), true);
  } else if (dialog.kind == DialogKind::open && scene::is_map(path)) {
    open_map(path.string(), {}, true);
  } else if (dialog.kind == DialogKind::open) {
    open(Document(scene::load(path), path.string()));
  } else if (dialog.kind == DialogKind::compare) {
    compare_with_file(path.string());
  } else {
    refuse_map(path);
    if (!suits(path, dialog.kind)) refuse_map(path += dialog.usual_ending());
    if (!platform::in_browser && fs::exists(path, ignored) &&
        std::exchange(dialog.replaces, path.string()) != path)
      return;
    if (dialog.kind == DialogKind::save_test) save_test(*this, path);
    if (dialog.kind == DialogKind::save_stretch) save_stretch(*this, path);
    if (dialog.kind == DialogKind::animation) {
      bench.timeline().check_stretch(dialog.first_step, dialog.last_step);
      scenery.animation = {path.string(), dialog.first_step, dialog.last_step};
    }
    if (dialog.kind == DialogKind::page) save_page(*this, path);
    if (dialog.kind == DialogKind::picture) scenery.picture_path = path.string();
    if (dialog.kind == DialogKind::save_as) save_scene(*this, path.string());
  }
  dialog.folder = path.parent_path().string();
  dialog.kind = DialogKind::none;
  if (const auto action = std::exchange(dialog.then, {})) action();
}

}  // namespace shove::editor
