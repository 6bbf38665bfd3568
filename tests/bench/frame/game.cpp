// usage: shove-frame shove|grid|box2d [FRAMES]
// Prints the milliseconds of a frame, its garbage, a tally of its answers, the last hash and the
// deepest overlap of two enemies. The first sixth of the frames is not timed.
#include "game.hpp"

#include <algorithm>
#include <chrono>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

namespace shove::bench::frame {
namespace {

class Game {
 public:
  explicit Game(Physics& physics) : physics_(physics) {
    physics.spawn(0, hero, {0, 0}, {0, 0});
    for (std::size_t i = 0; i < species[enemy].count; ++i) {
      const std::size_t row = i / 71;
      physics.spawn(
          1 + i, enemy,
          {(static_cast<double>(i % 71) - 35.5) * 1.2, (static_cast<double>(row) - 35.5) * 1.2},
          {0, 0});
    }
    for (std::size_t i = 0; i < species[bullet].count; ++i) fire(i);
    for (const Kind kind : {pillar, pickup}) {
      for (std::size_t i = 0; i < species[kind].count; ++i)
        physics.spawn(species[kind].first + i, kind, near_hero(60), {0, 0});
    }
    physics.spawn(species[aura].first, aura, {0, 0}, {0, 0});
    physics.read(poses_);
  }

  void play(std::size_t frame) {
    const Vec2 at = poses_[0].position;
    for (std::size_t i = 10 * frame; i < 10 * frame + 10; ++i) {
      const Vec2 way = heading(37 + 8 * random());
      const std::size_t body = 1 + i * 37 % species[enemy].count;
      physics_.spawn(body, enemy, {double{at.x} + way.x, double{at.y} + way.y}, {0, 0});
      fire(i % species[bullet].count);
    }
    constexpr std::array<Vec2, 4> walks{{{4, 0}, {0, 4}, {-4, 0}, {0, -4}}};
    velocities_[0] = walks[frame / 90 % 4];
    for (std::size_t i = 1; i < velocities_.size(); ++i) {
      const double x = double{at.x} - poses_[i].position.x;
      const double y = double{at.y} - poses_[i].position.y;
      const double scale = 3 / std::sqrt(x * x + y * y + 0.01);
      velocities_[i] = {x * scale, y * scale};
    }
    physics_.steer(velocities_);
    tally += physics_.step();
    physics_.read(poses_);
    tally += physics_.enemies_at_hero();
    for (int i = 0; i < 4; ++i) tally += physics_.enemies_within(near_hero(8), 3);
    for (int i = 0; i < 16; ++i) tally += physics_.has_nearest(near_hero(20), 10) ? 1 : 0;
  }

  /// As a fraction of a width. Those that have just appeared may be anywhere.
  [[nodiscard]] float deepest_overlap() const {
    std::vector<Vec2> near;
    for (const Pose& pose : std::span(poses_).subspan(1, species[enemy].count)) {
      const Vec2 way = pose.position - poses_[0].position;
      if (std::hypot(way.x, way.y) < 25) near.push_back(pose.position);
    }
    const float width = 2 * species[enemy].radius;
    float least = width * width;
    for (std::size_t i = 0; i < near.size(); ++i) {
      for (const Vec2 other : std::span(near).first(i)) {
        const Vec2 way = other - near[i];
        least = std::min(least, way.x * way.x + way.y * way.y);
      }
    }
    return 1 - std::sqrt(least) / width;
  }

  std::size_t tally = 0;

 private:
  /// From -1 to 1.
  double random() {
    seed_ = seed_ * 16807 % 2147483647;
    return static_cast<double>(seed_) / 1073741824 - 1;
  }
  Vec2 near_hero(double range) {
    const double x = poses_[0].position.x + range * random();
    return {x, poses_[0].position.y + range * random()};
  }
  Vec2 heading(double length) {
    const double x = random();
    const double y = random();
    const double scale = length / std::sqrt(x * x + y * y);
    return {x * scale, y * scale};
  }
  void fire(std::size_t i) {
    physics_.spawn(species[bullet].first + i, bullet, poses_[0].position, heading(30));
  }

  Physics& physics_;
  std::uint64_t seed_ = 12345;
  std::vector<Pose> poses_ = std::vector<Pose>(species[pillar].first);
  std::vector<Vec2> velocities_ = std::vector<Vec2>(species[bullet].first);
};

void measure(Physics& physics, std::size_t frames) {
  using Clock = std::chrono::steady_clock;
  Game game(physics);
  const std::size_t untimed = frames / 6;
  std::chrono::duration<double, std::milli> spent{};
  float deepest = 0;
  for (std::size_t frame = 0; frame < frames; ++frame) {
    const Clock::time_point start = Clock::now();
    game.play(frame);
    if (frame < untimed) continue;
    spent += Clock::now() - start;
    if (frame % 60 == 0) deepest = std::max(deepest, game.deepest_overlap());
  }
  std::printf("%.4f - %zu %016" PRIx64 " %.2f\n",
              spent.count() / static_cast<double>(frames - untimed), game.tally, physics.hash(),
              double{deepest});
}

}  // namespace
}  // namespace shove::bench::frame

int main(int argc, char** argv) try {
  using namespace shove::bench::frame;
  const std::string name = argc > 1 ? argv[1] : "";
  const auto physics = name == "shove"   ? make_shove()
                       : name == "grid"  ? make_grid()
                       : name == "box2d" ? make_box2d()
                                         : nullptr;
  if (physics == nullptr) {
    std::fputs("usage: shove-frame shove|grid|box2d [FRAMES]; box2d needs Box2D 3 at build time\n",
               stderr);
    return 2;
  }
  measure(*physics, argc > 2 ? std::stoul(argv[2]) : 900);
} catch (const std::exception& error) {
  std::fprintf(stderr, "shove-frame: %s\n", error.what());
  return 2;
}
