#include "view/thinning.hpp"

#include <algorithm>
#include <cmath>

#include "view/theme.hpp"

namespace shove::editor {

void thin_out(std::vector<Claim>& claims, Crowding crowding, const Frame& frame,
              const Camera& camera) {
  if (claims.size() <= crowding.most) return;
  const float side = px(crowding.spacing);
  std::vector<Aabb> spared;
  if (frame.has_small_selection()) {
    for (const BodyId id : frame.selected)
      spared.push_back(grown(frame.find(id)->box, side / 2 / camera.scale));
  }

  // The squares move with the world, so that panning does not change which marks stay.
  const Vec2 origin = camera.to_screen({0, 0}) - camera.screen.min;
  const Vec2 corner =
      camera.screen.min - side + Vec2{std::fmod(origin.x, side), std::fmod(origin.y, side)};
  const auto count = [&](int axis) {
    return static_cast<std::size_t>(size_of(camera.screen)[axis] / side) + 3;
  };
  std::vector<const Claim*> best(count(0) * count(1));
  std::vector<Claim> kept;
  for (const Claim& claim : claims) {
    if (claim.of_selection && !spared.empty()) {
      kept.push_back(claim);
      continue;
    }
    if (std::ranges::any_of(spared, [&](const Aabb& box) { return holds(box, claim.at); }))
      continue;
    const Vec2 square = (camera.to_screen(claim.at) - corner) / side;
    const auto index = [&](int axis) {
      return static_cast<std::size_t>(
          std::clamp(square[axis], 0.0F, static_cast<float>(count(axis) - 1)));
    };
    const Claim*& rival = best[index(1) * count(0) + index(0)];
    if (!rival || claim.importance > rival->importance) rival = &claim;
  }

  std::erase(best, nullptr);
  const auto end = best.begin() + static_cast<std::ptrdiff_t>(std::min(best.size(), crowding.most));
  std::ranges::nth_element(best, end, std::greater{}, &Claim::importance);
  std::for_each(best.begin(), end, [&](const Claim* claim) { kept.push_back(*claim); });
  claims = std::move(kept);
}

}  // namespace shove::editor
