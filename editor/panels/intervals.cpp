// The strip of x intervals, which shares the viewport's x axis.

#include <limits>

#include "debug/text.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/widgets.hpp"
#include "view/body_batch.hpp"
#include "view/camera.hpp"
#include "view/lanes.hpp"
#include "view/marks.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

/// Beyond this many, bars would be thinner than a pixel, and only their density is drawn.
constexpr std::size_t max_bars = 1200;

void draw_funnel(const Funnel& funnel) {
  const auto stage = [](std::uint64_t count, const char* one, const char* many, const char* tip) {
    ImGui::BeginGroup();
    text(grouped(count));
    ImGui::SameLine(0, px(4));
    text(count == 1 ? one : many, palette::dim);
    ImGui::EndGroup();
    tooltip(tip);
    ImGui::SameLine();
  };
  if (ImGui::GetContentRegionAvail().x > px(540)) {
    heading("X intervals");
    tooltip("One bar a body. A bar is bright where that of a finite mass overlaps it.");
    ImGui::SameLine(0, px(18));
  }
  stage(funnel.all_pairs, "pair  →", "pairs  →", "Every body with every other.");
  if (funnel.x_overlaps) {
    stage(*funnel.x_overlaps, "overlaps on x  →", "overlap on x  →", "What the sweep finds.");
  }
  stage(funnel.candidates, "candidate  →", "candidates  →",
        "Those that also overlap on y and can push, and so reach the exact test.");
  stage(funnel.contacts, "contact", "contacts", "Those that really touch.");
  ImGui::NewLine();
}

/// How many bars cover each column of pixels.
std::vector<int> coverage(const std::vector<Bar>& bars, const Aabb& area) {
  std::vector<int> counts(static_cast<std::size_t>(size_of(area).x) + 2);
  const auto column = [&](float x) {
    return static_cast<std::size_t>(std::clamp(x - area.min.x + 0.5F, 0.0F, size_of(area).x));
  };
  for (const Bar& bar : bars) {
    ++counts[column(bar.left)];
    --counts[std::max(column(bar.right), column(bar.left) + 1)];
  }
  for (std::size_t x = 1; x < counts.size(); ++x) counts[x] += counts[x - 1];
  return counts;
}

void draw_density(ImDrawList& list, const std::vector<Bar>& bars, const Aabb& area) {
  const std::vector<int> counts = coverage(bars, area);
  const int most = std::max(1, *std::max_element(counts.begin(), counts.end()));
  for (std::size_t column = 0; column < counts.size(); ++column) {
    const float x = area.min.x + static_cast<float>(column);
    const float height = static_cast<float>(counts[column]) / static_cast<float>(most);
    list.AddRectFilled({x, area.max.y - height * (size_of(area).y - px(18))}, {x + 1, area.max.y},
                       faded(palette::body, 0.4F));
  }
  const std::string words = grouped(bars.size()) + " intervals, up to " + grouped(most) +
                            " deep. Zoom in for one bar a body.";
  list.AddText(im(area.min + Vec2{px(10), 0}), palette::dim, words.c_str());
}

struct IntervalsPanel {
  Workbench& bench;
  Picking& picking;
  Camera& camera;
};

/// The colours that differ from a body's own: the sweep's verdicts, and hovering.
std::vector<ImU32> highlights(const IntervalsPanel& panel, const Frame& frame) {
  std::vector<ImU32> colors(frame.bodies.size());
  const auto mark = [&](BodyId id, ImU32 color) {
    if (frame.find(id)) colors[frame.slots[id.index]] = color;
  };
  for (const SweepCandidate& other : frame.candidates) mark(other.id, color_of(other.verdict));
  mark(frame.swept, palette::a);
  mark(panel.picking.hovered, palette::text);
  return colors;
}

