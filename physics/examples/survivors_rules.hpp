#pragma once

// The survivors game, without its window.

#include <array>
#include <cmath>
#include <deque>
#include <vector>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <shove/shove.hpp>

namespace survivors {

using namespace shove;

/// A body's `user`.
enum Kind : std::uint64_t { pillar, player, blade, bullet, bat, zombie, brute, boss };

inline constexpr std::uint32_t scenery_layer = 1;
inline constexpr std::uint32_t hero_layer = 2;
inline constexpr std::uint32_t enemy_layer = 4;
inline constexpr std::uint32_t weapon_layer = 8;

struct Breed {
  float radius;
  float mass;
  float speed;
  int health;
};
/// From `bat` on.
inline constexpr std::array<Breed, 4> breeds{
    {{0.25F, 4, 3.4F, 1}, {0.4F, 20, 2.6F, 2}, {0.8F, 400, 2.2F, 8}, {2.2F, 20000, 2.8F, 150}}};

struct Score {
  float health = 100;
  int cut = 0;
  int shot = 0;
  int deaths = 0;
};

class Game {
 public:
  Game() {
    for (int x = -4; x < 4; ++x) {
      for (int y = -4; y < 4; ++y)
        world_.add({Box{{2, 2}}, (Vec2(x, y) + 0.5F) * 14.F, 0, infinite_mass});
    }
    spawn(boss, {-15, 0});
    for (int n = 0; n < 2000; ++n) {
      const auto place = static_cast<float>(n);
      spawn(n % 23 == 0  ? brute
            : n % 3 == 0 ? bat
                         : zombie,
            rotated({std::sqrt(place + 60), 0}, 137.5F * place));
    }
  }

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] BodyId hero() const { return hero_; }
  [[nodiscard]] const Score& score() const { return score_; }

  void swing() {
    if (swing_left_ > 0) return;
    swing_left_ = swing_steps;
    hold_sword();
    world_.set_enabled(sword_, true);
  }

  void dash() {
    if (dash_left_ > 0) return;
    dash_left_ = 12;
    world_.set_mask(hero_, scenery_layer);
  }

  void step(Vec2 direction, bool firing) {
    move_hero(direction);
    if (firing && world_.step_count() % 4 == 0) fire();
    steer_enemies();
    world_.step();
    for (const Event& event : world_.events()) {
      if (event.type != EventType::begin) continue;
      strike(event.a, event.b);
      strike(event.b, event.a);
    }
    while (!bullets_.empty() && bullets_.front().last_step < world_.step_count()) {
      world_.remove(bullets_.front().id);
      bullets_.pop_front();
    }
    take_bites();
  }

 private:
  static constexpr int swing_steps = 12;

  struct Enemy {
    std::size_t place = 0;  ///< In `enemies_`.
    int health = 0;
  };
  struct Bullet {
    BodyId id;
    std::uint64_t last_step = 0;
  };

  void spawn(Kind kind, Vec2 near) {
    const Breed& breed = breeds.at(kind - bat);
    const Disk shape{breed.radius};
    near = glm::clamp(near, Vec2(-67), Vec2(67));
    const BodyId id = world_.add({.shape = shape,
                                  .position = world_.free_place(shape, {near}, 3).value_or(near),
                                  .mass = breed.mass,
                                  .user = kind,
                                  .layers = enemy_layer,
                                  .softness = kind == boss ? 0 : 0.3F});
    if (by_index_.size() <= id.index) by_index_.resize(id.index + 1);
    by_index_[id.index] = {enemies_.size(), breed.health};
    enemies_.push_back(id);
  }

  void hold_sword() {
    const float angle = facing_ + 10.F * static_cast<float>(2 * swing_left_ - swing_steps);
    world_.set_attachment(sword_, Attachment{hero_, rotated({2, 0}, angle), angle});
  }

