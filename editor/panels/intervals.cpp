// The strip of x intervals, which shares the viewport's x axis.

#include <algorithm>

#include "debug/text.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/toolbox.hpp"
#include "ui/widgets.hpp"
#include "view/camera.hpp"
#include "view/coloring.hpp"
#include "view/fonts.hpp"
#include "view/lanes.hpp"
#include "view/marks.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

/// Beyond this many, bars would be thinner than a pixel, and only their density is drawn.
constexpr std::size_t max_bars = 1200;
/// In points: of a row at its highest, and of the lowest that takes a name.
constexpr float full_row = 17;
constexpr float least_named_row = 11;

void draw_funnel(const Frame& frame) {
  const Funnel& funnel = frame.funnel;
  // In a narrow pane the words are left to the tooltips.
  const bool wordy = ImGui::GetContentRegionAvail().x > px(570);
  const auto stage = [&](std::uint64_t count, std::string_view one, std::string_view many,
                         const char* tip) {
    const std::string_view words = count == 1 ? one : many;
    const std::size_t arrow = words.find("→");
    const std::string_view shown =
        wordy || arrow == std::string_view::npos ? words : words.substr(arrow);
    if (ImGui::CalcTextSize((grouped(count) + ' ' + std::string(shown)).c_str()).x >
        size_of(free_area()).x)
      return;
    ImGui::BeginGroup();
    text(grouped(count));
    ImGui::SameLine(0, px(4));
    text(shown, palette::dim);
    ImGui::EndGroup();
    tooltip(grouped(count) + ' ' + std::string(words.substr(0, words.find("  "))) + '\n' + tip);
    ImGui::SameLine();
  };
  if (ImGui::GetContentRegionAvail().x > px(680)) {
    heading("X intervals");
    tooltip("One bar a body. Inside a step, the faint ends are where else it may get.");
    ImGui::SameLine(0, px(18));
  }
  stage(funnel.all_pairs, "pair  →", "pairs  →", "Every body with every other.");
  if (funnel.x_overlaps) {
    stage(*funnel.x_overlaps, "overlaps on x  →", "overlap on x  →", "What the sweep finds.");
  }
  stage(funnel.candidates, "candidate  →", "candidates  →",
        "Those that also overlap on y and can push, and so reach the exact test.");
  stage(funnel.overlapping, "overlapping", "overlapping",
        "Those that the test finds in each other.");
  ImGui::SameLine(0, px(18));
  stage(frame.contacts.size(), "contact", "contacts",
        "Pairs that touch or overlap once the step is over.");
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
  text_within(area.min + Vec2{px(10), 0}, area.max.x, words, palette::dim);
}

struct IntervalsPanel {
  Viewer& bench;
  Picking& picking;
  Camera& camera;
  const Toolbox& toolbox;
  LaneKeeper lanes{};
};

/// The colours that differ from a body's own: the sweep's verdicts, and hovering.
std::vector<ImU32> highlights(const IntervalsPanel& panel, const Frame& frame) {
  std::vector<ImU32> colors(frame.bodies.size());
  const auto mark = [&](BodyId id, ImU32 color) {
    if (frame.find(id) && !frame.selects(id)) colors[frame.slots[id.index]] = color;
  };
  for (const SweepCandidate& other : frame.candidates) mark(other.id, color_of(other.verdict));
  mark(frame.swept, palette::a);
  mark(panel.picking.hovered, palette::text);
  return colors;
}

