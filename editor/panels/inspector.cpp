// The fields of the selected bodies. It shows the first, and an edit goes to all.

#include "debug/text.hpp"
#include "document/edits.hpp"
#include "panels/body_fields.hpp"
#include "panels/panels.hpp"
#include "ui/commands.hpp"
#include "ui/editor.hpp"
#include "ui/widgets.hpp"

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

void draw_names(Editor& editor, const Frame& frame, const scene::Body& look) {
  if (frame.selected.size() > 1) {
    paragraph("Showing " + look.name + "; editing all " + grouped(frame.selected.size()) + ".");
    return;
  }
  form_label("Name");
  if (auto name = text_field("##name", look.name)) {
    editor.defer(
        [&editor, from = look.name, to = std::move(*name)] { editor.bench.rename(from, to); });
  }
  form_label("Label");
  if (auto label = text_field("##label", look.label, "none")) {
    editor.defer([&editor, words = std::move(*label)] {
      editor.bench.edit_selection("Label", [&](scene::Body& body) { body.label = words; });
    });
  }
}

void draw_shape(Editor& editor, const BodyDef& def) {
  number_line(editor, def, "Size", {box_side<0>, box_side<1>});
  number_line(editor, def, "Radius", {shape_field<Disk, &Disk::radius>});
  number_line(editor, def, "Length", {shape_field<Capsule, &Capsule::length>});
  number_line(editor, def, "Radius", {shape_field<Capsule, &Capsule::radius>});
  if (const auto* polygon = std::get_if<Polygon>(&def.shape)) {
    form_label("Shape");
    text("polygon, " + grouped(polygon->points.size()) + " points");
  }
  if (const auto* compound = std::get_if<Compound>(&def.shape)) {
    form_label("Shape");
    text("compound, " + grouped(compound->parts.size()) + " parts");
  }
}

}  // namespace

void draw_inspector(Editor& editor) {
  const Frame& frame = editor.bench.frame();
  if (frame.selected.empty()) {
    paragraph("Click a body to edit it. Shift+click a second one to study the pair.");
    return;
  }
  const ShownBody& body = *frame.find(frame.selected.front());
  const BodyDef& def = body.def;
  ImGui::PushID(static_cast<int>(body.id.index));
  draw_names(editor, frame, *body.look);
  number_line(editor, def, "Position",
              {[](BodyDef& d) { return &d.position.x; }, [](BodyDef& d) { return &d.position.y; }});
  number_line(editor, def, "Angle", {[](BodyDef& d) { return &d.angle; }});
  draw_shape(editor, def);
  number_line(editor, def, "Mass", {[](BodyDef& d) { return &d.mass; }}, px(82));
  ImGui::SameLine();
  bool infinite = def.mass == infinite_mass;
  if (ImGui::Checkbox("infinite", &infinite)) run(editor, command("infinite"));
  tooltip(describe(command("infinite")));
  number_line(editor, def, "Velocity",
              {[](BodyDef& d) { return &d.velocity.x; }, [](BodyDef& d) { return &d.velocity.y; }});
  number_line(editor, def, "Bounce", {[](BodyDef& d) { return &d.bounce; }});
  tooltip("0 to 1. Above 0, contacts change the velocity.");
  ImGui::PopID();
  ImGui::Spacing();
  command_button(editor, "frame-selection", "Frame");
  ImGui::SameLine();
  command_button(editor, "lock", "Lock");
  ImGui::SameLine();
  command_button(editor, "hide", "Hide");
  ImGui::SameLine();
  command_button(editor, "delete", "Delete");
  if (!is_authored_start(editor.bench.scene(), editor.bench.step())) {
    paragraph("Edits join the script at step " + grouped(editor.bench.step()) +
              ". Earlier steps stay as they were.");
  }
}

}  // namespace shove::editor
