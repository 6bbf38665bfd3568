#include "panels/sweep_strip.hpp"

#include <cmath>

#include "debug/text.hpp"
#include "debug/vectors.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

/// The pointer takes the end of a passing range from this many points away.
constexpr float end_snap = 5;
constexpr std::size_t most_listed_ranges = 3;

/// Round the present value.
Vec2 usual_range(const std::string& field, float value) {
  if (std::isinf(value)) return {1, 1000};
  if (field == "mass") return {value / 10, value * 10};
  if (field == "bounce") return {0, 1};
  if (field == "softness") return {0, 0.9F};
  if (field.ends_with("angle")) return {value - 90, value + 90};
  if (field.find("position") != std::string::npos) return {value - 2, value + 2};
  return value == 0 ? Vec2{0, 1}
                    : Vec2{std::min(value / 4, value * 4), std::max(value / 4, value * 4)};
}

void go_to_value(SweepStrip& strip, float value) {
  strip.actions.defer([&strip, variation = *strip.sweep.variation(), value] {
    strip.bench.edit("Set " + variation.field, [&](scene::Scene& scene, int) {
      scene = varied(std::move(scene), variation, value);
    });
  });
}

void draw_band(SweepStrip& strip) {
  const scene::Variation& range = *strip.sweep.variation();
  const scene::Sweep& found = strip.sweep.result();
  const Aabb area = free_area();
  const Vec2 size{size_of(area).x, px(20)};
  const auto x_of = [&](float value) {
    const float share = found.logarithmic
                            ? std::log(value / range.low) / std::log(range.high / range.low)
                            : (value - range.low) / (range.high - range.low);
    return area.min.x + share * size.x;
  };
  const bool clicked = ImGui::InvisibleButton("sweep", im(size));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float bottom = area.min.y + size.y;
  list.AddRectFilled(im(area.min), im(area.min + size), faded(palette::alarm, 0.35F));
  for (const auto& [low, high] : found.passes)
    list.AddRectFilled({x_of(low) - 1, area.min.y}, {x_of(high) + 1, bottom}, palette::contact);
  for (const scene::Trial& trial : found.trials)
    list.AddLine({x_of(trial.value), bottom - px(4)}, {x_of(trial.value), bottom}, palette::canvas);
  if (const float now = strip.sweep.value(); now >= range.low && now <= range.high)
    list.AddRectFilled({x_of(now) - px(1), area.min.y - px(2)}, {x_of(now) + px(1), bottom + px(2)},
                       palette::text);
  if (!ImGui::IsItemHovered()) return;
  const auto apart = [&](const scene::Trial& trial) {
    const bool is_end = std::ranges::any_of(found.passes, [&](const auto& pass) {
      return pass[0] == trial.value || pass[1] == trial.value;
    });
    return std::abs(x_of(trial.value) - ImGui::GetMousePos().x) - (is_end ? px(end_snap) : 0);
  };
  const scene::Trial& nearest = *std::ranges::min_element(found.trials, {}, apart);
  strip.sweep.pointed_at = nearest.value;
  tooltip(brief(nearest.value, 6) + (nearest.passed ? " passes." : " fails.") +
          " A click gives the scene this value.");
  if (clicked) go_to_value(strip, nearest.value);
}

std::string passes_text(const scene::Sweep& found) {
  if (found.passes.empty()) return "No value that was tried passes.";
  std::string words = "Passes";
  for (std::size_t index = 0; index < std::min(found.passes.size(), most_listed_ranges); ++index)
    words += (index == 0 ? " from " : ", from ") + brief(found.passes[index][0], 5) + " to " +
             brief(found.passes[index][1], 5);
  return words + (found.passes.size() > most_listed_ranges ? ", and more." : ".");
}

}  // namespace

void offer_sweep(SweepStrip& strip, const std::string& body, const std::string& field,
                 float value) {
  if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    const Vec2 range = usual_range(field, value);
    strip.low = brief(range.x);
    strip.high = brief(range.y);
    ImGui::OpenPopup("sweep");
  }
  ImGui::SetNextWindowSize({px(240), 0});
  if (!ImGui::BeginPopup("sweep")) return;
  heading("Sweep " + body + '.' + field);
  paragraph("Finds the values, from the start, at which the test passes.");
  form_label("From");
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  bool go = live_field("##low", strip.low, "");
  form_label("To");
  go |= live_field("##high", strip.high, "");
  if (toggle_button("Sweep", true) || go) {
    ImGui::CloseCurrentPopup();
    strip.actions.defer([&strip, body, field] {
      strip.sweep.start(strip.bench.running_scene(), {body, field, parse_number("From", strip.low),
                                                      parse_number("To", strip.high)});
      strip.panes.show("show-expectations");
    });
  }
  ImGui::EndPopup();
}

void draw_sweep(SweepStrip& strip) {
  strip.sweep.pointed_at.reset();
  const scene::Variation* range = strip.sweep.variation();
  if (!range) return;
  ImGui::Separator();
  if (ImGui::Button("End the sweep")) strip.actions.defer([&strip] { strip.sweep.forget(); });
  words_beside(
      range->body + '.' + range->field + ", " + brief(range->low) + " to " + brief(range->high),
      palette::text, 8);
  if (const scene::Sweep& found = strip.sweep.result(); found.trials.empty()) {
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, palette::accent);
    ImGui::ProgressBar(strip.sweep.progress(), {-1, px(20)});
    ImGui::PopStyleColor();
    paragraph("Sweeping…");
  } else {
    draw_band(strip);
    paragraph(passes_text(found), found.passes.empty() ? palette::alarm : palette::contact);
  }
  ImGui::Separator();
}

}  // namespace shove::editor
