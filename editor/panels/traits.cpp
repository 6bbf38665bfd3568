// What the selected bodies opt into.

#include "debug/text.hpp"
#include "debug/vectors.hpp"
#include "panels/body_fields.hpp"
#include "ui/action_queue.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "workbench/selection_edits.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

using Switch = void (*)(BodyDef&, bool);

struct TraitsPanel {
  Workbench& bench;
  ActionQueue& actions;
  BodyFields& fields;
};

void edit_later(TraitsPanel& panel, const char* label, std::function<void(BodyDef&)> change) {
  panel.actions.defer([&panel, label, change = std::move(change)] {
    panel.bench.edit_selection(label, [&](scene::Body& body) { change(body.def); });
  });
}

void option(TraitsPanel& panel, const char* label, bool on, const char* tip, Switch set) {
  if (ImGui::Checkbox(label, &on)) edit_later(panel, label, [=](BodyDef& def) { set(def, on); });
  tooltip(tip);
}

/// At one end of the body's longer side, like a door's.
void set_hinge(BodyDef& def, bool on) {
  if (on == def.hinge.has_value()) return;
  const Aabb box = bounding_box(def.shape, {});
  const Vec2 size = size_of(box);
  const Vec2 end = size.x >= size.y ? Vec2{box.min.x, 0} : Vec2{0, box.min.y};
  def.hinge = Hinge{def.position + rotated(end, def.angle), std::nullopt, def.angle};
  if (!on) def.hinge.reset();
}

void set_carries(BodyDef& def, bool on) {
  def.carries = on;
  if (!on) def.surface_velocity = {0, 0};
}

void set_limits(BodyDef& def, bool on) {
  if (!def.hinge) return;
  def.hinge->limits = on ? std::optional(Vec2{def.angle - 90, def.angle + 90}) : std::nullopt;
}

template <int Axis>
float* pivot(BodyDef& def) {
  return def.hinge ? &def.hinge->pivot[Axis] : nullptr;
}

template <int End>
float* limit(BodyDef& def) {
  return def.hinge && def.hinge->limits ? &(*def.hinge->limits)[End] : nullptr;
}

template <float Hinge::* Member>
float* hinge_field(BodyDef& def) {
  return def.hinge ? &(*def.hinge.*Member) : nullptr;
}

void draw_hinge(TraitsPanel& panel, const BodyDef& def) {
  ImGui::Separator();
  option(panel, "Limits", def.hinge->limits.has_value(), "Keeps the angle on an arc.", set_limits);
  second_column("Door locked");
  option(panel, "Door locked", def.hinge->locked, "It stands as a wall.", [](BodyDef& d, bool on) {
    if (d.hinge) d.hinge->locked = on;
  });
  number_line(panel.fields, def, "Pivot", {pivot<0>, pivot<1>});
  number_line(panel.fields, def, "Arc", {limit<0>, limit<1>});
  number_line(panel.fields, def, "Closed at", {hinge_field<&Hinge::closed_angle>});
  tooltip("The angle to which it returns.");
  number_line(panel.fields, def, "Closes by", {hinge_field<&Hinge::closing_speed>});
  tooltip("Degrees a second. At 0 it stays open.");
  form_label("Swing to");
  const bool several = panel.bench.frame().selected.size() > 1;
  if (auto typed = text_field("##swing", brief(def.angle, 6), "", several)) {
    panel.actions.defer([&panel, words = std::move(*typed)] {
      swing_selection(panel.bench, parse_number("Swing to", words));
    });
  }
  tooltip("Turns it about the pivot, and leaves the hinge as it is.");
}

void layer_line(TraitsPanel& panel, const BodyDef& def, const char* label,
                std::uint32_t BodyDef::* bits, const char* tip) {
  std::uint32_t next = def.*bits;
  if (layer_picker(label, next)) edit_later(panel, label, [=](BodyDef& d) { d.*bits = next; });
  tooltip(tip);
}

void edit_sensor(scene::Body& body, bool on) {
  BodyDef& def = body.def;
  def.sensor = on;
  if (on) return def.one_way.reset();
  set_carries(def, false);
  def.senses_sensors = false;
  def.attach.reset();
  body.attached_to.clear();
}

template <int Half>
float* passage(BodyDef& def) {
  return def.one_way ? &(*def.one_way)[Half] : nullptr;
}

template <int Half>
float* rail(BodyDef& def) {
  Vec2* direction = def.axis ? std::get_if<Vec2>(&*def.axis) : nullptr;
  return direction ? &(*direction)[Half] : nullptr;
}

template <int Half>
float* belt(BodyDef& def) {
  return def.carries ? &def.surface_velocity[Half] : nullptr;
}

template <int Half>
float* seat(BodyDef& def) {
  return def.attach ? &def.attach->position[Half] : nullptr;
}

void draw_sensor(TraitsPanel& panel, const BodyDef& def) {
  ImGui::BeginDisabled(def.attach.has_value());
  option(panel, "Carries", def.carries, "It moves each body whose position is on it, as a raft.",
         set_carries);
  ImGui::EndDisabled();
  second_column("Sees sensors");
  option(panel, "Sees sensors", def.senses_sensors, "It meets other sensors too.",
         [](BodyDef& d, bool on) { d.senses_sensors = on; });
  if (def.carries) {
    number_line(panel.fields, def, "Surface", {belt<0>, belt<1>});
    tooltip("The velocity of its surface, in its own frame, as of a belt.");
    return;
  }
  const Frame& frame = panel.bench.frame();
  form_label("Attach to");
  if (auto typed = text_field("##attach", def.attach ? frame.name(def.attach->to) : "",
                              "a body's name", frame.selected.size() > 1))
    panel.actions.defer(
        [&panel, name = std::move(*typed)] { attach_selection(panel.bench, name); });
  tooltip("It follows that body, as a sword or an aura.");
  number_line(panel.fields, def, "Place on it", {seat<0>, seat<1>});
  number_line(panel.fields, def, "Angle on it",
              {[](BodyDef& d) { return d.attach ? &d.attach->angle : nullptr; }});
}

