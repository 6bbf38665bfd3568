// The scrubber, with marks for events and plots of the run.

#include <array>
#include <utility>

#include <shove/scene/limits.hpp>
#include <shove/scene/tracks.hpp>

#include "debug/text.hpp"
#include "document/edits.hpp"
#include "panels/mark_lane.hpp"
#include "panels/script_lane.hpp"
#include "testing/live_check.hpp"
#include "ui/action_queue.hpp"
#include "ui/overlays.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "view/camera.hpp"
#include "workbench/other_run.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

constexpr double least_span = 10;
constexpr int default_span = 200;
/// Move, sweep, test, push and events, from the bottom of the plot up.
constexpr std::array<ImU32, phase_count> phase_colors{palette::wall, palette::a, palette::minkowski,
                                                      palette::b, palette::contact};

std::array<float, phase_count> phase_times(const StepStats& stats) {
  return {stats.move_ms, stats.sweep_ms, stats.test_ms, stats.push_ms, stats.events_ms};
}

float total_time(const StepStats& s) {
  return s.move_ms + s.sweep_ms + s.test_ms + s.push_ms + s.events_ms;
}

struct Axis {
  StepRange range;
  float left = 0;
  float width = 1;

  [[nodiscard]] float x(double step) const {
    return left + static_cast<float>((step - range.first) / range.span) * width;
  }
  [[nodiscard]] double step(float x) const { return range.first + (x - left) / width * range.span; }
};

/// The steps that share a column of the plots: the worst of each figure.
struct Column {
  float left = 0;
  float right = 0;
  StepSummary worst;
};

std::vector<Column> make_columns(const RunLog& log, const Axis& axis) {
  const int stride = static_cast<int>(axis.range.span * px(2) / axis.width) + 1;
  const int last = std::min(log.last_step(), static_cast<int>(axis.range.first + axis.range.span));
  std::vector<Column> columns;
  for (int first = static_cast<int>(axis.range.first) / stride * stride + 1; first <= last;
       first += stride) {
    const int end = std::min(first + stride - 1, last);
    Column column{axis.x(first - 1), axis.x(end), log.steps()[first]};
    StepSummary& worst = column.worst;
    for (int step = first + 1; step <= end; ++step) {
      const StepSummary& next = log.steps()[step];
      worst.begins += next.begins;
      worst.ends += next.ends;
      worst.crushes += next.crushes;
      worst.breaks += next.breaks;
      worst.stats.contacts = std::max(worst.stats.contacts, next.stats.contacts);
      worst.stats.deepest_overlap =
          std::max(worst.stats.deepest_overlap, next.stats.deepest_overlap);
    }
    columns.push_back(column);
  }
  return columns;
}

void draw_ruler(ImDrawList& list, const Axis& axis, float top, float bottom) {
  const double tick = std::max(1.0, round_up_nicely(axis.range.span * px(56) / axis.width));
  const auto last = static_cast<long long>((axis.range.first + axis.range.span) / tick);
  for (auto n = static_cast<long long>(axis.range.first / tick); n <= last; ++n) {
    const double step = static_cast<double>(n) * tick;
    const float x = std::floor(axis.x(step));
    list.AddLine({x, top}, {x, bottom}, faded(palette::line, 0.6F));
    const std::string number = grouped(static_cast<std::uint64_t>(step));
    if (x + px(4) + ImGui::CalcTextSize(number.c_str()).x > axis.left + axis.width) continue;
    list.AddText({x + px(4), top}, palette::dim, number.c_str());
  }
}

