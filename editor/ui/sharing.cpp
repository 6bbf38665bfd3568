#include "ui/sharing.hpp"

namespace shove::editor {
namespace {

/// In a larger scene, a viewpoint with no view closes in on its selection.
constexpr std::size_t most_bodies_in_sight = 50;

}  // namespace

Viewpoint Sharing::viewpoint() const {
  Viewpoint here{.step = bench.step(), .view = camera.visible()};
  const Frame& frame = bench.frame();
  for (const BodyId id : frame.selected) here.selection.push_back(frame.name(id));
  here.reach = !here.selection.empty() && here.selection.front() == reach.body();
  for (const auto& [id, pane] : panes.places) {
    if (panes.shows(id)) here.panels.push_back(id);
  }
  return here;
}

SharedBug Sharing::bug() const {
  SharedBug bug{"", bench.scene(), viewpoint()};
  bug.scene.editor = to_text(bench.notes());
  const Document& document = bench.document();
  bug.name = !document.path().empty() ? file_name(document)
             : bug.scene.tracks.data  ? "game.shove"
                                      : "scene.json";
  return bug;
}

void Sharing::go_to(const Viewpoint& viewpoint) {
  bench.go_to(viewpoint.step, viewpoint.selection);
  for (const std::string& id : viewpoint.panels) panes.show(id);
  if (viewpoint.reach && !viewpoint.selection.empty()) reach.follow(viewpoint.selection.front());
  if (viewpoint.view) {
    scenery.frame(*viewpoint.view);
  } else if (bench.scene().bodies.size() > most_bodies_in_sight) {
    scenery.framing = Framing::selection;
  }
}

}  // namespace shove::editor
