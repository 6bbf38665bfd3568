#include "panels/body_fields.hpp"

#include <cmath>

#include "debug/text.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {

void number_line(BodyFields& form, BodyDef def, const char* label,
                 std::initializer_list<Field> fields, float keep_free) {
  if (!(*fields.begin())(def)) return;
  form_label(label);
  const bool several = form.bench.frame().selected.size() > 1;
  const float gap = px(4);
  const auto count = static_cast<float>(fields.size());
  const float width = (ImGui::GetContentRegionAvail().x - keep_free - gap * (count - 1)) / count;
  ImGui::PushID(label);
  ImGui::BeginGroup();
  int index = 0;
  for (const Field field : fields) {
    if (index > 0) ImGui::SameLine(0, gap);
    ImGui::PushID(index++);
    ImGui::SetNextItemWidth(std::max(width, 1.0F));
    const bool infinite = std::isinf(*field(def));
    if (auto typed = text_field("##number", infinite ? "" : brief(*field(def), 6), "∞", several)) {
      form.agenda.defer([&form, label, field, words = std::move(*typed)] {
        const float value = words.empty() ? infinite_mass : parse_number(label, words);
        form.bench.edit_selection(label, [&](scene::Body& body) {
          if (float* number = field(body.def)) *number = value;
        });
      });
    }
    if (exact(*field(def)) != brief(*field(def), 6) && !infinite)
      tooltip("Exactly " + exact(*field(def)));
    ImGui::PopID();
  }
  ImGui::EndGroup();
  ImGui::PopID();
}

}  // namespace shove::editor
