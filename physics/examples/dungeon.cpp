// Push furniture, open doors and fetch the key to the vault, while an ogre smashes the crates.

#include <cmath>
#include <string>
#include <vector>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <shove/scene/recorder.hpp>
#include <shove/shove.hpp>

#include "dungeon_level.hpp"
#include "dungeon_view.hpp"
#include "window.hpp"

namespace dungeon {
namespace {

constexpr const char* recording = "dungeon-recording.json";
constexpr const char* controls =
    "WASD walk  ·  E hitch a cart  ·  Space drop a crate  ·  R record  ·  L live  ·  Esc quit";

struct Wreck {
  Vec2 position;
  std::uint64_t step;
};

class Game {
 public:
  Game() {
    for (const BodyId id : world_.bodies()) recorder_.name(id, kind_names.at(world_.user(id)));
  }

  void step(Vec2 direction) {
    walk(level_.hero, direction, 5.5F);
    steer_ogre();
    world_.step();
    for (const Event& event : world_.events()) {
      if (event.type == EventType::breakage) wrecks_.push_back({event.point, world_.step_count()});
      if (event.type == EventType::crush && event.a == level_.hero) respawn();
      if (event.type == EventType::begin && event.a == level_.hero) touch(event.b, event.user_b);
      if (event.type == EventType::begin && event.b == level_.hero) touch(event.a, event.user_a);
    }
  }

  void press(int pressed) {
    if (pressed == GLFW_KEY_E) hitch();
    if (pressed == GLFW_KEY_SPACE) drop_crate();
    if (pressed == GLFW_KEY_R) record();
    if (pressed == GLFW_KEY_L) switch_stream();
  }

  void draw(example::Window& window, float alpha) const {
    const Vec2 size = window.size();
    const View view(size, *world_.settings().bounds);
    view.draw_floor();
    for (const Wreck& wreck : wrecks_) {
      const float steps = static_cast<float>(world_.step_count() - wreck.step) + alpha;
      view.draw_splinters(wreck.position, steps / world_.settings().steps_per_second);
    }
    view.draw_bodies(world_, alpha);
    example::draw_text(message_, {size.x / 2, 24}, 20, rgb(0xf0ead8));
    example::draw_text(controls, {size.x / 2, size.y - 24}, 20, rgb(0x8e96ab));
    window.set_title("Dungeon - " + room_ + " - " + std::to_string(wrecks_.size()) +
                     " crates smashed");
  }

 private:
  /// Eases the velocity towards `direction`, and faces that way.
  void walk(BodyId id, Vec2 direction, float speed) {
    const Vec2 wanted = direction == Vec2{0, 0} ? direction : glm::normalize(direction) * speed;
    const Vec2 change = wanted - world_.velocity(id);
    if (change == Vec2{0, 0}) return;
    const Vec2 velocity = glm::length(change) < 0.05F ? wanted : wanted - change * 0.75F;
    world_.set_velocity(id, velocity);
    if (wanted != Vec2{0, 0})
      world_.set_angle(id, glm::degrees(std::atan2(velocity.y, velocity.x)));
  }

  /// It charges a hero whom it can see, and otherwise walks its round.
  void steer_ogre() {
    const Vec2 eye = world_.position(level_.ogre);
    const Vec2 to_hero = world_.position(level_.hero) - eye;
    if (glm::length(to_hero) < 6 && !world_.cast_ray(eye, to_hero, {.mask = opaque})) {
      walk(level_.ogre, to_hero, 3.6F);
      return;
    }
    const std::vector<Vec2>& patrol = level_.patrol;
    const Motion motion = world_.last_motion(level_.ogre);
    const bool stuck =
        world_.step_count() % 60 == 0 && motion.blocked > 0.9F * glm::length(motion.intended);
    if (stuck || glm::distance(eye, patrol.at(goal_)) < 0.5F) goal_ = (goal_ + 1) % patrol.size();
    walk(level_.ogre, patrol.at(goal_) - eye, 2.5F);
  }

