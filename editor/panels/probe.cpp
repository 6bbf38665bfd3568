// The probe's options and answers, and the queries that a recording made in this step.

#include "debug/script_text.hpp"
#include "debug/text.hpp"
#include "panels/panels.hpp"
#include "ui/editor.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

bool choice(std::initializer_list<const char*> labels, int& current) {
  bool pressed = false;
  int index = 0;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(5), ImGui::GetStyle().FramePadding.y});
  for (const char* label : labels) {
    if (index > 0) ImGui::SameLine(0, px(2));
    if (ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(label).x + px(10)) ImGui::NewLine();
    if (toggle_button(label, current == index)) {
      current = index;
      pressed = true;
    }
    ++index;
  }
  ImGui::PopStyleVar();
  return pressed;
}

void draw_options(Editor& editor, const Frame& frame) {
  Probe& probe = editor.panels.probe;
  if (probe.has_shape() && !frame.selected.empty()) {
    form_label("Shape");
    text("that of " + frame.name(frame.selected.front()) + ", which is ignored");
  } else if (probe.has_shape()) {
    form_label("Radius");
    if (auto typed = text_field("##radius", brief(probe.radius, 6))) {
      editor.defer([&probe, words = std::move(*typed)] {
        const Disk disk{parse_number("Radius", words)};
        validate(Shape{disk});
        probe.radius = disk.radius;
      });
    }
    tooltip("Of a disk. Select a body to probe with its shape instead.");
  }
  const bool cast = probe.kind == Probe::ray || probe.kind == Probe::cast;
  if (cast) {
    form_label("From inside");
    int inside = static_cast<int>(probe.inside);
    if (choice({"ignore", "hit", "exit"}, inside)) probe.inside = static_cast<StartInside>(inside);
  }
  layer_picker("Mask", probe.filter.mask);
  ImGui::Checkbox("Sensors", &probe.filter.sensors);
  ImGui::SameLine(0, px(14));
  ImGui::Checkbox("Bounds", &probe.filter.bounds);
  if (!cast) return;
  ImGui::SameLine(0, px(14));
  ImGui::Checkbox("All hits", &probe.all_hits);
}

void draw_answer(Editor& editor, const Frame& frame, const scene::AnsweredQuery& answered) {
  const scene::QueryResult& result = answered.result;
  const auto found = [&](BodyId id, const std::string& detail) {
    text(frame.name(id), palette::contact);
    if (ImGui::IsItemHovered()) editor.next_hovered = id;
    ImGui::SameLine();
    text(detail, palette::dim);
  };
  text(summary(answered.query));
  clipped_lines(result.bodies.size(), [&](int row) { found(result.bodies[row], ""); });
  clipped_lines(result.hits.size(), [&](int row) {
    const Hit& hit = result.hits[row];
    found(hit.body, percent(hit.fraction) + ", at " + brief(hit.point));
    tooltip("Normal " + brief(hit.normal));
  });
  if (result.place) text(brief(*result.place), palette::contact);
  if (result == scene::QueryResult{}) text("Nothing found.", palette::dim);
}

}  // namespace

void draw_probe(Editor& editor) {
  const Frame& frame = editor.bench.frame();
  Probe& probe = editor.panels.probe;
  const bool in_hand = editor.tool_kind() == ToolKind::probe;
  int kind = in_hand ? probe.kind : -1;
  if (choice({"Point", "Region", "Shape", "Ray", "Cast", "Distance", "Free place"}, kind)) {
    probe.kind = kind;
    editor.defer([&editor] { editor.use_tool(ToolKind::probe); });
  }
  if (!in_hand) {
    paragraph("Choose a query, then click or drag in the view.");
  } else if (probe.kind != Probe::distance) {
    draw_options(editor, frame);
    ImGui::Separator();
    if (const auto answered = ask(probe, frame)) {
      draw_answer(editor, frame, *answered);
    } else {
      paragraph("Click or drag in the view.");
    }
  } else if (const auto found = distance_between(frame, probe.from, probe.to)) {
    fact(found->distance < 0 ? "Overlap" : "Gap", exact(std::abs(found->distance)));
    fact("Normal", brief(found->normal));
    fact("Midway", brief(found->point));
  } else {
    paragraph("Drag from one body to another.");
  }
  if (frame.queries.empty()) return;
  ImGui::Separator();
  heading("The game asked in this step");
  for (const scene::AnsweredQuery& answered : frame.queries) draw_answer(editor, frame, answered);
}

}  // namespace shove::editor
