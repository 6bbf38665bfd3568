// What such games write by hand: a uniform grid of the enemies, and two passes that part circles.
// It keeps no contacts, so it counts what overlaps, and a fast bullet may skip an enemy.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "game.hpp"

namespace shove::bench::frame {
namespace {

class GridPhysics final : public Physics {
 public:
  void spawn(std::size_t body, Kind /*kind*/, Vec2 position, Vec2 velocity) override {
    positions_[body] = position;
    velocities_[body] = velocity;
  }
  void steer(std::span<const Vec2> velocities) override {
    std::ranges::copy(velocities, velocities_.begin());
  }
  void read(std::span<Pose> poses) override {
    for (std::size_t i = 0; i < poses.size(); ++i) poses[i] = {positions_[i]};
  }
  std::size_t step() override {
    for (std::size_t i = 0; i < species[pillar].first; ++i)
      positions_[i] += velocities_[i] * step_seconds;
    sort_enemies();
    for (int pass = 0; pass < 2; ++pass) {
      for (Sorted& one : sorted_) {
        for_each_near(one.position, radius, [&](Sorted& other) {
          if (&other <= &one) return;
          const Vec2 half = overlap(one.position, other.position, 2 * radius) / 2.0F;
          one.position -= half;
          other.position += half;
        });
      }
      push_from(0, species[hero].radius);
      for (std::size_t i = species[pillar].first; i < species[pickup].first; ++i) {
        push_from(i, species[pillar].radius);
        positions_[0] +=
            overlap(positions_[i], positions_[0], species[pillar].radius + species[hero].radius);
      }
    }
    for (const Sorted& one : sorted_) positions_[one.body] = one.position;
    std::size_t hits = enemies_within(positions_[0], species[aura].radius);
    for (std::size_t i = species[bullet].first; i < species[pillar].first; ++i)
      hits += enemies_within(positions_[i], species[bullet].radius);
    for (std::size_t i = species[pickup].first; i < species[aura].first; ++i)
      hits += is_within(positions_[i], positions_[0], species[pickup].radius + species[hero].radius)
                  ? 1
                  : 0;
    return hits;
  }
  std::size_t enemies_at_hero() override {
    return enemies_within(positions_[0], species[hero].radius + 0.01F);
  }
  std::size_t enemies_within(Vec2 centre, float reach) override {
    std::size_t count = 0;
    for_each_near(centre, reach, [&](const Sorted& one) {
      count += is_within(one.position, centre, reach + radius) ? 1 : 0;
    });
    return count;
  }
  bool has_nearest(Vec2 point, float max_distance) override {
    // Finding which of those is nearest would cost no more than counting them.
    return std::ranges::any_of(std::array{0.1F, 0.3F, 1.0F}, [&](float part) {
      return enemies_within(point, part * max_distance) > 0;
    });
  }

 private:
  struct Sorted {
    Vec2 position{0, 0};
    std::uint32_t body = 0;
  };
  static constexpr float radius = species[enemy].radius;
  static constexpr int side = 160;

  static int cell_of(float at) {
    return std::clamp(static_cast<int>(at / (2 * radius) + side / 2.0F), 0, side - 1);
  }
  static bool is_within(Vec2 a, Vec2 b, float reach) {
    const Vec2 way = b - a;
    return way.x * way.x + way.y * way.y < reach * reach;
  }
  /// What moves b clear of a.
  static Vec2 overlap(Vec2 a, Vec2 b, float reach) {
    if (!is_within(a, b, reach)) return {0, 0};
    const Vec2 way = b - a;
    return way * (reach / std::sqrt(way.x * way.x + way.y * way.y + 1e-12F) - 1);
  }
  void push_from(std::size_t body, float reach) {
    for_each_near(positions_[body], reach, [&](Sorted& one) {
      one.position += overlap(positions_[body], one.position, reach + radius);
    });
  }
  void sort_enemies() {
    const auto cell = [&](std::uint32_t i) {
      return cell_of(positions_[i].y) * side + cell_of(positions_[i].x);
    };
    std::ranges::fill(starts_, 0);
    for (std::uint32_t i = 1; i <= sorted_.size(); ++i) ++starts_[cell(i)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t i = 1; i <= sorted_.size(); ++i)
      sorted_[--starts_[cell(i)]] = {positions_[i], i};
  }
  template <typename Visit>
  void for_each_near(Vec2 centre, float reach, Visit visit) {
    const int left = cell_of(centre.x - reach - radius);
    const int right = cell_of(centre.x + reach + radius);
    for (int row = cell_of(centre.y - reach - radius); row <= cell_of(centre.y + reach + radius);
         ++row) {
      for (int i = starts_[row * side + left]; i < starts_[row * side + right + 1]; ++i)
        visit(sorted_[i]);
    }
  }

  std::vector<Vec2> positions_ = std::vector<Vec2>(body_count, {0, 0});
  std::vector<Vec2> velocities_ = positions_;
  std::vector<Sorted> sorted_ = std::vector<Sorted>(species[enemy].count);
  std::vector<int> starts_ = std::vector<int>(side * side + 1);
};

}  // namespace

std::unique_ptr<Physics> make_grid() { return std::make_unique<GridPhysics>(); }

}  // namespace shove::bench::frame
