// What the selected bodies opt into.

#include "debug/text.hpp"
#include "panels/body_fields.hpp"
#include "ui/agenda.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

using Switch = void (*)(BodyDef&, bool);

struct TraitsPanel {
  Workbench& bench;
  Agenda& agenda;
  BodyFields& fields;
};

void edit_later(TraitsPanel& panel, const char* label, std::function<void(BodyDef&)> change) {
  panel.agenda.defer([&panel, label, change = std::move(change)] {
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
  ImGui::SameLine(px(120));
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
    panel.agenda.defer([&panel, words = std::move(*typed)] {
      panel.bench.swing_selection(parse_number("Swing to", words));
    });
  }
  tooltip("Turns it about the pivot, and leaves the hinge as it is.");
}

void layer_line(TraitsPanel& panel, const BodyDef& def, const char* label,
                std::uint32_t BodyDef::* bits) {
  std::uint32_t next = def.*bits;
  if (layer_picker(label, next)) edit_later(panel, label, [=](BodyDef& d) { d.*bits = next; });
  tooltip("Two bodies meet only if each is on a layer in the other's mask.");
}

void draw_traits(TraitsPanel& panel) {
  const Frame& frame = panel.bench.frame();
  if (frame.selected.empty()) {
    paragraph("Select a body to let it turn, hinge, rub, break or sense.");
    return;
  }
  const BodyDef& def = frame.find(frame.selected.front())->def;
  ImGui::PushID(static_cast<int>(frame.selected.front().index));
  option(panel, "Enabled", def.enabled, "Off: it stands still, and nothing meets or finds it.",
         [](BodyDef& d, bool on) { d.enabled = on; });
  ImGui::SameLine(px(120));
  option(panel, "Sensor", def.sensor, "Reports begin and end, and pushes nothing.",
         [](BodyDef& d, bool on) { d.sensor = on; });
  ImGui::BeginDisabled(def.hinge.has_value());
  option(panel, "Turns", def.turns || def.hinge, "An off-centre push rotates it.",
         [](BodyDef& d, bool on) { d.turns = on; });
  ImGui::EndDisabled();
  ImGui::SameLine(px(120));
  option(panel, "Hinge", def.hinge.has_value(), "Pins it to the floor, as a door.", set_hinge);
  number_line(panel.fields, def, "Spin", {[](BodyDef& d) { return &d.angular_velocity; }});
  tooltip("Angular velocity, in degrees a second.");
  number_line(panel.fields, def, "Friction", {[](BodyDef& d) { return &d.friction; }});
  tooltip("Coulomb's coefficient at contacts. A pair uses the geometric mean.");
  number_line(panel.fields, def, "Floor drag", {[](BodyDef& d) { return &d.floor_friction; }});
  tooltip("Floor friction: slows its velocity, in units a second squared.");
  number_line(panel.fields, def, "Strength", {[](BodyDef& d) { return &d.strength; }});
  tooltip("It breaks when the other's mass times their closing speed exceeds this. Empty: never.");
  layer_line(panel, def, "Layers", &BodyDef::layers);
  layer_line(panel, def, "Mask", &BodyDef::mask);
  if (def.hinge) draw_hinge(panel, def);
  ImGui::PopID();
}

}  // namespace

void add_traits_panel(Parts& parts) {
  parts.add_panel({Pane::side, draw_traits, "show-traits", "Traits", "Shift+F7"});
}

}  // namespace shove::editor
