#include <vector>

#include "ui/overlays.hpp"
#include "view/canvas.hpp"
#include "view/coloring.hpp"
#include "workbench/other_run.hpp"

namespace shove::editor {
namespace {

enum class Symbol { square, solid, hatched, arrow, line, ring, dot };

struct Entry {
  Symbol symbol;
  ImU32 color;
  const char* meaning;
};

void draw_symbol(const Canvas& canvas, const Entry& entry, Vec2 pixel) {
  const Vec2 at = canvas.camera.to_world(pixel);
  const float r = px(5.5F) / canvas.camera.scale;
  if (entry.symbol == Symbol::dot) canvas.dot(at, entry.color);
  if (entry.symbol == Symbol::arrow) canvas.arrow(at - Vec2{r, 0}, at + Vec2{r, 0}, entry.color, 1);
  if (entry.symbol == Symbol::line) canvas.line(at - Vec2{r, 0}, at + Vec2{r, 0}, entry.color, 3);
  if (entry.symbol == Symbol::solid)
    canvas.box({at - r, at + r}, entry.color, faded(entry.color, 0.7F));
  if (entry.symbol == Symbol::ring) canvas.polygon({{at}, r}, entry.color, 1.5F);
  if (entry.symbol == Symbol::square || entry.symbol == Symbol::hatched) {
    canvas.box({at - r, at + r}, entry.color, faded(entry.color, 0.24F));
  }
  if (entry.symbol != Symbol::hatched) return;
  canvas.line(at + Vec2{-r, -r * 0.3F}, at + Vec2{r * 0.3F, r}, entry.color);
  canvas.line(at + Vec2{-r * 0.3F, -r}, at + Vec2{r, r * 0.3F}, entry.color);
}

void draw_entries(const Canvas& canvas, const std::vector<Entry>& entries, float top) {
  const auto width_of = [](const Entry& e) { return px(30) + ImGui::CalcTextSize(e.meaning).x; };
  float width = px(6);
  for (const Entry& entry : entries) width += width_of(entry);
  if (entries.empty() || width + px(16) > size_of(canvas.camera.screen).x) return;
  const Vec2 corner{canvas.camera.screen.max.x - px(8) - width, top};
  canvas.list->AddRectFilled(im(corner), im(corner + Vec2{width, px(24)}),
                             faded(palette::panel, 0.92F), px(4));
  Vec2 at = corner + Vec2{px(14), px(12)};
  for (const Entry& entry : entries) {
    draw_symbol(canvas, entry, at);
    canvas.list->AddText(im(at + Vec2{px(11), -px(8)}), palette::dim, entry.meaning);
    at.x += width_of(entry);
  }
}

void draw_legend(const Canvas& canvas, const Overlays& overlays, const Coloring& coloring,
                 const OtherRun& other) {
  std::vector<Entry> entries{{Symbol::square, palette::body, "finite mass"},
                             {Symbol::hatched, palette::wall, "infinite mass"},
                             {Symbol::square, palette::a, "selected"},
                             {Symbol::square, palette::b, "partner"}};
  if (overlays.is_on("mtvs")) entries.push_back({Symbol::arrow, palette::mtv, "MTV"});
  if (overlays.is_on("minkowski"))
    entries.push_back({Symbol::ring, palette::minkowski, "Minkowski"});
  if (overlays.is_on("contact-points"))
    entries.push_back({Symbol::dot, palette::contact, "contact"});
  if (overlays.is_on("loads")) entries.push_back({Symbol::line, palette::load, "load"});
  if (other.chosen()) entries.push_back({Symbol::ring, palette::alarm, "other run"});
  draw_entries(canvas, entries, canvas.camera.screen.min.y + px(8));

  entries.clear();
  for (const Coloring::Swatch& swatch : coloring.key())
    entries.push_back({Symbol::solid, swatch.color, swatch.meaning.c_str()});
  draw_entries(canvas, entries, canvas.camera.screen.min.y + px(36));
}

}  // namespace

void add_legend_overlay(Parts& parts) {
  parts.add_overlay({Layer::window, draw_legend, "legend", "Legend", "0"});
}

}  // namespace shove::editor
