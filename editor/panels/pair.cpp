// The overlap and the rule of two selected bodies, and the list of all rules.

#include "debug/text.hpp"
#include "document/edits.hpp"
#include "panels/panels.hpp"
#include "ui/editor.hpp"
#include "ui/widgets.hpp"

namespace shove::editor {
namespace {

void set_rule(Editor& editor, const scene::Pair& pair) {
  validate(pair.rule);
  editor.bench.edit("Pair rule",
                    [&](scene::Scene& scene, int step) { set_pair(scene, step, pair); });
}

void draw_overlap(Editor& editor, const ShownBody& a, const ShownBody& b) {
  const float distance = separation(a.def.shape, a.def.pose(), b.def.shape, b.def.pose()).distance;
  form_label("Overlap");
  if (auto typed = text_field("##overlap", brief(-distance, 6))) {
    editor.defer([&editor, words = std::move(*typed)] {
      editor.bench.set_overlap(parse_number("Overlap", words));
    });
  }
  paragraph("Type a depth to move " + b.look->name + " there: 0 touches, and less leaves a gap.");
}

void draw_rule(Editor& editor, const ShownBody& a, const ShownBody& b) {
  const scene::Pair now{a.look->name, b.look->name,
                        editor.bench.frame().runner->world().pair_rule(a.id, b.id)};
  scene::Pair next = now;
  ImGui::Checkbox("Collide", &next.rule.collide);
  tooltip("Off: these two pass through each other.");
  ImGui::SameLine(px(120));
  bool linked = std::isfinite(now.rule.max_distance);
  if (ImGui::Checkbox("Link", &linked)) {
    next.rule.max_distance =
        linked ? length(b.def.position - a.def.position) : PairRule{}.max_distance;
  }
  tooltip("Keeps their positions within a distance, as a chain does.");
  if (next != now) editor.defer([&editor, next] { set_rule(editor, next); });
  if (!std::isfinite(now.rule.max_distance)) return;
  form_label("Length");
  if (auto typed = text_field("##length", brief(now.rule.max_distance, 6))) {
    editor.defer([&editor, next, words = std::move(*typed)]() mutable {
      next.rule.max_distance = parse_number("Length", words);
      set_rule(editor, next);
    });
  }
}

}  // namespace

void draw_pair(Editor& editor) {
  const Frame& frame = editor.bench.frame();
  if (frame.selected.size() == 2) {
    const ShownBody& a = *frame.find(frame.selected[0]);
    const ShownBody& b = *frame.find(frame.selected[1]);
    text(a.look->name, palette::a);
    ImGui::SameLine(0, px(12));
    text(b.look->name, palette::b);
    draw_overlap(editor, a, b);
    draw_rule(editor, a, b);
  } else {
    paragraph(
        "Select two bodies to set their overlap, link them, or let them pass through each other.");
  }
  const std::vector<RuledPair> rules = frame.runner->world().pair_rules();
  if (!rules.empty()) ImGui::Separator();
  clipped_lines(rules.size(), [&](int row) {
    const RuledPair& pair = rules[row];
    const std::string& a = frame.name(pair.a);
    const std::string& b = frame.name(pair.b);
    const Selection& chosen = editor.bench.selection();
    const char* kind = std::isfinite(pair.rule.max_distance) ? ": link" : ": pass through";
    if (list_row(row, a + ", " + b + kind, chosen.contains(a) && chosen.contains(b))) {
      editor.defer([&editor, a, b] { editor.bench.select(Selection({a, b})); });
    }
  });
}

}  // namespace shove::editor
