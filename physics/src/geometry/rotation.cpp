#include <array>
#include <cmath>
#include <numbers>

#include "geometry/vector_math.hpp"

namespace shove {

detail::DVec2 detail::small_rotation(double radians) {
  static constexpr auto taylor_terms = [] {
    std::array<double, 18> terms{1, 1};
    for (std::size_t n = 2; n < terms.size(); ++n)
      terms[n] = -terms[n - 2] / static_cast<double>(n * (n - 1));
    return terms;
  }();
  const double square = radians * radians;
  DVec2 sums{0, 0};
  for (std::size_t n = square < 0.01 ? 10 : taylor_terms.size(); n > 0; n -= 2)
    sums = sums * square + DVec2(taylor_terms[n - 2], taylor_terms[n - 1]);
  return {sums.x, sums.y * radians};
}

detail::DVec2 detail::rotation_of(double degrees) {
  // fmod and floor are exact, so the reduction to 45 degrees either way loses nothing.
  const double turn = std::abs(degrees) < 360 ? degrees : std::fmod(degrees, 360.0);
  const double quarters = std::floor(turn / 90 + 0.5);
  DVec2 rotation = small_rotation((turn - quarters * 90) * (std::numbers::pi / 180));
  const int quarter_turns = std::isfinite(quarters) ? static_cast<int>(quarters) & 3 : 0;
  for (int i = 0; i < quarter_turns; ++i) rotation = perpendicular(rotation);
  return rotation + 0.0;  // No negative zeros.
}

Vec2 rotated(Vec2 v, float degrees) {
  return detail::rotate(detail::DVec2(v), detail::rotation_of(degrees));
}

}  // namespace shove
