#pragma once

namespace shove {

/// Turns frame time into whole steps:
///
///     for (int n = clock.advance(frame_seconds); n > 0; --n) world.step();
///     draw(world.interpolated_pose(id, clock.alpha()));
class FixedStep {
 public:
  /// For a world with the default Settings.
  FixedStep() : FixedStep(60) {}
  /// Give it the rate in the world's Settings. Throws Error unless both are positive and finite.
  explicit FixedStep(double steps_per_second, int max_catch_up = 5);

  /// The steps that are due, at most `max_catch_up`; time beyond that is dropped. Throws Error for
  /// a negative or non-finite time.
  int advance(double seconds);
  /// How far the clock is into the next step, from 0 to 1.
  [[nodiscard]] float alpha() const { return static_cast<float>(owed_steps_); }

 private:
  double steps_per_second_;
  int max_catch_up_;
  double owed_steps_ = 0;
};

}  // namespace shove