/// The whole bar is the interval that the sweep sees, and its solid part the body's own.
void draw_bar(IntervalsPanel& panel, const Bar& bar, float top, float pitch, ImU32 highlight) {
  const Frame& frame = panel.bench.frame();
  const ShownBody& body = frame.bodies[bar.body];
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool roomy = pitch >= px(5);
  const Aabb box{{std::round(bar.left), roomy ? std::floor(top) : top},
                 {std::max(std::round(bar.right), std::round(bar.left) + 1),
                  roomy ? std::floor(top + pitch) - 1 : top + pitch * 0.7F}};
  const bool lit = highlight != 0 || body.selected || frame.in_focus(body.id);
  const ImU32 color = highlight != 0 ? highlight : color_of(frame, body);
  const auto own = [&](Vec2 corner) {
    return std::clamp(std::round(panel.camera.to_screen(corner).x), box.min.x, box.max.x);
  };
  if (body.reach != body.box) list.AddRectFilled(im(box.min), im(box.max), faded(color, 0.1F));
  list.AddRectFilled({own(body.box.min), box.min.y},
                     {std::max(own(body.box.max), own(body.box.min) + 1), box.max.y},
                     faded(color, (roomy ? 0.22F : 0.55F) + (lit ? 0.3F : 0)));
  if (roomy) list.AddRect(im(box.min), im(box.max), faded(color, lit ? 1 : 0.6F));
  if (holds({box.min, {box.max.x, top + pitch}}, vec(ImGui::GetMousePos())) &&
      ImGui::IsItemHovered())
    panel.picking.next_hovered = body.id;

  if (pitch < px(least_named_row)) return;
  const char* name = body.look->name.c_str();
  want_glyphs(name);
  const float height = std::min(size_of(box).y, ImGui::GetFontSize());
  const float width = ImGui::CalcTextSize(name).x * height / ImGui::GetFontSize() + px(6);
  const bool fits = width <= size_of(box).x;
  if (!fits && !(body.selected && frame.has_small_selection())) return;
  const float x = fits                                            ? box.min.x
                  : box.max.x + width < panel.camera.screen.max.x ? box.max.x
                                                                  : box.min.x - width;
  list.AddText(nullptr, height, {std::round(x + px(4)), box.min.y}, fits ? palette::text : color,
               name);
}

/// A small selection has the top rows to itself, one a body. Returns their height.
float draw_selected_bars(IntervalsPanel& panel, const std::vector<Bar>& bars, const Aabb& area,
                         const std::vector<ImU32>& colors) {
  const Frame& frame = panel.bench.frame();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float pitch = std::max(
      std::min(px(full_row),
               size_of(area).y / 2 / static_cast<float>(std::max<std::size_t>(bars.size(), 1))),
      px(least_named_row));
  float top = area.min.y;
  for (const Bar& bar : bars) {
    const ShownBody& body = frame.bodies[bar.body];
    for (const Vec2 corner : {body.box.min, body.box.max}) {
      const float x = std::floor(panel.camera.to_screen(corner).x);
      list.AddRectFilled({x, ImGui::GetWindowPos().y}, {x + 1, top},
                         faded(color_of(frame, body), 0.3F));
    }
    draw_bar(panel, bar, top, pitch, colors[bar.body]);
    top += pitch;
  }
  return top - area.min.y;
}

void draw_intervals(IntervalsPanel& panel) {
  const Frame& frame = panel.bench.frame();
  const Camera& camera = panel.camera;
  draw_funnel(frame);
  Aabb area{{camera.screen.min.x, free_area().min.y}, {camera.screen.max.x, free_area().max.y}};
  ImGui::InvisibleButton("strip", im(size_of(free_area())));
  const bool over = ImGui::IsItemHovered();

  std::vector<Bar> bars;
  std::vector<Bar> selected;
  bars.reserve(frame.bodies.size());
  for (std::size_t index = 0; index < frame.bodies.size(); ++index) {
    const ShownBody& body = frame.bodies[index];
    const float left = camera.to_screen(body.reach.min).x;
    const float right = camera.to_screen(body.reach.max).x;
    const bool apart = body.selected && frame.has_small_selection();
    if (!apart && (right < area.min.x || left > area.max.x)) continue;
    const auto in_strip = [&](float x) { return std::clamp(x, area.min.x - 2, area.max.x + 2); };
    (apart ? selected : bars).push_back({in_strip(left), in_strip(right), index});
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect({area.min.x, ImGui::GetWindowPos().y}, im(area.max));
  const std::vector<ImU32> colors = highlights(panel, frame);
  area.min.y += draw_selected_bars(panel, selected, area, colors);
  if (bars.size() > max_bars) {
    draw_density(list, bars, area);
  } else {
    const int lanes = panel.lanes.stack(bars, 2, panel.toolbox.in_stroke());
    const float pitch =
        std::clamp(size_of(area).y / static_cast<float>(std::max(lanes, 1)), 0.0F, px(full_row));
    for (const Bar& bar : bars)
      draw_bar(panel, bar, area.min.y + static_cast<float>(bar.lane) * pitch, pitch,
               colors[bar.body]);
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