void draw_plots(ImDrawList& list, const std::vector<Column>& columns, float top, float row,
                int lanes, float rounding) {
  float deepest = 0;
  float contacts = 1;
  float mean_time = 0;
  for (const Column& column : columns) {
    deepest = std::max(deepest, column.worst.stats.deepest_overlap);
    contacts = std::max(contacts, static_cast<float>(column.worst.stats.contacts));
    mean_time += total_time(column.worst.stats) / static_cast<float>(columns.size());
  }
  for (const Column& column : columns) {
    const auto bar = [&](int line, float from, float to, ImU32 color, float width = 0) {
      if (line >= lanes) return;
      const float base = top + static_cast<float>(line + 1) * row - px(1);
      const float right = width > 0 ? column.right + px(width) / 2 : column.right;
      const auto y = [&](float part) { return base - std::min(part, 1.0F) * (row - px(4)); };
      list.AddRectFilled({width > 0 ? right - px(width) : column.left, y(to)}, {right, y(from)},
                         color);
    };
    const StepStats& stats = column.worst.stats;
    if (column.worst.begins > 0) bar(0, 0.55F, 1, palette::contact, 1.5F);
    if (column.worst.ends > 0) bar(0, 0, 0.45F, palette::dim, 1.5F);
    if (column.worst.crushes > 0) bar(0, 0, 1, palette::alarm, 3);
    if (column.worst.breaks > 0) bar(0, 0, 1, palette::minkowski, 4);
    if (stats.deepest_overlap > rounding)
      bar(1, 0, stats.deepest_overlap / deepest, faded(palette::mtv, 0.7F));
    bar(2, 0, static_cast<float>(stats.contacts) / contacts, faded(palette::contact, 0.55F));
    // Scaled to the mean: one step that the system interrupted would flatten all the others.
    float stacked = 0;
    for (int phase = 0; phase < phase_count && mean_time > 0; ++phase) {
      const float part = phase_times(stats)[phase] / (2.5F * mean_time);
      bar(3, stacked, stacked + part, faded(phase_colors[phase], 0.75F));
      stacked += part;
    }
  }
}

/// Any difference at all shows.
void draw_differences(ImDrawList& list, const Comparison& comparison, const Axis& axis, float top,
                      float row) {
  if (!comparison.parting) return;
  const int stride = static_cast<int>(axis.range.span * px(2) / axis.width) + 1;
  const int first = std::max(comparison.parting->step, static_cast<int>(axis.range.first));
  const int last =
      std::min(comparison.last_step(), static_cast<int>(axis.range.first + axis.range.span));
  if (first > last) return;
  const auto steps = [&](int from, int to) {
    return std::span(comparison.distances).subspan(from - comparison.first_step, to - from + 1);
  };
  const float most = std::ranges::max(steps(first, last));
  for (int step = first; step <= last; step += stride) {
    const int end = std::min(step + stride - 1, last);
    const float distance = std::ranges::max(steps(step, end));
    if (distance == 0) continue;
    const float height = px(2) + distance / most * (row - px(6));
    list.AddRectFilled({axis.x(step - 1), top + row - px(1) - height},
                       {axis.x(end), top + row - px(1)}, faded(palette::alarm, 0.8F));
  }
}

/// For the present step, the frame has the last word: it knows of edits, and of step 0.
StepSummary summary_at(Workbench& bench, int step) {
  StepSummary summary = bench.timeline().log().steps()[step];
  if (summary.stats.deepest_overlap <= bench.frame().rounding) summary.stats.deepest_overlap = 0;
  if (step != bench.timeline().step()) return summary;
  summary.stats.contacts = bench.frame().contacts.size();
  summary.stats.deepest_overlap = bench.frame().deepest_overlap;
  return summary;
}

void draw_readouts(ImDrawList& list, Workbench& bench, const Comparison* comparison, Vec2 corner,
                   float right, float row, int lanes) {
  const int step = bench.timeline().step();
  const StepSummary now = summary_at(bench, step);
  std::vector<std::pair<const char*, std::string>> lines{
      {"Script",
       grouped(script_at(bench.scene(), step).size() + count_steering(bench.scene(), step))},
      {"Events", grouped(now.begins + now.ends + now.crushes + now.breaks)},
      {"Overlap", brief(now.stats.deepest_overlap)},
      {"Contacts", grouped(now.stats.contacts)},
      {"Time", brief(std::round(total_time(now.stats) * 1000) / 1000) + " ms"}};
  lines.resize(lanes);
  if (comparison) {
    const bool compared = step >= comparison->first_step && step <= comparison->last_step();
    lines.emplace_back(
        "Difference",
        compared ? brief(comparison->distances[step - comparison->first_step], 3) : "");
  }
  float y = corner.y + (row - ImGui::GetFontSize()) / 2;
  for (const auto& [name, value] : lines) {
    list.AddText({corner.x, y}, palette::dim, name);
    list.AddText({right - ImGui::CalcTextSize(value.c_str()).x, y}, palette::text, value.c_str());
    y += row;
  }
}