  void move_hero(Vec2 direction) {
    if (dash_left_ == 1) world_.set_mask(hero_, all_layers);
    if (dash_left_ > 0) --dash_left_;
    const bool walks = direction != Vec2{0, 0};
    if (walks && dash_left_ == 0 && swing_left_ == 0)
      facing_ = glm::degrees(std::atan2(direction.y, direction.x));
    world_.set_velocity(hero_, dash_left_ > 0 ? rotated({30, 0}, facing_)
                               : walks        ? glm::normalize(direction) * 5.F
                                              : Vec2{0, 0});
    if (swing_left_ == 0) return;
    if (--swing_left_ == 0) world_.set_enabled(sword_, false);
    hold_sword();
  }

  void fire() {
    for (const float spread : {-8.F, 0.F, 8.F}) {
      const BodyId id = world_.add({.shape = Disk{0.12F},
                                    .position = world_.position(hero_),
                                    .velocity = rotated({40, 0}, facing_ + spread),
                                    .user = bullet,
                                    .sensor = true,
                                    .layers = weapon_layer,
                                    .mask = enemy_layer | scenery_layer});
      bullets_.push_back({id, world_.step_count() + 45});
    }
  }

  void steer_enemies() {
    poses_.resize(enemies_.size());
    velocities_.resize(enemies_.size());
    world_.read_poses(enemies_, poses_);
    const Vec2 goal = world_.position(hero_);
    for (std::size_t n = 0; n < enemies_.size(); ++n) {
      const Vec2 way = goal - poses_[n].position;
      const float speed = breeds.at(world_.user(enemies_[n]) - bat).speed;
      velocities_[n] = way * (speed / (glm::length(way) + 0.01F));
    }
    world_.set_velocities(enemies_, velocities_);
  }

  /// A bullet's events come in the order of its flight, and the first removes it.
  void strike(BodyId weapon, BodyId target) {
    if (!world_.contains(weapon) || !world_.contains(target)) return;
    const bool cuts = weapon == sword_;
    if (!cuts && world_.user(weapon) != bullet) return;
    if (!cuts) world_.remove(weapon);
    const auto kind = static_cast<Kind>(world_.user(target));
    if (kind < bat) return;
    int& health = by_index_[target.index].health;
    health -= cuts ? 4 : 1;
    if (health > 0) return;
    ++(cuts ? score_.cut : score_.shot);
    const std::size_t place = by_index_[target.index].place;
    by_index_[enemies_.back().index].place = place;
    enemies_[place] = enemies_.back();
    enemies_.pop_back();
    world_.remove(target);
    const auto turn = static_cast<float>((score_.cut + score_.shot) % 144) * 137.5F;
    spawn(kind, world_.position(hero_) + rotated({38, 0}, turn));
  }

  void take_bites() {
    if (dash_left_ > 0) return;
    const auto biters =
        world_.bodies_overlapping(Disk{0.55F}, world_.pose(hero_), {.mask = enemy_layer});
    score_.health -= 0.02F * static_cast<float>(biters.size());
    if (score_.health > 0) return;
    score_.health = 100;
    ++score_.deaths;
  }

  World world_{{.bounds = Aabb{Vec2(-70), Vec2(70)}}};
  BodyId hero_ = world_.add({.shape = Disk{0.5F},
                             .mass = 80,
                             .user = player,
                             .layers = hero_layer,
                             .pushed_by = ~enemy_layer,
                             .corner_slip = 0.4F,
                             .separation_speed = 6});
  BodyId sword_ = world_.add({.shape = Box{{3, 0.2F}},
                              .user = blade,
                              .sensor = true,
                              .layers = weapon_layer,
                              .mask = enemy_layer,
                              .enabled = false,
                              .attach = Attachment{hero_}});
  std::vector<BodyId> enemies_;
  std::vector<Enemy> by_index_;
  std::vector<Pose> poses_;
  std::vector<Vec2> velocities_;
  std::deque<Bullet> bullets_;
  Score score_;
  float facing_ = 0;
  int swing_left_ = 0;
  int dash_left_ = 0;
};

}  // namespace survivors
