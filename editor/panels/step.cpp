// The inside of a step: where we are in it, and the arithmetic of this moment.

#include "debug/stages.hpp"
#include "debug/text.hpp"
#include "ui/action_queue.hpp"
#include "ui/commands.hpp"
#include "ui/parts.hpp"
#include "ui/picking.hpp"
#include "ui/widgets.hpp"
#include "view/coloring.hpp"
#include "view/marks.hpp"
#include "workbench/viewer.hpp"

namespace shove::editor {
namespace {

struct StepPanel {
  Viewer& bench;
  ActionQueue& actions;
  Commands& commands;
  Picking& picking;
};

void show(StepPanel& panel, Moment moment) {
  panel.actions.defer([&panel, moment] { panel.bench.show(moment); });
}

void draw_strides(StepPanel& panel) {
  const float room = ImGui::GetContentRegionAvail().x;
  const int across = room < px(350) ? 2 : 4;
  const float width = (room + px(6)) / static_cast<float>(across) - px(6);
  int drawn = 0;
  const auto pair = [&](const char* back, const char* on, const char* label) {
    if (drawn++ % across != 0) ImGui::SameLine();
    panel.commands.button(back, "←", px(26));
    ImGui::SameLine(0, 1);
    panel.commands.button(on, label, std::max(width - px(26) - 1, 1.0F));
  };
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  pair("previous-moment", "next-moment", "Moment");
  pair("previous-phase", "next-phase", "Phase");
  pair("previous-iteration", "next-iteration", "Iteration");
  pair("previous-own-push", "next-own-push", "Its push");
  ImGui::PopStyleVar();
}

void draw_phases(StepPanel& panel) {
  const std::optional<Moment> now = panel.bench.moment();
  std::vector<const char*> names(phase_count);
  for (int index = 0; index < phase_count; ++index)
    names[index] = name_of(static_cast<Phase>(index));
  button_row(names, [&](int index, float width) {
    const auto phase = static_cast<Phase>(index);
    ImGui::BeginDisabled(panel.bench.step() == 0 ||
                         (now && moments_in(panel.bench.trace(), phase) == 0));
    if (toggle_button(name_of(phase), now && now->phase == phase, width)) show(panel, {phase, 0});
    ImGui::EndDisabled();
  });
  const int count = now ? static_cast<int>(moments_in(panel.bench.trace(), now->phase)) : 0;
  if (count < 2) return;
  int item = static_cast<int>(now->item) + 1;
  const std::string format = "%d of " + std::to_string(count);
  ImGui::SetNextItemWidth(-1);
  if (ImGui::SliderInt("##item", &item, 1, count, format.c_str(), ImGuiSliderFlags_AlwaysClamp)) {
    show(panel, {now->phase, static_cast<std::size_t>(item - 1)});
  }
}

void draw_move(const Frame& frame, const Trace& trace) {
  heading("Each body moves by its velocity");
  paragraph("Nothing is tested yet, so bodies may overlap. Ghosts show where they were.");
  std::size_t awake = 0;
  std::size_t asleep = 0;
  for (const TraceBody& body : trace.bodies) {
    awake += body.activity == Activity::awake;
    asleep += body.activity == Activity::asleep;
  }
  fact("Awake", grouped(awake));
  fact("Asleep", grouped(asleep));
  fact("Walls", grouped(trace.bodies.size() - awake - asleep));
  fact("Ahead", counted(frame.funnel.candidates, "pair", "pairs") + " to test, " +
                    counted(trace.pushes.size(), "push", "pushes"));
}

void draw_sweep(StepPanel& panel, const Frame& frame, const Trace& trace, std::size_t item) {
  const TraceBody& body = trace.bodies[item];
  heading("The line reaches " + frame.name(body.id));
  paragraph("It spans x from " + brief(body.reach.min.x) + " to " + brief(body.reach.max.x) +
            ", and is paired with each later body that starts within that.");
  clipped_lines(frame.candidates.size(), [&](int index) {
    const SweepCandidate& candidate = frame.candidates[index];
    const Aabb line = free_area();
    const float split = line.min.x + std::min(px(170), size_of(line).x * 0.4F);
    list_row(index, "", false);
    if (ImGui::IsItemHovered()) panel.picking.next_hovered = candidate.id;
    tooltip(frame.name(candidate.id) + ": " + name_of(candidate.verdict));
    text_within(line.min, split - px(6), frame.name(candidate.id), palette::text);
    text_within({split, line.min.y}, line.max.x, name_of(candidate.verdict),
                color_of(candidate.verdict));
  });
  if (body.sweep_end >= trace.bodies.size()) return;
  const TraceBody& stop = trace.bodies[body.sweep_end];
  paragraph(frame.name(stop.id) + " starts at " + brief(stop.reach.min.x) + ", so it and the " +
            grouped(trace.bodies.size() - body.sweep_end - 1) + " after it are never looked at.");
}

void draw_test(const Frame& frame, const TracePair& traced) {
  const TracePair pair =
      frame.focus ? TracePair{frame.focus->a, frame.focus->b, frame.focus->separation} : traced;
  const Separation& s = pair.separation;
  heading(s.distance < 0 ? "The pair overlaps" : "The pair does not overlap");
  fact("From", frame.name(pair.a), color_of(frame, pair.a));
  fact("To", frame.name(pair.b), color_of(frame, pair.b));
  fact(s.distance < 0 ? "Overlap" : "Gap", brief(std::abs(s.distance)));
  fact("Normal", brief(s.normal));
  if (s.distance < 0) fact("MTV", brief(s.mtv()), palette::mtv);
  fact("Point", brief(s.point));
}

/// One body's side of a push.
struct Side {
  BodyId id;
  float mass = 0;
  float share = 0;
  Vec2 move{0, 0};
  float turn = 0;
};

void draw_side(const Frame& frame, const TracePush& push, const Side& side, float other_mass) {
  if (!side.id) return;
  const ShownBody* body = frame.find(side.id);
  const Hinge* hinge = body && body->def.hinge ? &*body->def.hinge : nullptr;
  const ImU32 color = color_of(frame, side.id);
  short_text(frame.name(side.id), color);
  words_beside(
      hinge && hinge->locked ? "locked" : "mass " + brief(side.mass) + (hinge ? ", hinged" : ""),
      palette::dim);
  if (push.shared && push.load == 0) {
    const bool by_mass =
        side.share > 0 && std::abs(side.share - other_mass / (side.mass + other_mass)) < 1e-4F;
    fact("  Gives way",
         percent(side.share) + (by_mass ? " = " + brief(other_mass) + " / (" + brief(side.mass) +
                                              " + " + brief(other_mass) + ")"
                                        : ""));
  }
  if (side.move != Vec2{0, 0}) fact("  Moves", brief(side.move), color);
  if (side.turn != 0) fact("  Turns", brief(side.turn) + "°", color);
}

void draw_push(const Frame& frame, const ShownPush& push) {
  heading(std::string("Stage “") + name_of(push.stage) + "”, iteration " +
          grouped(push.iteration + 1));
  paragraph(purpose_of(push.stage));
  if (push.load != 0) {
    fact("Load", brief(push.load) + (push.carried ? ", carried over from the last step" : ""),
         palette::load);
  } else if (push.shared) {
    fact(push.is_mtv ? "MTV" : "Push", brief(push.mtv), push.is_mtv ? palette::mtv : palette::text);
  }
  const Vec2 gives = frame.focus ? frame.focus->gives_way : Vec2{push.share_a, push.share_b};
  draw_side(frame, push, {push.a, push.mass_a, gives.x, push.move_a, push.turn_a}, push.mass_b);
  draw_side(frame, push, {push.b, push.mass_b, gives.y, push.move_b, push.turn_b}, push.mass_a);
  if (push.load != 0) {
    paragraph("Loads act at once and largely cancel. The moves are what all of them leave.");
  } else if (!push.shared) {
    paragraph(push.a ? "One body moves here. The other is the neighbour that bore on it most."
                     : "No neighbour bore on it.");
  } else if (dot(push.mtv, push.normal) < 0) {
    paragraph("This takes back part of an earlier push.");
  }
}

void draw_step_events(const Frame& frame, const Trace& trace) {
  heading("The step is over");
  paragraph(trace.events.empty() ? "No contact began or ended."
                                 : "The game now reads these events.");
  clipped_lines(trace.events.size(), [&](int index) {
    const Event& event = trace.events[index];
    text(scene::event_name(event.type), palette::dim);
    ImGui::SameLine(px(60));
    short_text(frame.name(event.a) + ", " + frame.name(event.b));
  });
}

void draw_step(StepPanel& panel) {
  draw_strides(panel);
  draw_phases(panel);
  ImGui::Spacing();
  const std::optional<Moment> moment = panel.bench.moment();
  if (!moment) {
    paragraph(
        "Go inside a step to watch the solver work: ] for the next moment, P for the next "
        "push, and [ or Shift+P to go back. A phase above opens the step that led here.");
    return;
  }
  const Frame& frame = panel.bench.frame();
  const Trace& trace = panel.bench.trace();
  ImGui::BeginChild("moment", list_size());
  switch (moment->phase) {
    case Phase::move:
      draw_move(frame, trace);
      break;
    case Phase::sweep:
      draw_sweep(panel, frame, trace, moment->item);
      break;
    case Phase::test:
      draw_test(frame, trace.pairs[moment->item]);
      break;
    case Phase::push:
      draw_push(frame, *frame.push);
      break;
    case Phase::events:
      draw_step_events(frame, trace);
      break;
  }
  ImGui::EndChild();
}

}  // namespace

void add_step_panel(Parts& parts) {
  parts.add_panel({Pane::debug, draw_step, "show-step", "Step", "F2"});
}

}  // namespace shove::editor
