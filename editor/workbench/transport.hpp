#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "debug/breakpoint.hpp"
#include "debug/step_walk.hpp"
#include "timeline/timeline.hpp"

namespace shove::editor {

/// A place in a run, and the way there: playing, seeking and walking through the inside of steps.
class Transport {
 public:
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  /// Grows whenever what is shown or the log may have changed.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// Of the step that led to step().
  [[nodiscard]] const Trace& trace() { return timeline_.trace(); }
  /// The same, or null at step 0 and while time runs in a scene of over live_trace_limit bodies.
  [[nodiscard]] const Trace* trace_if_cheap();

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

  /// Whether the run is a game's, so that time ends at the game's last step.
  [[nodiscard]] virtual bool shows_game() const = 0;
  /// See Timeline::take_in_growth.
  void take_in_growth(int unchanged_step);
  /// Goes to the game's last step, and keeps up with it until paused.
  void follow_game();
  [[nodiscard]] bool follows_game() const { return following_; }

  float speed = 1;

 protected:
  explicit Transport(std::shared_ptr<const scene::Scene> scene) : timeline_(std::move(scene)) {}

  /// Before the place in time changes.
  virtual void before_moving() = 0;
  /// Before each step that is played.
  virtual void before_step() = 0;
  /// After it: a hit stops the playing.
  [[nodiscard]] virtual std::optional<BreakHit> after_step() = 0;
  /// The body whose own pushes walk() looks for.
  [[nodiscard]] virtual BodyId walked_body() const = 0;
  /// While the scene changes in every frame, running ahead of it is wasted.
  [[nodiscard]] virtual bool may_look_ahead() const = 0;

  /// Ends a seek at once.
  void arrive();
  /// How far time can go.
  [[nodiscard]] int horizon() const {
    return shows_game() ? timeline_.length() : std::numeric_limits<int>::max();
  }
  void changed() {
    ++revision_;
    frame_is_stale_ = true;
    settled_ = false;
  }

  Timeline timeline_;
  std::optional<Moment> moment_;
  std::optional<BreakHit> hit_;
  bool frame_is_stale_ = true;

 private:
  void play_forwards(int steps, Deadline deadline);

  bool following_ = false;
  int target_ = 0;
  int direction_ = 0;
  double owed_steps_ = 0;
  bool settled_ = false;
  std::uint64_t revision_ = 1;
};

}  // namespace shove::editor
