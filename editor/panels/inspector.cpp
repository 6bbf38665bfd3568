// The fields of the selected bodies. It shows the first, and an edit goes to all.

#include "debug/text.hpp"
#include "document/edits.hpp"
#include "panels/body_fields.hpp"
#include "ui/agenda.hpp"
#include "ui/commands.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

template <typename Kind, float Kind::* Member>
float* shape_field(BodyDef& def) {
  auto* shape = std::get_if<Kind>(&def.shape);
  return shape ? &(shape->*Member) : nullptr;
}

template <int Axis>
float* box_side(BodyDef& def) {
  auto* box = std::get_if<Box>(&def.shape);
  return box ? &box->size[Axis] : nullptr;
}

struct InspectorPanel {
  Workbench& bench;
  Agenda& agenda;
  Commands& commands;
  BodyFields& fields;
};

void draw_names(InspectorPanel& panel, const Frame& frame, const scene::Body& look) {
  if (frame.selected.size() > 1) {
    paragraph("Showing " + look.name + "; editing all " + grouped(frame.selected.size()) + ".");
    return;
  }
  form_label("Name");
  if (auto name = text_field("##name", look.name)) {
    panel.agenda.defer(
        [&panel, from = look.name, to = std::move(*name)] { panel.bench.rename(from, to); });
  }
  form_label("Label");
  if (auto label = text_field("##label", look.label, "none")) {
    panel.agenda.defer([&panel, words = std::move(*label)] {
      panel.bench.edit_selection("Label", [&](scene::Body& body) { body.label = words; });
    });
  }
}

void draw_shape(InspectorPanel& panel, const BodyDef& def) {
  number_line(panel.fields, def, "Size", {box_side<0>, box_side<1>});
  number_line(panel.fields, def, "Radius", {shape_field<Disk, &Disk::radius>});
  number_line(panel.fields, def, "Length", {shape_field<Capsule, &Capsule::length>});
  number_line(panel.fields, def, "Radius", {shape_field<Capsule, &Capsule::radius>});
  if (const auto* polygon = std::get_if<Polygon>(&def.shape)) {
    form_label("Shape");
    text("polygon, " + grouped(polygon->points.size()) + " points");
  }
  if (const auto* compound = std::get_if<Compound>(&def.shape)) {
    form_label("Shape");
    text("compound, " + grouped(compound->parts.size()) + " parts");
  }
}

void draw_inspector(InspectorPanel& panel) {
  const Frame& frame = panel.bench.frame();
  if (frame.selected.empty()) {
    paragraph("Click a body to edit it. Shift+click a second one to study the pair.");
    return;
  }
  const ShownBody& body = *frame.find(frame.selected.front());
  const BodyDef& def = body.def;
  ImGui::PushID(static_cast<int>(body.id.index));
  draw_names(panel, frame, *body.look);
  number_line(panel.fields, def, "Position",
              {[](BodyDef& d) { return &d.position.x; }, [](BodyDef& d) { return &d.position.y; }});
  number_line(panel.fields, def, "Angle", {[](BodyDef& d) { return &d.angle; }});
  draw_shape(panel, def);
  number_line(panel.fields, def, "Mass", {[](BodyDef& d) { return &d.mass; }}, px(82));
  ImGui::SameLine();
  bool infinite = def.mass == infinite_mass;
  if (ImGui::Checkbox("infinite", &infinite)) panel.commands.run("infinite");
  tooltip(describe(panel.commands.find("infinite")));
  number_line(panel.fields, def, "Velocity",
              {[](BodyDef& d) { return &d.velocity.x; }, [](BodyDef& d) { return &d.velocity.y; }});
  number_line(panel.fields, def, "Bounce", {[](BodyDef& d) { return &d.bounce; }});
  tooltip("0 to 1. Above 0, contacts change the velocity.");
  ImGui::PopID();
  ImGui::Spacing();
  panel.commands.button("frame-selection", "Frame");
  ImGui::SameLine();
  panel.commands.button("lock", "Lock");
  ImGui::SameLine();
  panel.commands.button("hide", "Hide");
  ImGui::SameLine();
  panel.commands.button("delete", "Delete");
  if (!is_authored_start(panel.bench.scene(), panel.bench.step())) {
    paragraph("Edits join the script at step " + grouped(panel.bench.step()) +
              ". Earlier steps stay as they were.");
  }
}

}  // namespace

void add_inspector_panel(Parts& parts) {
  parts.add_panel({Pane::side, draw_inspector, "show-body", "Body"});
}

}  // namespace shove::editor