  void touch(BodyId id, std::uint64_t kind) {
    if (kind == room) room_ = level_.room_names.at(id);
    if (kind == coin && world_.remove(id)) message_ = "Gold: " + std::to_string(++coins_);
    if (kind == key && world_.remove(id)) unlock(level_.doors_by_key[id]);
  }

  void unlock(BodyId id) {
    if (!world_.contains(id)) return;
    BodyDef unlocked = world_.body(id);
    if (unlocked.hinge) unlocked.hinge->locked = false;
    world_.set_body(id, unlocked);
    message_ = "The vault is unlocked.";
  }

  void respawn() {
    recorder_.mark("the hero is crushed", level_.hero);
    unhitch();
    const auto place = world_.free_place(world_.body(level_.hero).shape, {level_.start}, 5);
    world_.set_position(level_.hero, place.value_or(level_.start));
    message_ = "Crushed! You wake up in the kitchen.";
  }

  void unhitch() {
    if (towed_) world_.set_pair_rule(level_.hero, towed_, {});
    towed_ = {};
  }

  void hitch() {
    if (towed_) return unhitch();
    for (const BodyId id : world_.bodies_overlapping(Disk{1.4F}, {world_.position(level_.hero)})) {
      if (world_.user(id) == cart) towed_ = id;
    }
    if (towed_) world_.set_pair_rule(level_.hero, towed_, {.max_distance = 2.2F});
    message_ = towed_ ? "Hitched. Press E to let go." : "Stand next to a cart to hitch it.";
  }

  void drop_crate() {
    const BodyDef me = world_.body(level_.hero);
    BodyDef box = crate_at(me.position + rotated({1.2F, 0}, me.angle));
    if (const auto place = world_.free_place(box.shape, box.pose(), 1)) {
      box.position = *place;
      recorder_.name(world_.add(box), kind_names[crate]);
    }
  }

  void record() {
    try {
      recorder_.save(recording);
      message_ = std::string("Saved. Open it with: shove-editor ") + recording;
    } catch (const Error& error) {
      message_ = error.what();
    }
  }

  void switch_stream() {
    streams_ = !streams_;
    // While the editor has paused the game, its window still answers, and closing it ends the
    // pause.
    const auto stay_paused = [] {
      glfwPollEvents();
      return glfwWindowShouldClose(glfwGetCurrentContext()) == GLFW_FALSE;
    };
    if (streams_) recorder_.stream({.control = true, .while_paused = stay_paused});
    if (!streams_) recorder_.stop_streaming();
    message_ =
        streams_ ? "Streaming. Watch it with: shove-editor --listen" : "No longer streaming.";
  }

  World world_;
  Level level_ = load_level(world_, DUNGEON_MAP);
  scene::Recorder recorder_{world_, 10};
  bool streams_ = false;
  std::vector<Wreck> wrecks_;
  BodyId towed_;
  std::size_t goal_ = 0;
  int coins_ = 0;
  std::string room_ = "outside";
  std::string message_ = "Fetch the key to the vault. Mind the ogre.";
};

void play(example::Window& window) {
  Game game;
  FixedStep clock;
  while (window.next_frame()) {
    for (const example::Press& press : window.presses()) {
      if (press.key == GLFW_KEY_ESCAPE) window.close();
      game.press(press.key);
    }
    const Vec2 direction(window.held(GLFW_KEY_D) - window.held(GLFW_KEY_A),
                         window.held(GLFW_KEY_W) - window.held(GLFW_KEY_S));
    for (int n = clock.advance(window.seconds()); n > 0; --n) game.step(direction);
    game.draw(window, clock.alpha());
  }
}

}  // namespace
}  // namespace dungeon

int main(int argc, char** argv) {
  return example::run(argc, argv, "shove-example-dungeon",
                      "Fetch the key to the vault, past furniture, doors and an ogre.\n"
                      "WASD walks, E hitches a cart, Space drops a crate and Esc quits.\n"
                      "R writes the last ten seconds to dungeon-recording.json, for shove-editor.\n"
                      "L streams the game to shove-editor --listen, which can pause and change it.",
                      dungeon::play);
}
