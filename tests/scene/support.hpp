#pragma once

#include <cstdint>
#include <random>
#include <string>

#include <doctest/doctest.h>
#include <shove/scene/check.hpp>
#include <shove/scene/file.hpp>
#include <shove/scene/runner.hpp>

namespace shove::scene::testing {

/// The same numbers with every standard library.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}
  std::uint32_t bits() { return static_cast<std::uint32_t>(engine_()); }
  std::size_t below(std::size_t count) { return bits() % count; }
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(bits() >> 8U) / 0x1p24F;
  }
  Vec2 within(float reach) { return Vec2{between(-reach, reach), between(-reach, reach)}; }

 private:
  std::mt19937 engine_;
};

/// Any shape, mass and bounce, somewhere in a square of side 8.
BodyDef random_body(Random& random);
/// A crowded room whose script changes, adds and removes bodies over 60 steps.
Scene busy_scene(std::uint32_t seed);
/// A random_body that may turn, hang on a hinge, rub, break, sense or be filtered out.
BodyDef random_game_body(Random& random);
PairRule random_rule(Random& random);
/// A busy_scene of such bodies, with pair rules and queries.
Scene game_scene(std::uint32_t seed);

/// A scene's text from its fields after the version, which then start on line 2.
std::string scene_text(const std::string& fields);
/// With `to` for each `from`, of which there must be one at least.
std::string replaced(std::string text, const std::string& from, const std::string& to);
/// The message with which the text is refused.
std::string refusal(const std::string& text);

}  // namespace shove::scene::testing
