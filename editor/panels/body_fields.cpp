#include "panels/body_fields.hpp"

#include <cmath>

#include <shove/error.hpp>
#include <shove/scene/numbers.hpp>

#include "debug/text.hpp"
#include "document/compounds.hpp"
#include "ui/widgets.hpp"
#include "workbench/building.hpp"

namespace shove::editor {
namespace {

/// The label, and then `draw` for each item in its share of the line.
template <class Item, class Draw>
void fields_line(const char* label, std::initializer_list<Item> items, float keep_free, Draw draw) {
  form_label(label);
  const float width = field_width(items.size(), keep_free);
  ImGui::PushID(label);
  ImGui::BeginGroup();
  int index = 0;
  for (const Item item : items) {
    if (index > 0) ImGui::SameLine(0, px(4));
    ImGui::PushID(index++);
    ImGui::SetNextItemWidth(width);
    draw(item);
    ImGui::PopID();
  }
  ImGui::EndGroup();
  ImGui::PopID();
}

void set_number(const BodyFields& form, const char* label, Field field, float value) {
  const auto set = [&](BodyDef& def) {
    if (float* number = field(def)) *number = value;
  };
  if (!form.part)
    return form.bench.edit_selection(label, [&](scene::Body& body) { set(body.def); });
  edit_parts(form.bench, label, [&](std::vector<Part>& parts) {
    BodyDef part = body_of(parts.at(*form.part));
    set(part);
    parts[*form.part] = part_of(part);
  });
}

void check_range(const std::string& label, float value, float least, float most) {
  if (value >= least && value <= most) return;
  throw Error(label + ": must be from " + brief(least) + " to " + brief(most) + ", not " +
              brief(value));
}

}  // namespace

void number_line(const BodyFields& form, const BodyDef& shown_def, const char* label,
                 std::initializer_list<Field> fields, float keep_free) {
  scene::Body body{.def = shown_def};
  BodyDef& def = body.def;
  if (!(*fields.begin())(def)) return;
  const bool several = form.bench.frame().selected.size() > 1;
  fields_line(label, fields, keep_free, [&](Field field) {
    const float value = *field(def);
    const std::string shown = std::isinf(value) ? "" : number_to_fit(value);
    if (auto typed = text_field("##number", shown, "∞", several)) {
      form.actions.defer([form, label, field, words = std::move(*typed)] {
        set_number(form, label, field, words.empty() ? infinite_mass : parse_number(label, words));
      });
    }
    if (exact(value) != shown && !shown.empty()) tooltip("Exactly " + exact(value));
    if (form.part) return;
    const Frame& frame = form.bench.frame();
    for (const scene::NamedNumber& number : named_numbers(body)) {
      if (number.value == field(def))
        offer_sweep(form.sweep, frame.name(frame.selected.front()), number.name, value);
    }
  });
}

void edit_time_line(const BodyFields& form) {
  if (form.bench.shows_game() || !form.bench.scene().state.empty()) return;
  form_label("Edit from");
  int time = form.bench.edits_from_start ? 0 : 1;
  ImGui::BeginGroup();
  if (choice({"the start", "this step"}, time)) form.bench.edits_from_start = time == 0;
  ImGui::EndGroup();
  tooltip(
      "From the start, an edit changes the whole run. From this step, it joins the script, and "
      "earlier steps stay as they were.");
}

void option_line(ActionQueue& actions, const char* label, std::initializer_list<float*> values,
                 float least, float most) {
  fields_line(label, values, 0, [&](float* value) {
    if (auto typed = text_field("##number", number_to_fit(*value))) {
      actions.defer([=, words = std::move(*typed)] {
        const float next = parse_number(label, words);
        check_range(label, next, least, most);
        *value = next;
      });
    }
  });
}

void count_line(ActionQueue& actions, const char* label, int& value, int most) {
  fields_line(label, {&value}, 0, [&](int* count) {
    if (auto typed = text_field("##count", std::to_string(*count))) {
      actions.defer([=, words = std::move(*typed)] {
        const int next = parse_count(label, words);
        check_range(label, static_cast<float>(next), 1, static_cast<float>(most));
        *count = next;
      });
    }
  });
}

}  // namespace shove::editor
