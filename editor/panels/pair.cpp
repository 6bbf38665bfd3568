// The overlap and the rule of two selected bodies, and the list of all rules.

#include <cmath>

#include "debug/text.hpp"
#include "document/anchors.hpp"
#include "document/edits.hpp"
#include "ui/action_queue.hpp"
#include "ui/parts.hpp"
#include "ui/widgets.hpp"
#include "workbench/selection_edits.hpp"
#include "workbench/workbench.hpp"

namespace shove::editor {
namespace {

struct PairPanel {
  Workbench& bench;
  ActionQueue& actions;
};

void set_rule(PairPanel& panel, const scene::Pair& pair) {
  validate(pair.rule);
  panel.bench.edit("Pair rule",
                   [&](scene::Scene& scene, int step) { set_pair(scene, step, pair); });
}

void draw_overlap(PairPanel& panel, const ShownBody& a, const ShownBody& b) {
  const float distance = separation(a.def.shape, a.def.pose(), b.def.shape, b.def.pose()).distance;
  form_label("Overlap");
  if (auto typed = text_field("##overlap", brief(-distance, 6))) {
    panel.actions.defer([&panel, words = std::move(*typed)] {
      set_overlap(panel.bench, parse_number("Overlap", words));
    });
  }
  paragraph("Type a depth to move " + b.look->name + " there: 0 touches, and less leaves a gap.");
}

void draw_anchor(PairPanel& panel, const scene::Pair& pair, int end, ImU32 color) {
  form_label(end == 0 ? "Anchor 1" : "Anchor 2");
  const float width = field_width(2);
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  for (const int axis : {0, 1}) {
    if (axis > 0) ImGui::SameLine(0, px(4));
    ImGui::PushID(2 * end + axis);
    ImGui::SetNextItemWidth(width);
    if (auto typed = text_field("##anchor", number_to_fit(pair.rule.anchors[end][axis]))) {
      panel.actions.defer([&panel, next = pair, end, axis, words = std::move(*typed)]() mutable {
        next.rule.anchors[end][axis] = parse_number("Anchor", words);
        set_rule(panel, next);
      });
    }
    ImGui::PopID();
  }
  ImGui::PopStyleColor();
}

void draw_rule(PairPanel& panel, const ShownBody& a, const ShownBody& b) {
  const scene::Pair now{a.look->name, b.look->name,
                        panel.bench.frame().runner->world().pair_rule(a.id, b.id)};
  scene::Pair next = now;
  ImGui::Checkbox("Collide", &next.rule.collide);
  tooltip("Off: these two pass through each other.");
  second_column("Link");
  bool linked = std::isfinite(now.rule.max_distance);
  if (ImGui::Checkbox("Link", &linked)) {
    next.rule.max_distance =
        linked ? link_span(a.def.pose(), b.def.pose(), now.rule) : PairRule{}.max_distance;
    if (!linked) next.rule.anchors = PairRule{}.anchors;
  }
  tooltip("Keeps their anchors within a distance, as a chain does.");
  if (next != now) panel.actions.defer([&panel, next] { set_rule(panel, next); });
  if (!std::isfinite(now.rule.max_distance)) return;
  form_label("Length");
  if (auto typed = text_field("##length", brief(now.rule.max_distance, 6))) {
    panel.actions.defer([&panel, next, words = std::move(*typed)]() mutable {
      next.rule.max_distance = parse_number("Length", words);
      set_rule(panel, next);
    });
  }
  tooltip("From anchor to anchor. 0 makes a hitch.");
  draw_anchor(panel, now, 0, palette::a);
  draw_anchor(panel, now, 1, palette::b);
  paragraph("Each anchor is in its body's own frame. Drag its ring in the view.");
}

void draw_pair(PairPanel& panel) {
  const Frame& frame = panel.bench.frame();
  if (frame.selected.size() == 2) {
    const ShownBody& a = *frame.find(frame.selected[0]);
    const ShownBody& b = *frame.find(frame.selected[1]);
    short_text(a.look->name, palette::a);
    words_beside(b.look->name, palette::b);
    draw_overlap(panel, a, b);
    draw_rule(panel, a, b);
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
    const Selection& chosen = panel.bench.selection();
    const char* kind = std::isfinite(pair.rule.max_distance) ? ": link" : ": pass through";
    if (list_row(row, a + ", " + b + kind, chosen.contains(a) && chosen.contains(b))) {
      panel.actions.defer([&panel, a, b] { panel.bench.select(Selection({a, b})); });
    }
  });
}

}  // namespace

void add_pair_panel(Parts& parts) { parts.add_panel({Pane::side, draw_pair, "show-pair", "Pair"}); }

}  // namespace shove::editor