void draw_step_tooltip(Workbench& bench, int step, int slack, bool timings) {
  ImGui::BeginTooltip();
  heading("Step " + grouped(step));
  describe_marks(bench.scene(), step, slack);
  if (step > 0 && step <= bench.timeline().log().last_step()) {
    const StepSummary s = summary_at(bench, step);
    text(grouped(s.begins) + " begin, " + grouped(s.ends) + " end, " + grouped(s.crushes) +
         " crush, " + grouped(s.breaks) + " break");
    text(counted(s.stats.contacts, "contact", "contacts") + ", deepest overlap " +
         brief(s.stats.deepest_overlap));
    for (int phase = 0; timings && phase < phase_count; ++phase) {
      fact(name_of(static_cast<Phase>(phase)),
           brief(std::round(phase_times(s.stats)[phase] * 1000) / 1000) + " ms",
           phase_colors[phase]);
    }
  }
  text("Drag to scrub. The wheel zooms.", palette::dim);
  ImGui::EndTooltip();
}

struct TimelinePanel {
  Workbench& bench;
  ActionQueue& actions;
  const LiveCheck& live;
  ScriptLane& lane;
  const OtherRun& other;
  const Overlays& overlays;
  std::optional<StepRange> timeline_zoom;
  StepRange timeline_range;
  int opening = 0;  ///< Of the document that the zoom is for.
};

void handle_mouse(TimelinePanel& panel, const Axis& axis, double whole_span) {
  if (!ImGui::IsItemActive() && !ImGui::IsItemHovered()) return;
  if (panel.lane.held_script_step) return;
  const ImGuiIO& io = ImGui::GetIO();
  const double at = axis.step(std::clamp(io.MousePos.x, axis.left, axis.left + axis.width));
  const auto step = static_cast<int>(std::lround(at));
  if (ImGui::IsItemActive()) {
    if (step == panel.bench.step() && panel.bench.direction() == 0) return;
    panel.actions.defer([&panel, step] { panel.bench.go_to(step); });
    return;
  }
  if (!panel.lane.script_key_hovered)
    draw_step_tooltip(panel.bench, step, static_cast<int>(axis.range.span * px(4) / axis.width),
                      panel.overlays.is_on("timings"));
  if (io.MouseWheel == 0) return;
  const double span = std::max(axis.range.span * std::pow(0.75, io.MouseWheel), least_span);
  const double first = std::max(0.0, at - (at - axis.range.first) * span / axis.range.span);
  panel.timeline_zoom = span < whole_span ? std::optional(StepRange{first, span}) : std::nullopt;
}

/// A mark for each expectation, with the failing ones on top.
void draw_pins(ImDrawList& list, const TimelinePanel& panel, const Axis& axis, float top) {
  const scene::Scene& scene = panel.bench.scene();
  for (const bool failing : {false, true}) {
    float drawn = -1;
    for (std::size_t index = 0; index < scene.expect.size(); ++index) {
      const scene::Verdict* verdict = panel.live.verdict(scene, index);
      const float x = std::floor(axis.x(scene.expect[index].step));
      if (!verdict || verdict->passed == failing || std::exchange(drawn, x) == x) continue;
      list.AddTriangleFilled({x - px(6), top}, {x, top - px(8)}, {x + px(6), top},
                             failing ? palette::alarm : palette::contact);
    }
  }
}

void draw_step_field(TimelinePanel& panel) {
  Workbench& bench = panel.bench;
  const std::string number = std::to_string(bench.timeline().step());
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(5), 0});
  ImGui::SetNextItemWidth(std::max(px(58), ImGui::CalcTextSize(number.c_str()).x + px(14)));
  if (auto typed = text_field("##step", number)) {
    panel.actions.defer([&bench, words = std::move(*typed)] {
      const int step = parse_count("Step", words);
      if (step > scene::max_steps) throw Error("Step: the last is " + grouped(scene::max_steps));
      bench.go_to(step);
    });
  }
  ImGui::PopStyleVar();
  tooltip("Type a step to go there.");
}

