// The region that a body can get to, and what is marked in it.

#include <cmath>

#include "ui/parts.hpp"
#include "view/canvas.hpp"
#include "workbench/live_reach.hpp"

namespace shove::editor {
namespace {

/// Above this many edges in view, the fill alone shows the region.
constexpr std::size_t most_stroked_edges = 20'000;
constexpr int most_findings_drawn = 500;
constexpr int most_findings_tagged = 12;

/// By rows of pixels, since the region may have any number of holes.
void fill_region(const Canvas& canvas, const scene::Reach& reach) {
  const Aabb& screen = canvas.camera.screen;
  const float pitch = std::round(px(2));
  const float count = std::ceil(size_of(screen).y / pitch);
  std::vector<std::vector<float>> crossings(static_cast<std::size_t>(count));
  const auto row_after = [&](float y) {
    return static_cast<std::size_t>(
        std::clamp(std::ceil((y - screen.min.y) / pitch - 0.5F), 0.0F, count));
  };
  for (const auto& edge : reach.border) {
    const Vec2 from = canvas.camera.to_screen(edge[0]);
    const Vec2 to = canvas.camera.to_screen(edge[1]);
    const std::size_t end = row_after(std::max(from.y, to.y));
    for (std::size_t row = row_after(std::min(from.y, to.y)); row < end; ++row) {
      const float y = screen.min.y + (static_cast<float>(row) + 0.5F) * pitch;
      crossings[row].push_back(std::clamp(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y),
                                          screen.min.x, screen.max.x));
    }
  }
  float top = screen.min.y;
  for (std::vector<float>& row : crossings) {
    std::ranges::sort(row);
    for (std::size_t index = 1; index < row.size(); index += 2) {
      if (row[index - 1] < row[index])
        canvas.list->AddRectFilled({row[index - 1], top}, {row[index], top + pitch},
                                   faded(palette::minkowski, 0.22F));
    }
    top += pitch;
  }
}

void draw_region(const Canvas& canvas, const LiveReach& live) {
  if (!live.result()) return;
  const scene::Reach& reach = live.result()->reach;
  fill_region(canvas, reach);
  const Aabb view = canvas.camera.visible();
  const auto is_in_view = [&](const auto& edge) {
    return overlaps(view, box_between(edge[0], edge[1]));
  };
  if (static_cast<std::size_t>(std::ranges::count_if(reach.border, is_in_view)) >
      most_stroked_edges)
    return;
  for (const auto& edge : reach.border) {
    if (is_in_view(edge)) canvas.line(edge[0], edge[1], faded(palette::minkowski, 0.8F));
  }
}

void draw_reach_findings(const Canvas& canvas, const LiveReach& live) {
  using Kind = LiveReach::Kind;
  if (!live.result()) return;
  const float point = px(1) / canvas.camera.scale;
  int drawn = 0;
  for (const LiveReach::Finding& finding : live.result()->findings) {
    if (!holds(canvas.camera.visible(), finding.point)) continue;
    if (++drawn > most_findings_drawn) return;
    const bool severe = finding.kind == Kind::leak || finding.kind == Kind::sensor;
    const ImU32 color = severe                       ? palette::alarm
                        : finding.kind == Kind::miss ? palette::mtv
                                                     : palette::contact;
    const float radius = (severe ? 14.0F : 6.0F) * point;
    canvas.polygon({{finding.point}, radius}, color, severe ? 3 : 1.5F);
    if (finding.kind == Kind::miss || finding.kind == Kind::sensor)
      canvas.line(finding.point - 0.7F * radius, finding.point + 0.7F * radius, color, 1.5F);
    const Vec2 inwards{0, finding.point.y > canvas.camera.centre.y ? -1 : 1};
    if (drawn <= most_findings_tagged && (severe || live.result()->body_size > 30 * point))
      canvas.tag(finding.point + inwards * radius, inwards, finding.words, color);
  }
}

}  // namespace

void add_reach_overlay(Parts& parts) {
  parts.add_overlay({Layer::marks, draw_region});
  parts.add_overlay({Layer::tags, draw_reach_findings});
}

}  // namespace shove::editor
