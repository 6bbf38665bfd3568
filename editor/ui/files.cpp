#include "ui/files.hpp"

#include <filesystem>
#include <utility>

#include <shove/scene/file.hpp>

#include "assets.hpp"
#include "debug/text.hpp"
#include "document/make_test.hpp"
#include "ui/editor.hpp"
#include "ui/maps.hpp"

namespace shove::editor {
namespace {

namespace fs = std::filesystem;

void refuse_map(const fs::path& path) {
  if (scene::is_map(path))
    throw Error(path.string() + ": that is for Tiled, and is never written. Choose another name.");
}

void save_test(Editor& editor, const fs::path& path) {
  const Dialog& dialog = editor.dialog;
  TestRecipe recipe{dialog.test_poses, dialog.test_contacts};
  recipe.keep_expectations = dialog.test_pins;
  if (dialog.test_selection_only) recipe.only = editor.bench.selection().names();
  const scene::Scene test = make_test(editor.bench.timeline().arrived(), recipe);
  scene::save(test, path);
  editor.house.preferences.note_recent(path);
  editor.notice = "Saved " + path.string() + ", with " +
                  counted(test.expect.size(), "expectation", "expectations") +
                  ". `shove test` checks it.";
}

void save_scene(Editor& editor, const std::string& path) {
  try {
    editor.bench.save(path);
  } catch (const Error& error) {
    throw Error(
        std::string(error.what()) +
        "\nNothing is lost: the file is as it was, and Save as can write the work elsewhere.");
  }
  editor.house.conflict = false;
  editor.error.clear();
  editor.house.preferences.note_recent(path);
  editor.notice = "Saved " + path + ".";
}

void run_suite(Editor& editor, const std::string& folder) {
  editor.suite.run(folder);
  editor.panels.study_tab = PanelState::suite_tab;
}

}  // namespace

Document demo_document() { return Document(scene::parse(assets::demo_scene(), "demo dungeon")); }

const std::string& origin_of(const Document& document) {
  return document.path().empty() && document.map() ? document.map()->path : document.path();
}

std::string file_name(const Document& document) {
  const fs::path file = origin_of(document);
  return file.empty() ? "Untitled" : file.filename().string();
}

void unless_work_is_lost(Editor& editor, std::function<void()> action) {
  if (!editor.bench.document().modified()) {
    action();
    return;
  }
  show_dialog(editor, DialogKind::unsaved);
  editor.dialog.then = std::move(action);
}

void save_then(Editor& editor, std::function<void()> action) {
  if (editor.bench.document().path().empty()) {
    show_dialog(editor, DialogKind::save_as);
    editor.dialog.then = std::move(action);
    return;
  }
  const Document& document = editor.bench.document();
  std::error_code ignored;
  const bool exists = fs::exists(document.path(), ignored);
  const bool newer = exists && document.changed_on_disk();
  const bool asks = newer || (exists && scene::has_comments(scene::read_file(document.path())));
  if (asks) show_dialog(editor, newer ? DialogKind::overwrite : DialogKind::comments);
  editor.dialog.then = std::move(action);
  if (!asks) save_regardless(editor);
}

void save_regardless(Editor& editor) {
  refuse_map(editor.bench.document().path());
  save_scene(editor, std::string(editor.bench.document().path()));
  editor.dialog.kind = DialogKind::none;
  if (const auto action = std::exchange(editor.dialog.then, {})) action();
}

void open_file(Editor& editor, const std::string& path, int step,
               const std::vector<std::string>& bodies) {
  if (scene::is_map(path)) {
    open_map(editor, path);
    return;
  }
  (void)scene::load(path);
  editor.dialog.kind = DialogKind::none;
  // Read again after the question, whose answer may be to save this very file.
  unless_work_is_lost(editor, [&editor, path, step, bodies] {
    editor.open(Document(scene::load(path), path));
    editor.bench.go_to(step, bodies);
  });
}

void open_dropped(Editor& editor, const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    run_suite(editor, path);
  } else {
    open_file(editor, path);
  }
}

void accept_file(Editor& editor) {
  Dialog& dialog = editor.dialog;
  dialog.wants_focus = true;
  dialog.error.clear();
  if (dialog.kind == DialogKind::suite) {
    run_suite(editor, dialog.name.empty() ? dialog.folder
                                          : (fs::path(dialog.folder) / dialog.name).string());
    dialog.kind = DialogKind::none;
    return;
  }
  if (dialog.name.empty()) throw Error("Type a file name, or choose one from the list.");
  fs::path path = fs::path(dialog.folder) / dialog.name;
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    browse(dialog, path.string());
    dialog.name.clear();
    return;
  }
  if (dialog.kind == DialogKind::open && scene::is_map(path)) {
    open_map(editor, path.string(), {}, true);
  } else if (dialog.kind == DialogKind::open) {
    editor.open(Document(scene::load(path), path.string()));
  } else {
    refuse_map(path);
    const char* extension = extension_for(dialog.kind);
    if (!same_words(path.extension().string(), extension)) refuse_map(path += extension);
    if (fs::exists(path, ignored) && std::exchange(dialog.replaces, path.string()) != path) return;
    if (dialog.kind == DialogKind::save_test) save_test(editor, path);
    if (dialog.kind == DialogKind::picture) editor.picture_path = path.string();
    if (dialog.kind == DialogKind::save_as) save_scene(editor, path.string());
  }
  dialog.folder = path.parent_path().string();
  dialog.kind = DialogKind::none;
  if (const auto action = std::exchange(dialog.then, {})) action();
}

}  // namespace shove::editor