void draw_solid(TraitsPanel& panel, const BodyDef& def) {
  layer_line(panel, def, "Pushed by", &BodyDef::pushed_by,
             "A body on none of these layers cannot push it, and stops against it.");
  number_line(panel.fields, def, "Softness", {[](BodyDef& d) { return &d.softness; }});
  tooltip("0 to 0.9. Two soft bodies may overlap by this part of the smaller width.");
  number_line(panel.fields, def, "Corner slip", {[](BodyDef& d) { return &d.corner_slip; }});
  tooltip("It slides round a wall's corner that overlaps its path by no more than this.");
  number_line(panel.fields, def, "Parts by", {[](BodyDef& d) { return &d.separation_speed; }});
  tooltip(
      "Separation speed: overlap that it starts a step with is undone no faster. Empty: at once.");
  option(panel, "One way", def.one_way.has_value(), "Others pass through it in one direction.",
         [](BodyDef& d, bool on) { d.one_way = on ? std::optional(Vec2{0, -1}) : std::nullopt; });
  number_line(panel.fields, def, "Lets pass", {passage<0>, passage<1>});
}

void draw_axis(TraitsPanel& panel, const BodyDef& def) {
  const bool grid = def.axis && std::holds_alternative<GridAxis>(*def.axis);
  ImGui::BeginDisabled(def.hinge || def.attach);
  option(panel, "On a rail", def.axis && !grid, "Its axis is one line.", [](BodyDef& d, bool on) {
    d.axis = on ? std::optional<BodyAxis>(Vec2{1, 0}) : std::nullopt;
  });
  second_column("On a grid");
  option(panel, "On a grid", grid, "Its axis is its own x or y, whichever is pushed harder.",
         [](BodyDef& d, bool on) {
           d.axis = on ? std::optional<BodyAxis>(GridAxis{}) : std::nullopt;
         });
  ImGui::EndDisabled();
  number_line(panel.fields, def, "Rail", {rail<0>, rail<1>});
}

void draw_traits(TraitsPanel& panel) {
  const Frame& frame = panel.bench.frame();
  if (frame.selected.empty()) {
    paragraph("Select a body to let it turn, hinge, rub, break, sense, carry or keep to a rail.");
    return;
  }
  const BodyDef& def = frame.find(frame.selected.front())->def;
  edit_time_line(panel.fields);
  ImGui::PushID(static_cast<int>(frame.selected.front().index));
  option(panel, "Enabled", def.enabled, "Off: it stands still, and nothing meets or finds it.",
         [](BodyDef& d, bool on) { d.enabled = on; });
  second_column("Sensor");
  if (bool on = def.sensor; ImGui::Checkbox("Sensor", &on)) {
    panel.actions.defer([&panel, on] {
      panel.bench.edit_selection("Sensor", [on](scene::Body& body) { edit_sensor(body, on); });
    });
  }
  tooltip("Reports begin and end, and pushes nothing.");
  ImGui::BeginDisabled(def.hinge.has_value());
  option(panel, "Turns", def.turns || def.hinge, "An off-centre push rotates it.",
         [](BodyDef& d, bool on) { d.turns = on; });
  ImGui::EndDisabled();
  second_column("Hinge");
  option(panel, "Hinge", def.hinge.has_value(), "Pins it to the floor, as a door.", set_hinge);
  number_line(panel.fields, def, "Spin", {[](BodyDef& d) { return &d.angular_velocity; }});
  tooltip("Angular velocity, in degrees a second.");
  number_line(panel.fields, def, "Friction", {[](BodyDef& d) { return &d.friction; }});
  tooltip("Coulomb's coefficient at contacts. A pair uses the geometric mean.");
  number_line(panel.fields, def, "Floor drag", {[](BodyDef& d) { return &d.floor_friction; }});
  tooltip("Floor friction: slows its velocity, in units a second squared.");
  number_line(panel.fields, def, "Strength", {[](BodyDef& d) { return &d.strength; }});
  tooltip("It breaks when the other's mass times their closing speed exceeds this. Empty: never.");
  const char* const meeting = "Two bodies meet only if each is on a layer in the other's mask.";
  layer_line(panel, def, "Layers", &BodyDef::layers, meeting);
  layer_line(panel, def, "Mask", &BodyDef::mask, meeting);
  layer_line(panel, def, "Reports", &BodyDef::reports,
             "A contact has begin and end events if either body reports a layer of the other's.");
  if (def.hinge) draw_hinge(panel, def);
  ImGui::Separator();
  def.sensor ? draw_sensor(panel, def) : draw_solid(panel, def);
  draw_axis(panel, def);
  ImGui::PopID();
}

}  // namespace

void add_traits_panel(Parts& parts) {
  parts.add_panel({Pane::side, draw_traits, "show-traits", "Traits", "Shift+F7"});
}

}  // namespace shove::editor
