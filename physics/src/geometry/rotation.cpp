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
  const auto sum = [&](std::size_t end, std::size_t first, DVec2 sums) {
    for (std::size_t n = end; n > first; n -= 2)
      sums = sums * square + DVec2(taylor_terms[n - 2], taylor_terms[n - 1]);
    return sums;
  };
  const DVec2 sums = sum(10, 0, square < 0.01 ? DVec2(0, 0) : sum(taylor_terms.size(), 10, {0, 0}));
  return {sums.x, sums.y * radians};
}

detail::DVec2 detail::rotation_of(double degrees) {
  // fmod is exact, so the reduction to 45 degrees either way loses nothing.
  const double turn = std::abs(degrees) < 360 ? degrees : std::fmod(degrees, 360.0);
  const int quarters = std::isfinite(turn) ? static_cast<int>(turn / 90 + 4.5) - 4 : 0;
  static constexpr std::array<DVec2, 4> quarter_turns{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const DVec2 rest = small_rotation((turn - quarters * 90) * (std::numbers::pi / 180));
  return rotate(rest, quarter_turns[quarters & 3]) + 0.0;  // No negative zeros.
}

Vec2 rotated(Vec2 v, float degrees) {
  return detail::rotate(detail::DVec2(v), detail::rotation_of(degrees));
}

}  // namespace shove
