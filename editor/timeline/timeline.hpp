#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <shove/scene/runner.hpp>

#include "timeline/checkpoints.hpp"
#include "timeline/deadline.hpp"
#include "timeline/run_log.hpp"
#include "timeline/trails.hpp"

namespace shove::editor {

/// Goes to any step of a scene's run, by replaying from the checkpoint before it.
class Timeline {
 public:
  static constexpr std::size_t default_budget = std::size_t{256} << 20U;
  /// How far look_ahead() goes on its own.
  static constexpr int max_look_ahead = 36'000;

  /// Throws Error for an invalid scene.
  explicit Timeline(std::shared_ptr<const scene::Scene> scene,
                    std::size_t checkpoint_budget = default_budget);

  /// Forgets only the steps that the new scene changes. If the present is among them, step() falls
  /// back to an earlier one.
  void set_scene(std::shared_ptr<const scene::Scene> scene);

  /// For a recording that has changed in place, from the script of that step on.
  void take_in_growth(int unchanged_step);
  /// Throws Error unless it has those steps, and the first is before the last.
  void check_stretch(int first, int last) const;
  /// Those steps as a scene of their own. Throws likewise.
  [[nodiscard]] scene::Scene stretch(int first, int last) const;

  /// The run as that step left it, replayed from a checkpoint.
  [[nodiscard]] scene::Runner replay_to(int step) const;

  [[nodiscard]] int step() const { return runner_.step_index(); }
  /// The last step that has been simulated, or that the scene speaks of.
  [[nodiscard]] int length() const;
  /// Gets closer to `target` by at least one step. True on arrival.
  bool seek(int target, Deadline deadline = {});

  /// The present as the last step left it.
  [[nodiscard]] const scene::Runner& arrived() const { return runner_; }
  /// The present with its script entries applied: what the user sees and edits.
  [[nodiscard]] const scene::Runner& present();
  /// Of the step that led to the present; empty at step 0.
  [[nodiscard]] const Trace& trace();
  /// Tells the last result of trace() from any other, of this timeline or another. Never 0 for one.
  [[nodiscard]] std::uint64_t trace_serial() const { return trace_serial_; }

  /// Simulates towards the scene's last step, for the log. True when it is there.
  bool look_ahead(Deadline deadline = {});
  void follow(std::vector<std::string> names);
  /// Replays what the trails lack. True when they are whole.
  bool complete_trails(Deadline deadline = {});

  [[nodiscard]] const RunLog& log() const { return log_; }
  [[nodiscard]] const Trails& trails() const { return trails_; }
  [[nodiscard]] const Checkpoints& checkpoints() const { return checkpoints_; }

 private:
  [[nodiscard]] scene::Runner resume_before(int step) const;
  void forget_after(int shared);
  void advance(scene::Runner& runner, int trail_end);

  std::shared_ptr<const scene::Scene> scene_;
  int scene_length_;
  scene::Runner runner_;
  Checkpoints checkpoints_;
  RunLog log_;
  Trails trails_;
  std::optional<scene::Runner> scripted_;
  std::optional<scene::Runner> scout_;
  std::optional<scene::Runner> trail_runner_;
  std::optional<scene::Runner> tracer_;  ///< Has taken the traced step.
  Trace trace_;
  int traced_step_ = 0;
  std::uint64_t trace_serial_ = 0;
};

}  // namespace shove::editor
