#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "view/marks.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

void draw_queries(const Canvas& canvas, Viewer& bench) {
  const Frame& frame = bench.frame();
  for (const scene::AnsweredQuery& answered : frame.queries) draw_query(canvas, frame, answered);
}

}  // namespace

void add_queries_overlay(Parts& parts) {
  parts.add_overlay({Layer::marks, draw_queries, "queries", "Recorded queries", "",
                     "Those that the game made in this step."});
}

}  // namespace shove::editor
