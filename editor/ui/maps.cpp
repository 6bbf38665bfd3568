#include "ui/maps.hpp"

#include <utility>

#include "debug/text.hpp"
#include "ui/editor.hpp"
#include "ui/files.hpp"

namespace shove::editor {
namespace {

void announce_import(Editor& editor) {
  const MapSource& map = *editor.bench.document().map();
  editor.panels.study_tab = PanelState::map_tab;
  editor.notice = "Took " + counted(map.bodies.size(), "body", "bodies") +
                  " from the map. Saving writes a scene, and leaves the map as it is.";
}

}  // namespace

void open_map(Editor& editor, const std::string& path, scene::MapOptions options, bool asked) {
  options.pictures = true;
  const auto map = std::make_shared<const scene::ImportedMap>(scene::import_map(path, options));
  const auto open = [&editor, map, path, options] {
    auto backdrop = std::make_shared<const Backdrop>(load_backdrop(*map));
    editor.open(Document(map->scene, source_of(path, options, *map)));
    editor.backdrop = std::move(backdrop);
    announce_import(editor);
  };
  editor.dialog.kind = DialogKind::none;
  if (asked) {
    open();
  } else {
    unless_work_is_lost(editor, open);
  }
}

void import_again(Editor& editor, scene::MapOptions options, bool with_images) {
  const MapSource* open = editor.bench.document().map();
  if (!open) return;
  options.pictures = true;  // The report speaks of them.
  const scene::ImportedMap map = scene::import_map(open->path, options);
  if (open->bodies.empty()) editor.framing = Framing::all;
  editor.bench.exchange_map(source_of(open->path, std::move(options), map));
  if (with_images) editor.backdrop = std::make_shared<const Backdrop>(load_backdrop(map));
  announce_import(editor);
}

}  // namespace shove::editor
