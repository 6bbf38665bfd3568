#include "workbench/viewer.hpp"

#include <utility>

#include "document/edits.hpp"

namespace shove::editor {

Viewer::Viewer(Document document) : Transport(document.scene()), document_(std::move(document)) {
  read_notes();
}

void Viewer::show_document(Document document) {
  timeline_ = Timeline(document.scene());
  document_ = std::move(document);
  ++openings_;
  selection_ = {};
  filter_.hidden_layers = 0;
  notes_ = {};
  notes_text_.clear();
  read_notes();
  unkept_driving_.reset();
  preview_.reset();
  go_to(0);
}

void Viewer::set_filter(const FrameFilter& filter) {
  filter_ = filter;
  framed_trace_ = 0;
  changed();
}

const Frame& Viewer::frame() {
  if (!frame_is_stale_) return frame_;
  const Choices choices{selection_, notes_, filter_};
  if (moment_) {
    const Trace& trace = timeline_.trace();
    show_moment(frame_, timeline_.arrived(), choices, trace, *moment_,
                std::exchange(framed_trace_, timeline_.trace_serial()) == timeline_.trace_serial());
  } else {
    framed_trace_ = 0;
    show_state(frame_, shown_runner(), timeline_.arrived().world(), choices,
               direction() != 0 || seeking(), survey_);
    frame_.queries = scene::due_queries(timeline_.arrived());
  }
  frame_is_stale_ = false;
  return frame_;
}

bool Viewer::go_to_deepest_overlap() {
  const int step = timeline_.log().deepest_step();
  if (step == 0) return false;
  go_to(step);
  arrive();
  const scene::Runner& runner = timeline_.arrived();
  const float depth = runner.world().stats().deepest_overlap;
  for (const Contact& contact : runner.world().contacts()) {
    if (contact.depth != depth) continue;
    select(Selection(contact.a == bounds_id
                         ? std::vector{runner.name(contact.b)}
                         : std::vector{runner.name(contact.a), runner.name(contact.b)}));
    break;
  }
  return true;
}

void Viewer::go_to(int step, const std::vector<std::string>& bodies) {
  go_to(step);
  select(Selection(bodies));
}

void Viewer::read_notes() {
  const scene::Scene& scene = *document_.scene();
  if (scene.editor == notes_text_) return;
  notes_ = scene::parse_notes(scene.editor);
  notes_.keep_only(all_names(scene));
  notes_text_ = scene.editor;
}

void Viewer::select(Selection selection) {
  before_moving();
  selection_ = std::move(selection);
  timeline_.follow(selection_.names());
  changed();
}

const scene::Runner& Viewer::shown_runner() {
  return preview_ ? preview_->runner() : timeline_.present();
}

const scene::Runner& Viewer::present() {
  arrive();
  return shown_runner();
}

std::vector<scene::Body> Viewer::selected_bodies() {
  arrive();
  const scene::Runner& present = shown_runner();
  std::vector<scene::Body> bodies;
  for (const std::string& name : selection_.names()) {
    const BodyId id = present.find(name);
    if (present.world().contains(id)) bodies.push_back(present.body(id));
  }
  return bodies;
}

void Viewer::scene_changed() {
  read_notes();
  timeline_.set_scene(running_scene());
  moment_.reset();
  hit_.reset();
  changed();
}

std::optional<BreakHit> Viewer::after_step() {
  for (const Breakpoint& breakpoint : notes_.breakpoints) {
    std::optional<BreakHit> found = check(breakpoint, timeline_.arrived());
    if (!found) continue;
    if (!document_.in_gesture()) select(Selection(found->bodies));
    return found;
  }
  return std::nullopt;
}

BodyId Viewer::walked_body() const {
  const std::vector<std::string>& names = selection_.names();
  return names.empty() ? BodyId{} : timeline_.arrived().find(names.front());
}

}  // namespace shove::editor
