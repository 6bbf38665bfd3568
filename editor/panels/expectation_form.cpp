#include "panels/expectation_form.hpp"

#include <shove/scene/edit.hpp>

#include "debug/text.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

using scene::Expectation;

/// A line of an expectation's form.
struct ExpectedValue {
  const char* label;
  std::vector<float*> numbers;
  const char* sign = nullptr;  ///< Set if it stands on the expectation's row instead.
};

std::vector<ExpectedValue> values_in(Expectation& expectation) {
  std::vector<ExpectedValue> lines;
  const auto add = [&](const char* label, Vec2& vector) {
    lines.push_back({label, {&vector.x, &vector.y}});
  };
  if (auto* body = std::get_if<scene::ExpectBody>(&expectation.check)) {
    if (body->position) add("Position", *body->position);
    if (body->velocity) add("Velocity", *body->velocity);
    if (body->angle) lines.push_back({"Angle", {&*body->angle}});
  } else if (auto* pair = std::get_if<scene::ExpectPair>(&expectation.check)) {
    lines.push_back({"Depth", {&pair->depth}});
    if (pair->normal) add("Normal", *pair->normal);
  } else if (auto* box = std::get_if<scene::ExpectInside>(&expectation.check)) {
    add("Min", box->inside.min);
    add("Max", box->inside.max);
  } else if (auto* speed = std::get_if<scene::ExpectMaxSpeed>(&expectation.check)) {
    return {{"Speed limit", {&speed->max_speed}, "max"}, {"Tolerance", {&expectation.within}}};
  } else if (auto* apart = std::get_if<scene::ExpectMaxDistance>(&expectation.check)) {
    return {{"Distance limit", {&apart->max_distance}, "max"},
            {"Tolerance", {&expectation.within}}};
  } else if (auto* limit = std::get_if<scene::ExpectMaxOverlap>(&expectation.check)) {
    return {{"Overlap limit", {&limit->max_overlap}, "max"}};
  } else {
    return {};
  }
  lines.push_back({"Tolerance", {&expectation.within}, "±"});
  return lines;
}

struct ExpectationFields {
  Workbench& bench;
  ActionQueue& actions;
  std::size_t index;

  /// What is typed goes to `set` between frames, as one undo step.
  void field(const char* label, const std::string& shown,
             const std::function<void(Expectation&, const std::string&)>& set) const {
    auto typed = text_field("##value", shown);
    if (!typed) return;
    actions.defer([&bench = bench, index = index, label, set, words = std::move(*typed)] {
      bench.edit(label, [&](scene::Scene& scene, int) { set(scene.expect.at(index), words); });
    });
  }

  void number(const ExpectedValue& value, std::size_t line, std::size_t part) const {
    const float now = *value.numbers[part];
    field(value.label, value.sign ? exact(now) : number_to_fit(now),
          [label = value.label, line, part](Expectation& expectation, const std::string& words) {
            *values_in(expectation).at(line).numbers.at(part) = parse_number(label, words);
          });
  }

  void step(const char* label, int now, void (*set)(Expectation&, int)) const {
    form_label(label);
    ImGui::PushID(label);
    field(label, std::to_string(now),
          [label, set](Expectation& expectation, const std::string& words) {
            set(expectation, parse_count(label, words));
          });
    ImGui::PopID();
  }
};

/// A range that would start after the new step shrinks to it.
void set_last_step(Expectation& expectation, int step) {
  const bool passed = scene::first_step(expectation) > step;
  expectation.step = step;
  if (passed) scene::set_first_step(expectation, step);
}

}  // namespace

void draw_main_number(Workbench& bench, ActionQueue& actions, std::size_t index, float left) {
  const ExpectationFields fields{bench, actions, index};
  Expectation expectation = bench.scene().expect[index];
  const auto begin = [left](const char* sign) {
    ImGui::SameLine(left - px(4) - ImGui::CalcTextSize(sign).x);
    ImGui::AlignTextToFramePadding();
    text(sign, palette::dim);
    ImGui::SameLine(left);
    ImGui::SetNextItemWidth(px(62));
  };
  if (const auto* event = std::get_if<scene::ExpectEvent>(&expectation.check)) {
    begin(event->at_least ? "min" : "=");
    fields.field("Count", std::to_string(event->count),
                 [](Expectation& counted, const std::string& words) {
                   std::get<scene::ExpectEvent>(counted.check).count = parse_count("Count", words);
                 });
    return tooltip("How often, up to this step.");
  }
  const std::vector<ExpectedValue> lines = values_in(expectation);
  for (std::size_t line = 0; line < lines.size(); ++line) {
    if (!lines[line].sign) continue;
    begin(lines[line].sign);
    fields.number(lines[line], line, 0);
    return tooltip(lines[line].label);
  }
  ImGui::SameLine(left);
  ImGui::Dummy({px(62), 1});
}

void draw_expectation_form(Workbench& bench, ActionQueue& actions, std::size_t index) {
  const ExpectationFields fields{bench, actions, index};
  Expectation expectation = bench.scene().expect[index];
  const bool ranged = scene::has_range(expectation);
  if (ranged) fields.step("From step", scene::first_step(expectation), scene::set_first_step);
  fields.step(ranged ? "To step" : "At step", expectation.step, set_last_step);
  const std::vector<ExpectedValue> lines = values_in(expectation);
  for (std::size_t line = 0; line < lines.size(); ++line) {
    if (lines[line].sign) continue;
    form_label(lines[line].label);
    const float width = field_width(lines[line].numbers.size());
    for (std::size_t part = 0; part < lines[line].numbers.size(); ++part) {
      if (part > 0) ImGui::SameLine(0, px(4));
      ImGui::PushID(static_cast<int>(2 * line + part));
      ImGui::SetNextItemWidth(width);
      fields.number(lines[line], line, part);
      ImGui::PopID();
    }
  }
}

}  // namespace shove::editor
