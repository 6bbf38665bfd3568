#include "transform.hpp"

#include <algorithm>
#include <cstdlib>

#include "support.hpp"

namespace shove::scene::testing {
namespace {

/// Calls `vary(scene)` for each scene under tests/scenes, or under $SHOVE_SCENES. A recording's
/// hashes and state belong to its exact bits, so only its expectations take part.
template <class Vary>
void for_each_scene(Vary vary) {
  const char* const other = std::getenv("SHOVE_SCENES");
  const auto paths = find_scenes(other != nullptr ? other : SHOVE_SOURCE_DIR "/tests/scenes");
  REQUIRE_FALSE(paths.empty());
  for (const std::filesystem::path& path : paths) {
    INFO(path.string());
    Scene scene = load(path);
    scene.state.clear();
    scene.hashes.clear();
    if (!scene.expect.empty()) vary(scene);
  }
}

void check_passes(const Scene& scene, const Transform& transform) {
  INFO("scale ", transform.scale, ", turned ", transform.degrees, ", shifted ", transform.shift.x,
       " ", transform.shift.y);
  CHECK(check(transformed(scene, transform)).failures() == "");
}

Scene shuffled(Scene scene, std::uint32_t seed) {
  Random random(seed);
  for (std::size_t count = scene.bodies.size(); count > 1; --count) {
    std::swap(scene.bodies[count - 1], scene.bodies[random.below(count)]);
  }
  return scene;
}

}  // namespace

TEST_CASE("every scene passes turned") {
  for_each_scene([](const Scene& scene) {
    for (const float degrees :
         {1.0F, 17.0F, 45.0F, 90.0F, 133.7F, 180.0F, 222.0F, 270.0F, -30.0F}) {
      if (can_turn(scene, degrees)) check_passes(scene, {.degrees = degrees});
    }
  });
}

TEST_CASE("every scene passes scaled") {
  for_each_scene([](const Scene& scene) {
    for (const float scale : {0.01F, 0.3F, 16.0F, 100.0F}) check_passes(scene, {.scale = scale});
  });
}

TEST_CASE("every scene passes shifted") {
  for_each_scene([](const Scene& scene) {
    for (const Vec2 shift : {Vec2{-7.3F, 3.1F}, Vec2{40, -55}})
      check_passes(scene, {.shift = shift});
  });
}

TEST_CASE("every scene passes reordered") {
  for_each_scene([](Scene scene) {
    std::reverse(scene.bodies.begin(), scene.bodies.end());
    check_passes(scene, {});
    for (std::uint32_t seed = 0; seed < 3; ++seed) {
      INFO("order ", seed);
      check_passes(shuffled(scene, seed), {});
    }
  });
}

TEST_CASE("every scene passes with all of these at once") {
  for_each_scene([](const Scene& scene) {
    check_passes(shuffled(scene, 7), {32, can_turn(scene, 61) ? 61.0F : 270.0F, {320, -240}});
  });
}

TEST_CASE("a wrong expectation stays wrong when transformed") {
  const Scene wrong = parse(scene_text(R"("bodies": [
      {"name": "a", "shape": {"type": "disk", "radius": 1}},
      {"name": "b", "shape": {"type": "disk", "radius": 1}, "position": [1, 0]}],
    "expect": [{"step": 0, "body": "b", "position": [1.002, 0]}, {"step": 0, "body": "b", "angle": 0.002},
      {"step": 0, "pair": ["a", "b"], "depth": 1.002}, {"step": 0, "max_overlap": 0.998},
      {"step": 0, "pair": ["a", "b"], "depth": 1, "normal": [1, 0.002]}])"));
  for (const float scale : {0.01F, 100.0F}) {
    for (const Expectation& expectation : wrong.expect) {
      Scene one = wrong;
      one.expect = {expectation};
      CHECK_FALSE(check(transformed(one, {scale, 40})).passed());
    }
  }
}

}  // namespace shove::scene::testing
