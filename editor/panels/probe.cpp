// The probe's options and answers, and the queries that a recording made in this step.

#include "workbench/probe.hpp"
#include "debug/script_text.hpp"
#include "debug/text.hpp"
#include "ui/action_queue.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/toolbox.hpp"
#include "ui/widgets.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

struct ProbePanel {
  Viewer& bench;
  ActionQueue& actions;
  Picking& picking;
  Probe& probe;
  Toolbox& toolbox;
};

void draw_options(ProbePanel& panel, const Frame& frame) {
  Probe& probe = panel.probe;
  if (probe.has_shape() && !frame.selected.empty()) {
    form_label("Shape");
    paragraph("that of " + frame.name(frame.selected.front()) + ", which is ignored",
              palette::text);
  } else if (probe.has_shape()) {
    form_label("Radius");
    if (auto typed = text_field("##radius", brief(probe.radius, 6))) {
      panel.actions.defer([&probe, words = std::move(*typed)] {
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
  beside(px(80), 14);
  ImGui::Checkbox("Bounds", &probe.filter.bounds);
  if (!cast) return;
  beside(px(80), 14);
  ImGui::Checkbox("All hits", &probe.all_hits);
}

void draw_answer(ProbePanel& panel, const Frame& frame, const scene::AnsweredQuery& answered) {
  const scene::QueryResult& result = answered.result;
  const auto found = [&](BodyId id, const std::string& detail) {
    short_text(frame.name(id), palette::contact);
    if (ImGui::IsItemHovered()) panel.picking.next_hovered = id;
    words_beside(detail, palette::dim, 6);
  };
  paragraph(summary(answered.query), palette::text);
  clipped_lines(result.bodies.size(), [&](int row) { found(result.bodies[row], ""); });
  clipped_lines(result.hits.size(), [&](int row) {
    const Hit& hit = result.hits[row];
    found(hit.body, percent(hit.fraction) + ", at " + brief(hit.point));
    tooltip("Normal " + brief(hit.normal));
  });
  if (result.place) text(brief(*result.place), palette::contact);
  if (result == scene::QueryResult{}) text("Nothing found.", palette::dim);
}

void draw_probe(ProbePanel& panel) {
  const Frame& frame = panel.bench.frame();
  Probe& probe = panel.probe;
  const bool in_hand = panel.toolbox.holds("probe");
  int kind = in_hand ? probe.kind : -1;
  if (choice({"Point", "Region", "Shape", "Ray", "Cast", "Distance", "Free place"}, kind)) {
    probe.kind = kind;
    panel.actions.defer([&panel] { panel.toolbox.use("probe"); });
  }
  if (!in_hand) {
    paragraph("Choose a query, then click or drag in the view.");
  } else if (probe.kind != Probe::distance) {
    draw_options(panel, frame);
    ImGui::Separator();
    if (const auto answered = ask(probe, frame)) {
      draw_answer(panel, frame, *answered);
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
  for (const scene::AnsweredQuery& answered : frame.queries) draw_answer(panel, frame, answered);
}

}  // namespace

void add_probe_panel(Parts& parts) {
  parts.add_panel({Pane::study, draw_probe, "show-probe", "Probe"});
}

}  // namespace shove::editor
