#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "debug/breakpoint.hpp"
#include "debug/step_walk.hpp"
#include "document/document.hpp"
#include "timeline/timeline.hpp"
#include "workbench/frame.hpp"
#include "workbench/selection.hpp"

namespace shove::editor {

/// The editor without its window: a document, a place in its run, and a selection.
///
/// A call that throws Error leaves the document as it was.
class Workbench {
 public:
  explicit Workbench(Document document = Document{});
  /// The frame points into the timeline.
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;

  void open(Document document);
  void save(const std::string& path);
  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const scene::Scene& scene() const { return *document_.scene(); }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }

  /// What to draw. Valid until the next call that changes anything.
  [[nodiscard]] const Frame& frame();
  /// Grows whenever the frame or the log may have changed.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// Of the step that led to step().
  [[nodiscard]] const Trace& trace() { return timeline_.trace(); }

  [[nodiscard]] const Selection& selection() const { return selection_; }
  void select(Selection selection);

  /// Lets time pass, and goes on with long jobs until the deadline.
  void update(double seconds, Deadline deadline = {});
  /// True while update() has work to do.
  [[nodiscard]] bool busy() const;

  /// The step that is shown, or that a seek is on its way to.
  [[nodiscard]] int step() const { return target_; }
  [[nodiscard]] bool seeking() const { return timeline_.step() != target_; }
  /// 1 plays forwards, -1 backwards, and 0 pauses.
  void play(int direction);
  [[nodiscard]] int direction() const { return direction_; }
  /// Pauses, and leaves the journey to update().
  void go_to(int step);
  /// To the next whole step in `direction`.
  void step_by(int direction);

  /// Set while inside the step that leads to step().
  [[nodiscard]] std::optional<Moment> moment() const { return moment_; }
  /// Does nothing if the step has no such moment.
  void show(Moment moment);
  /// Moves through the inside of steps. False if no such stop is near; then nothing changes.
  bool walk(Stride stride, int direction);

  /// The breakpoint that stopped the run here, if any.
  [[nodiscard]] const std::optional<BreakHit>& hit() const { return hit_; }

  /// One undo step: `change` gets a copy of the scene and the present step.
  void edit(const std::string& label, const std::function<void(scene::Scene&, int)>& change);
  /// Changes each selected body as it is now.
  void edit_selection(const std::string& label, const std::function<void(scene::Body&)>& change);
  /// Gives the body a name that begins with `stem`, and selects it.
  void add(const std::string& stem, const BodyDef& def);
  /// Adds copies, moved by `offset`, and selects them.
  void add_copies(const std::string& label, std::vector<scene::Body> bodies, Vec2 offset);
  /// Those that exist now, as they are now.
  [[nodiscard]] std::vector<scene::Body> selected_bodies();
  void remove_selection();
  void rename(const std::string& from, const std::string& to);
  void undo();
  void redo();
  /// See Document::begin_gesture.
  void begin_gesture();
  void end_gesture();
  void cancel_gesture();
  /// Until the gesture ends, each step drives the body towards `target` by scripting its velocity.
  void pull(const std::string& name, Vec2 target);

  float speed = 1;
  std::vector<Breakpoint> breakpoints;

 private:
  struct Pull {
    std::string name;
    Vec2 target;
    Vec2 own_velocity;  ///< Given back on release.
  };

  void arrive();
  void scene_changed();
  void play_forwards(int steps, Deadline deadline);
  void script_velocity(const std::string& name, Vec2 velocity);
  void apply_pull();

  Document document_;
  Timeline timeline_;
  Selection selection_;
  int target_ = 0;
  int direction_ = 0;
  double owed_steps_ = 0;
  bool settled_ = false;
  std::optional<Moment> moment_;
  std::optional<BreakHit> hit_;
  std::optional<Pull> pull_;
  std::uint64_t revision_ = 1;
  bool frame_is_stale_ = true;
  Frame frame_;
  Trace survey_;

  void changed() {
    ++revision_;
    frame_is_stale_ = true;
    settled_ = false;
  }
};

}  // namespace shove::editor
