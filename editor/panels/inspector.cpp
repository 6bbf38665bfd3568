// The fields of the selected bodies. It shows the first, and an edit goes to all.

#include <shove/scene/edit.hpp>

#include "debug/text.hpp"
#include "document/compounds.hpp"
#include "document/edits.hpp"
#include "panels/body_fields.hpp"
#include "ui/action_queue.hpp"
#include "ui/commands.hpp"
#include "ui/conditions.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/widgets.hpp"
#include "workbench/building.hpp"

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
  ActionQueue& actions;
  Commands& commands;
  BodyFields& fields;
  const Picking& picking;
  const Toolbox& toolbox;
};

/// A line whose new text goes to `apply`, between frames.
void text_line(InspectorPanel& panel, const char* label, const std::string& value, const char* hint,
               void (*apply)(Workbench&, const std::string&), bool several = false) {
  form_label(label);
  ImGui::PushID(label);
  if (auto typed = text_field("##text", value, hint, several))
    panel.actions.defer([&panel, apply, words = std::move(*typed)] { apply(panel.bench, words); });
  ImGui::PopID();
}

void set_label(Workbench& bench, const std::string& words) {
  bench.edit_selection("Label", [&](scene::Body& body) { body.label = words; });
}

void draw_names(InspectorPanel& panel, const Frame& frame, const scene::Body& look) {
  const bool several = frame.selected.size() > 1;
  if (several)
    short_text("Showing " + look.name + "; editing all " + grouped(frame.selected.size()) + ".",
               palette::dim);
  text_line(panel, "Name", several ? "" : look.name, several ? "one for all" : "",
            rename_selection);
  if (several) tooltip("Type crate for crate1, crate2 and so on, in the order of selection.");
  if (!several) text_line(panel, "Label", look.label, "none", set_label);
}

/// A name, a point as "x, y", or nothing.
void set_target(Workbench& bench, const std::string& words) {
  const std::size_t comma = words.find(',');
  if (words.empty()) {
    bench.edit_selection("Chase", [](scene::Body& body) { body.chase.reset(); });
  } else if (comma == std::string::npos || all_names(bench.scene()).contains(words)) {
    chase_with_selection(bench, words);
  } else {
    chase_with_selection(bench, Vec2{parse_number("Chases", words.substr(0, comma)),
                                     parse_number("Chases", words.substr(comma + 1))});
  }
}

void set_chase_speed(Workbench& bench, const std::string& words) {
  const float speed = parse_number("Speed", words);
  if (speed < 0) throw Error("Speed: " + words + " is negative");
  bench.edit_selection("Speed", [&](scene::Body& body) {
    if (body.chase) body.chase->speed = speed;
  });
}

void draw_chase(InspectorPanel& panel, const scene::Body& look, bool several) {
  std::string target;
  if (const std::string* quarry = scene::quarry_of(look)) {
    target = *quarry;
  } else if (look.chase) {
    const Vec2 point = std::get<Vec2>(look.chase->to);
    target = brief(point.x, 6) + ", " + brief(point.y, 6);
  }
  text_line(panel, "Chases", target, "a name, or x, y", set_target, several);
  tooltip("Its velocity is pointed there before each step. Y picks the target with the mouse.");
  if (!look.chase) return;
  text_line(panel, "Speed", brief(look.chase->speed, 6), "", set_chase_speed, several);
  offer_sweep(panel.fields.sweep, look.name, "chase.speed", look.chase->speed);
}

void draw_place_and_shape(const BodyFields& form, const BodyDef& def) {
  number_line(form, def, "Position",
              {[](BodyDef& d) { return &d.position.x; }, [](BodyDef& d) { return &d.position.y; }});
  number_line(form, def, "Angle", {[](BodyDef& d) { return &d.angle; }});
  number_line(form, def, "Size", {box_side<0>, box_side<1>});
  number_line(form, def, "Radius", {shape_field<Disk, &Disk::radius>});
  number_line(form, def, "Length", {shape_field<Capsule, &Capsule::length>});
  number_line(form, def, "Radius", {shape_field<Capsule, &Capsule::radius>});
  if (const auto* polygon = std::get_if<Polygon>(&def.shape)) {
    form_label("Shape");
    short_text("polygon, " + grouped(polygon->points.size()) + " points");
  }
  if (const auto* compound = std::get_if<Compound>(&def.shape)) {
    form_label("Shape");
    short_text("compound, " + grouped(compound->parts.size()) + " parts");
  }
}

void draw_part(InspectorPanel& panel, const Compound& compound) {
  const std::size_t index = std::min(panel.picking.part, compound.parts.size() - 1);
  paragraph("Part " + grouped(index + 1) + " of " + grouped(compound.parts.size()) +
            ", in the frame of its body.");
  ImGui::PushID(static_cast<int>(index));
  draw_place_and_shape({panel.bench, panel.actions, panel.fields.sweep, index},
                       body_of(compound.parts[index]));
  ImGui::PopID();
  panel.commands.button("select", "Done");
}

void draw_inspector(InspectorPanel& panel) {
  const Frame& frame = panel.bench.frame();
  if (frame.selected.empty()) {
    paragraph("Click a body to edit it. Shift+click a second one to study the pair.");
    return;
  }
  if (const Compound* compound = selected_compound(panel.bench);
      compound && panel.toolbox.holds("parts"))
    return draw_part(panel, *compound);
  const bool several = frame.selected.size() > 1;
  const ShownBody& body = *frame.find(frame.selected.front());
  const BodyDef& def = body.def;
  edit_time_line(panel.fields);
  ImGui::PushID(static_cast<int>(body.id.index));
  draw_names(panel, frame, *body.look);
  draw_place_and_shape(panel.fields, def);
  number_line(panel.fields, def, "Mass", {[](BodyDef& d) { return &d.mass; }}, px(46));
  ImGui::SameLine();
  bool infinite = def.mass == infinite_mass;
  if (ImGui::Checkbox("∞", &infinite)) panel.commands.run("infinite");
  tooltip(describe(panel.commands.find("infinite")));
  ImGui::BeginDisabled(body.look->chase.has_value());
  number_line(panel.fields, def, "Velocity",
              {[](BodyDef& d) { return &d.velocity.x; }, [](BodyDef& d) { return &d.velocity.y; }});
  ImGui::EndDisabled();
  draw_chase(panel, *body.look, several);
  number_line(panel.fields, def, "Bounce", {[](BodyDef& d) { return &d.bounce; }});
  tooltip("0 to 1. Above 0, contacts change the velocity.");
  const auto& groups = panel.bench.notes().group_of;
  const auto member = groups.find(body.look->name);
  text_line(panel, "Group", member != groups.end() ? member->second : "", "none", group_selection,
            several);
  ImGui::PopID();
  ImGui::Spacing();
  panel.commands.button("frame-selection", "Frame");
  for (const auto& [id, label] :
       {std::pair{"lock", "Lock"}, {"hide", "Hide"}, {"delete", "Delete"}}) {
    beside(label);
    panel.commands.button(id, label);
  }
  if (!panel.bench.scene().state.empty()) {
    paragraph("This scene starts in mid-run, so edits join its script.");
  }
}

}  // namespace

void add_inspector_panel(Parts& parts) {
  parts.add_panel({Pane::side, draw_inspector, "show-body", "Body"});
}

}  // namespace shove::editor
