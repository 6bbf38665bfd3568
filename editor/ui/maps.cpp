// The part of Files that reads maps.

#include <utility>

#include "debug/text.hpp"
#include "ui/action_queue.hpp"
#include "ui/dialog.hpp"
#include "ui/files.hpp"
#include "ui/panes.hpp"
#include "ui/scenery.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

void announce_import(Files& files) {
  const MapSource& map = *files.bench.document().map();
  files.panes.show("show-map");
  files.actions.notice = "Took " + counted(map.bodies.size(), "body", "bodies") +
                         " from the map. Saving writes a scene, and leaves the map as it is.";
}

}  // namespace

void Files::open_map(const std::string& path, scene::MapOptions options, bool asked) {
  options.pictures = true;
  const auto map = std::make_shared<const scene::ImportedMap>(scene::import_map(path, options));
  const auto take = [this, map, path, options] {
    auto backdrop = std::make_shared<const Backdrop>(load_backdrop(*map));
    open(Document(map->scene, source_of(path, options, *map)));
    scenery.backdrop = std::move(backdrop);
    scenery.pictured_levels = options.levels;
    scenery.map_object.reset();
    announce_import(*this);
  };
  dialog.kind = DialogKind::none;
  if (asked) {
    take();
  } else {
    unless_work_is_lost(take);
  }
}

void Files::import_again(scene::MapOptions options, bool with_images) {
  const MapSource* source = bench.document().map();
  if (!source) return;
  options.pictures = true;  // The report speaks of them.
  const scene::ImportedMap map = scene::import_map(source->path, options);
  const std::vector<std::string> levels = options.levels;
  const bool other_levels = levels != source->options.levels;
  if (source->bodies.empty() || other_levels) scenery.framing = Framing::all;
  if (source->objects.size() != map.objects.size()) scenery.map_object.reset();
  bench.exchange_map(source_of(source->path, std::move(options), map));
  if (with_images || other_levels) {
    scenery.backdrop = std::make_shared<const Backdrop>(load_backdrop(map));
    scenery.pictured_levels = levels;
  }
  announce_import(*this);
}

}  // namespace shove::editor
