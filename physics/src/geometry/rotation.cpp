#include <cmath>
#include <numbers>

#include "geometry/vector_math.hpp"

namespace shove {

detail::DVec2 detail::rotation_of(double degrees) {
  // fmod and floor are exact, so the reduction to 45 degrees either way loses nothing.
  const double turn = std::fmod(degrees, 360.0);
  const double quarters = std::floor(turn / 90 + 0.5);
  const double x = (turn - quarters * 90) * (std::numbers::pi / 180);
  double cosine = 1;
  double sine = 1;
  for (int n = 16; n > 0; n -= 2) {
    cosine = 1 - cosine * x * x / (n * (n - 1));
    sine = 1 - sine * x * x / (n * (n + 1));
  }
  DVec2 rotation{cosine, sine * x};
  const int quarter_turns = std::isfinite(quarters) ? static_cast<int>(quarters) & 3 : 0;
  for (int i = 0; i < quarter_turns; ++i) rotation = perpendicular(rotation);
  return rotation + 0.0;  // No negative zeros.
}

Vec2 rotated(Vec2 v, float degrees) {
  return detail::rotate(detail::DVec2(v), detail::rotation_of(degrees));
}

}  // namespace shove
