#include <shove/fixed_step.hpp>

#include <algorithm>
#include <cmath>

#include "geometry/validation.hpp"

namespace shove {

FixedStep::FixedStep(double steps_per_second, int max_catch_up)
    : steps_per_second_(steps_per_second), max_catch_up_(max_catch_up) {
  if (!(steps_per_second > 0) || !std::isfinite(steps_per_second)) {
    detail::refuse("steps_per_second", "must be positive and finite", steps_per_second);
  }
  if (max_catch_up < 1) detail::refuse("max_catch_up", "must be positive", max_catch_up);
}

int FixedStep::advance(double seconds) {
  if (!(seconds >= 0) || !std::isfinite(seconds)) {
    detail::refuse("seconds", "must be finite and not negative", seconds);
  }
  const double owed = owed_steps_ + seconds * steps_per_second_;
  // A frame of exactly one step, rounded to a float, must give one step each time, not 0 then 2.
  const double steps = std::floor(owed + 1e-6);
  if (steps > max_catch_up_) {
    owed_steps_ = 0;
    return max_catch_up_;
  }
  owed_steps_ = std::max(owed - steps, 0.0);
  return static_cast<int>(steps);
}

}  // namespace shove