void draw_header(TimelinePanel& panel) {
  const Workbench& bench = panel.bench;
  const Timeline& timeline = bench.timeline();
  const float rate = timeline.arrived().world().settings().steps_per_second;
  heading(bench.moment() ? "Inside step" : "Step");
  ImGui::SameLine(0, px(6));
  draw_step_field(panel);
  ImGui::SameLine(0, px(12));
  text(brief(static_cast<float>(timeline.step()) / rate) + " s", palette::dim);
  const auto recorded = static_cast<int>(bench.scene().hashes.size()) - 1;
  ImGui::SameLine(0, px(18));
  if (const auto step = timeline.log().divergence()) {
    short_text("Recording: differs from step " + grouped(*step), palette::alarm);
  } else if (recorded >= 0 && timeline.log().last_step() >= recorded) {
    short_text("Recording: all " + grouped(recorded) + " steps replay exactly", palette::contact);
  } else {
    short_text(recorded >= 0 ? "Recording: exact so far" : "", palette::dim);
  }
  if (!panel.overlays.is_on("timings")) return;
  const Checkpoints& kept = timeline.checkpoints();
  const std::string memory =
      grouped((kept.bytes() >> 20U) + 1) + " of " + grouped(kept.budget() >> 20U) + " MB";
  const float start = ImGui::GetWindowWidth() - ImGui::CalcTextSize(memory.c_str()).x - px(10);
  if (ImGui::GetWindowPos().x + start < ImGui::GetItemRectMax().x + px(10)) return;
  ImGui::SameLine(start);
  text(memory, palette::dim);
  tooltip("Checkpoints, one every " + grouped(kept.spacing()) + " steps.");
}

void draw_timeline(TimelinePanel& panel) {
  const Workbench& bench = panel.bench;
  const RunLog& log = bench.timeline().log();
  if (std::exchange(panel.opening, bench.openings()) != bench.openings())
    panel.timeline_zoom.reset();
  draw_header(panel);
  const Aabb area = free_area();
  const float left = area.min.x + px(150);
  if (area.max.x - left < 1) return;
  ImGui::SetCursorScreenPos({left, area.min.y});
  ImGui::InvisibleButton("scrubber", {area.max.x - left, size_of(area).y});

  // The range holds still under a drag, which would otherwise chase its own end.
  const double needed = std::max({bench.timeline().length(), bench.step(), default_span});
  const double grain = round_up_nicely(needed / 5);
  const double whole_span = std::ceil(needed / grain) * grain;
  if (auto& zoom = panel.timeline_zoom; zoom && bench.direction() != 0) {
    const double now = bench.step();
    zoom->first = std::clamp(zoom->first, now - zoom->span, now);
  }
  if (!ImGui::IsItemActive()) {
    panel.timeline_range = panel.timeline_zoom.value_or(StepRange{0, whole_span});
  }
  const Axis axis{panel.timeline_range, left, area.max.x - left};

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float top = area.min.y + px(19);
  const Comparison* comparison = panel.other.comparison();
  // Where there is no room for the names of all lanes, the last are left out.
  const int extra = comparison ? 1 : 0;
  const int lanes = std::clamp(static_cast<int>((area.max.y - top) / px(13)) - extra, 1,
                               panel.overlays.is_on("timings") ? 5 : 4);
  const float row = std::max((area.max.y - top) / static_cast<float>(lanes + extra), px(6));
  if (row >= px(12))
    draw_readouts(list, panel.bench, comparison, {area.min.x, top}, left - px(12), row, lanes);
  list.PushClipRect({left - px(5), area.min.y}, {area.max.x + px(5), area.max.y}, true);
  list.AddRectFilled({left, top}, {axis.x(log.last_step()), area.max.y}, palette::canvas);
  draw_ruler(list, axis, area.min.y, area.max.y);
  draw_plots(list, make_columns(log, axis), top + row, row, lanes - 1,
             panel.bench.frame().rounding);
  if (comparison)
    draw_differences(list, *comparison, axis, top + static_cast<float>(lanes) * row, row);
  draw_marks(bench.scene(), {{left, top}, area.max}, axis.range);
  draw_script_lane(panel.lane, {{left, top}, {area.max.x, top + row}}, axis.range);
  handle_mouse(panel, axis, whole_span);
  draw_pins(list, panel, axis, top);

  if (const auto step = log.divergence()) {
    list.AddRectFilled({axis.x(*step), area.min.y}, im(area.max), faded(palette::alarm, 0.15F));
  }
  const float x = std::floor(axis.x(bench.step()));
  list.AddRectFilled({x - px(1), area.min.y}, {x + px(1), area.max.y}, palette::text);
  list.AddTriangleFilled({x - px(5), area.min.y}, {x + px(5), area.min.y}, {x, area.min.y + px(7)},
                         palette::text);
  list.PopClipRect();
}

}  // namespace

void add_timeline_panel(Parts& parts) {
  parts.add_panel({Pane::timeline, draw_timeline});
  parts.add_overlay(
      extra_detail("timings", "Time and memory",
                   "In the timeline: each phase's time, and the checkpoints' memory."));
}

}  // namespace shove::editor
