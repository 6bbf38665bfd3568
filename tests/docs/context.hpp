#pragma once

#include <cstdint>

#include <doctest/doctest.h>
#include <shove/shove.hpp>

namespace docs {

/// The game that the manual's fragments take for granted.
struct Context {
  static constexpr std::uint64_t coin = 1;

  shove::World world;
  shove::BodyId hero = world.add({.mass = 4});
  shove::BodyId crate = world.add({.shape = shove::Box{}, .position = {2, 0}});
  shove::BodyId cart = world.add({.position = {-1.5F, 0}});
  shove::BodyId ogre = world.add({.position = {0, 5}, .mass = 80});
  shove::Vec2 input{1, 0};
  double frame_seconds = 0.05;
  float health = 100;
  bool charging = false;
  shove::Pose drawn;

  void charge() { charging = true; }
  void draw(shove::Pose pose) { drawn = pose; }
};

}  // namespace docs