void draw_bars(IntervalsPanel& panel, std::vector<Bar>& bars, const Aabb& area, bool over) {
  const Frame& frame = panel.bench.frame();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const int lanes = stack_in_lanes(bars, 1);
  const float pitch = std::min(size_of(area).y / static_cast<float>(std::max(lanes, 1)), px(19));
  const std::vector<ImU32> colors = highlights(panel, frame);
  // A room's long walls overlap everything on x, which would leave nothing unmarked.
  const auto finite = [&](const Bar& b) { return frame.bodies[b.body].def.mass != infinite_mass; };
  float earlier_right = -std::numeric_limits<float>::infinity();
  for (std::size_t index = 0; index < bars.size(); ++index) {
    const Bar& bar = bars[index];
    const ShownBody& body = frame.bodies[bar.body];
    const float top = area.min.y + static_cast<float>(bar.lane) * pitch;
    const float bottom = pitch >= 3 ? std::floor(top + pitch) - 1 : top + pitch * 0.75F;
    const Aabb box{{bar.left, pitch >= 3 ? std::floor(top) : top},
                   {std::max(bar.right, bar.left + 1), bottom}};
    const bool paired = frame.in_focus(body.id);
    const bool lit = colors[bar.body] != 0 || (!frame.swept && (body.selected || paired));
    const ImU32 color = colors[bar.body] != 0 ? colors[bar.body] : color_of(frame, body);
    list.AddRectFilled(im(box.min), im(box.max), faded(color, lit ? 0.65F : 0.27F));
    const auto brighten = [&](float left, float right) {
      if (left >= right || (frame.swept && !lit)) return;
      list.AddRectFilled({left, box.min.y}, {right, box.max.y}, faded(color, lit ? 1 : 0.55F));
    };
    float done = std::clamp(earlier_right, bar.left, bar.right);
    float run_start = bar.left;
    for (std::size_t next = index + 1; next < bars.size() && done < bar.right; ++next) {
      if (bars[next].left > bar.right) break;
      if (!finite(bars[next])) continue;
      if (bars[next].left > done) {
        brighten(run_start, done);
        run_start = bars[next].left;
      }
      done = std::clamp(bars[next].right, done, bar.right);
    }
    brighten(run_start, done);
    if (finite(bar)) earlier_right = std::max(earlier_right, bar.right);

    const std::string& name = body.look->name;
    if (pitch >= px(16) && ImGui::CalcTextSize(name.c_str()).x + px(8) < bar.right - bar.left) {
      list.AddText({std::floor(std::max(bar.left, area.min.x) + px(4)), box.min.y},
                   lit ? palette::backdrop : palette::text, name.c_str());
    }
    if (over && holds({box.min, {box.max.x, top + pitch}}, vec(ImGui::GetMousePos()))) {
      panel.picking.next_hovered = body.id;
    }
  }
}

void draw_intervals(IntervalsPanel& panel) {
  const Frame& frame = panel.bench.frame();
  Camera& camera = panel.camera;
  draw_funnel(frame.funnel);
  const Aabb area{{camera.screen.min.x, free_area().min.y},
                  {camera.screen.max.x, free_area().max.y}};
  ImGui::InvisibleButton("strip", im(size_of(free_area())));
  const bool over = ImGui::IsItemHovered();

  std::vector<Bar> bars;
  bars.reserve(frame.bodies.size());
  for (std::size_t index = 0; index < frame.bodies.size(); ++index) {
    const float left = camera.to_screen(frame.bodies[index].reach.min).x;
    const float right = camera.to_screen(frame.bodies[index].reach.max).x;
    if (right < area.min.x || left > area.max.x) continue;
    bars.push_back({std::max(left, area.min.x - 2), std::min(right, area.max.x + 2), index});
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(im(area.min), im(area.max));
  if (bars.size() > max_bars) {
    draw_density(list, bars, area);
  } else {
    draw_bars(panel, bars, area, over);
  }
  if (const ShownBody* swept = frame.find(frame.swept)) {
    const float left = camera.to_screen(swept->reach.min).x;
    list.AddRectFilled({left, area.min.y}, {camera.to_screen(swept->reach.max).x, area.max.y},
                       faded(palette::a, 0.09F));
    list.AddLine({left, area.min.y}, {left, area.max.y}, palette::a, px(1.5F));
  }
  list.PopClipRect();

  const ShownBody* body = over ? frame.find(panel.picking.next_hovered) : nullptr;
  if (!body) return;
  tooltip(body->look->name + "\nx from " + brief(body->reach.min.x) + " to " +
          brief(body->reach.max.x));
  if (ImGui::IsItemClicked()) panel.picking.choose_later(body->look->name);
}

}  // namespace

void add_intervals_panel(Parts& parts) { parts.add_panel({Pane::strip, draw_intervals}); }

}  // namespace shove::editor
