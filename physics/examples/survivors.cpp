// Outlast 2,000 enemies and a boss, with a sword, a dash and a gun.

#include <algorithm>
#include <array>
#include <chrono>
#include <string>

#include "survivors_rules.hpp"
#include "window.hpp"

namespace survivors {
namespace {

using example::canvas;
using example::im;
using example::rgb;

constexpr const char* controls =
    "WASD walk  ·  Space swing  ·  Shift dash  ·  F fire  ·  Tab contacts  ·  Esc quit";

ImU32 color_of(Kind kind) {
  constexpr std::array colors{0x626a80U, 0x5cc8ffU, 0xf0ead8U, 0xffd75eU,
                              0xb58fd6U, 0x79b356U, 0xd9824bU, 0xd64f5cU};
  return rgb(colors.at(kind));
}

void draw_world(const Game& game, Vec2 size, float alpha, bool contacts) {
  const World& world = game.world();
  const Vec2 eye = world.interpolated_pose(game.hero(), alpha).position;
  const float scale = size.y / 36;
  const auto at = [&](Vec2 p) { return im(size / 2.F + Vec2{p.x - eye.x, eye.y - p.y} * scale); };
  const auto shape = [&](std::span<const Vec2> points, float radius, DrawKind, BodyId id) {
    const ImU32 color = color_of(static_cast<Kind>(world.user(id)));
    const Vec2 lag = world.interpolated_pose(id, alpha).position - world.position(id);
    if (points.size() == 1)
      return canvas().AddCircleFilled(at(points[0] + lag), radius * scale, color);
    // ImGui smooths the edges of clockwise polygons.
    for (std::size_t n = points.size(); n-- > 0;) canvas().PathLineTo(at(points[n] + lag));
    canvas().PathFillConvex(color);
  };
  world.draw(
      {.shape = shape,
       .line = [&](Vec2 a, Vec2 b, DrawKind) { canvas().AddLine(at(a), at(b), rgb(0x8e96ab), 2); },
       .point = [&](Vec2 p, DrawKind) { canvas().AddCircleFilled(at(p), 2, rgb(0xffffff), 6); },
       .view = Aabb{eye - size / (2 * scale) - 1.F, eye + size / (2 * scale) + 1.F},
       .contacts = contacts,
       .mtvs = contacts});
}

void draw_band(const std::string& words, Vec2 size, float y) {
  canvas().AddRectFilled({0, y - 18}, {size.x, y + 18}, rgb(0x12131a, 220));
  example::draw_text(words, {size.x / 2, y}, 20, rgb(0xf0ead8));
}

void play(example::Window& window) {
  Game game;
  FixedStep clock;
  bool contacts = false;
  float step_microseconds = 0;
  while (window.next_frame()) {
    for (const example::Press& press : window.presses()) {
      if (press.key == GLFW_KEY_ESCAPE) window.close();
      if (press.key == GLFW_KEY_SPACE) game.swing();
      if (press.key == GLFW_KEY_LEFT_SHIFT || press.key == GLFW_KEY_RIGHT_SHIFT) game.dash();
      if (press.key == GLFW_KEY_TAB) contacts = !contacts;
    }
    const Vec2 direction(window.held(GLFW_KEY_D) - window.held(GLFW_KEY_A),
                         window.held(GLFW_KEY_W) - window.held(GLFW_KEY_S));
    for (int n = clock.advance(window.seconds()); n > 0; --n) {
      const auto start = std::chrono::steady_clock::now();
      game.step(direction, window.held(GLFW_KEY_F));
      const std::chrono::duration<float, std::micro> took =
          std::chrono::steady_clock::now() - start;
      step_microseconds += (took.count() - step_microseconds) / 30;
    }
    const Vec2 size = window.size();
    draw_world(game, size, clock.alpha(), contacts);
    const Score& score = game.score();
    const std::string tally =
        std::to_string(score.cut) + " cut, " + std::to_string(score.shot) + " shot";
    draw_band("Health " + std::to_string(std::max(0, static_cast<int>(score.health))) + "  ·  " +
                  tally + "  ·  " + std::to_string(score.deaths) + " deaths  ·  " +
                  std::to_string(static_cast<int>(step_microseconds)) + " µs a step",
              size, 18);
    draw_band(controls, size, size.y - 18);
    window.set_title("Survivors - " + tally + " - " + (score.health < 100 ? "hurt" : "unhurt"));
  }
}

}  // namespace
}  // namespace survivors

int main(int argc, char** argv) {
  return example::run(
      argc, argv, "shove-example-survivors",
      "Outlast 2,000 enemies and a boss.\n"
      "WASD walks, Space swings the sword, Shift dashes through enemies and F fires.\n"
      "Tab shows the contacts, and Esc quits.",
      survivors::play);
}
