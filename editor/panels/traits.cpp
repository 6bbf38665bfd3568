// What the selected bodies opt into.

#include "debug/text.hpp"
#include "panels/body_fields.hpp"
#include "panels/panels.hpp"
#include "ui/editor.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

using Switch = void (*)(BodyDef&, bool);

void edit_later(Editor& editor, const char* label, std::function<void(BodyDef&)> change) {
  editor.defer([&editor, label, change = std::move(change)] {
    editor.bench.edit_selection(label, [&](scene::Body& body) { change(body.def); });
  });
}

void option(Editor& editor, const char* label, bool on, const char* tip, Switch set) {
  if (ImGui::Checkbox(label, &on)) edit_later(editor, label, [=](BodyDef& def) { set(def, on); });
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

void draw_hinge(Editor& editor, const BodyDef& def) {
  ImGui::Separator();
  option(editor, "Limits", def.hinge->limits.has_value(), "Keeps the angle on an arc.", set_limits);
  ImGui::SameLine(px(120));
  option(editor, "Door locked", def.hinge->locked, "It stands as a wall.", [](BodyDef& d, bool on) {
    if (d.hinge) d.hinge->locked = on;
  });
  number_line(editor, def, "Pivot", {pivot<0>, pivot<1>});
  number_line(editor, def, "Arc", {limit<0>, limit<1>});
  number_line(editor, def, "Closed at", {hinge_field<&Hinge::closed_angle>});
  tooltip("The angle to which it returns.");
  number_line(editor, def, "Closes by", {hinge_field<&Hinge::closing_speed>});
  tooltip("Degrees a second. At 0 it stays open.");
  form_label("Swing to");
  const bool several = editor.bench.frame().selected.size() > 1;
  if (auto typed = text_field("##swing", brief(def.angle, 6), "", several)) {
    editor.defer([&editor, words = std::move(*typed)] {
      editor.bench.swing_selection(parse_number("Swing to", words));
    });
  }
  tooltip("Turns it about the pivot, and leaves the hinge as it is.");
}

void layer_line(Editor& editor, const BodyDef& def, const char* label,
                std::uint32_t BodyDef::* bits) {
  std::uint32_t next = def.*bits;
  if (layer_picker(label, next)) edit_later(editor, label, [=](BodyDef& d) { d.*bits = next; });
  tooltip("Two bodies meet only if each is on a layer in the other's mask.");
}

}  // namespace

void draw_traits(Editor& editor) {
  const Frame& frame = editor.bench.frame();
  if (frame.selected.empty()) {
    paragraph("Select a body to let it turn, hinge, rub, break or sense.");
    return;
  }
  const BodyDef& def = frame.find(frame.selected.front())->def;
  ImGui::PushID(static_cast<int>(frame.selected.front().index));
  option(editor, "Enabled", def.enabled, "Off: it stands still, and nothing meets or finds it.",
         [](BodyDef& d, bool on) { d.enabled = on; });
  ImGui::SameLine(px(120));
  option(editor, "Sensor", def.sensor, "Reports begin and end, and pushes nothing.",
         [](BodyDef& d, bool on) { d.sensor = on; });
  ImGui::BeginDisabled(def.hinge.has_value());
  option(editor, "Turns", def.turns || def.hinge, "An off-centre push rotates it.",
         [](BodyDef& d, bool on) { d.turns = on; });
  ImGui::EndDisabled();
  ImGui::SameLine(px(120));
  option(editor, "Hinge", def.hinge.has_value(), "Pins it to the floor, as a door.", set_hinge);
  number_line(editor, def, "Spin", {[](BodyDef& d) { return &d.angular_velocity; }});
  tooltip("Angular velocity, in degrees a second.");
  number_line(editor, def, "Friction", {[](BodyDef& d) { return &d.friction; }});
  tooltip("Coulomb's coefficient at contacts. A pair uses the geometric mean.");
  number_line(editor, def, "Floor drag", {[](BodyDef& d) { return &d.floor_friction; }});
  tooltip("Floor friction: slows its velocity, in units a second squared.");
  number_line(editor, def, "Strength", {[](BodyDef& d) { return &d.strength; }});
  tooltip("It breaks when the other's mass times their closing speed exceeds this. Empty: never.");
  layer_line(editor, def, "Layers", &BodyDef::layers);
  layer_line(editor, def, "Mask", &BodyDef::mask);
  if (def.hinge) draw_hinge(editor, def);
  ImGui::PopID();
}

}  // namespace shove::editor
