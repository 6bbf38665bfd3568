// A tiny game with a bug to find: an ogre walks a row of crates into a wall, and under the textbook
// solver one goes through. The game notices, and writes out its last seconds.

#include <exception>
#include <iostream>
#include <string_view>
#include <vector>

#include <shove/scene/recorder.hpp>
#include <shove/shove.hpp>

namespace {

constexpr float east_wall = 6;

int play(const char* output) {
  shove::World world({.solver = shove::Solver::pairwise});
  shove::scene::Recorder recorder(world, 10);
  const auto add = [&](const char* name, const shove::BodyDef& body) {
    const shove::BodyId id = world.add(body);
    recorder.name(id, name);
    return id;
  };
  const auto add_wall = [&](const char* name, shove::Vec2 position, shove::Vec2 size) {
    add(name, {.shape = shove::Box{size}, .position = position, .mass = shove::infinite_mass});
  };

  add_wall("north", {0, 3.25F}, {13, 0.5F});
  add_wall("south", {0, -3.25F}, {13, 0.5F});
  add_wall("west", {-6.25F, 0}, {0.5F, 6});
  add_wall("east", {east_wall + 0.25F, 0}, {0.5F, 6});
  std::vector<shove::BodyId> crates;
  for (const float x : {3.5F, 2.0F, 0.5F}) {
    crates.push_back(add("crate", {.shape = shove::Box{{1, 1}}, .position = {x, 0}, .mass = 1}));
  }
  const shove::BodyId ogre =
      add("ogre", {.shape = shove::Disk{1}, .position = {-4, 0}, .mass = 1000});

  for (int step = 0; step < 600; ++step) {
    if (step == 20) world.set_velocity(ogre, {3, 0});
    world.step();
    for (const shove::BodyId crate : crates) {
      if (world.position(crate).x < east_wall + 1) continue;
      recorder.save(output);
      std::cout << "A crate left the room at step " << world.step_count() << ". See why in "
                << output << '\n';
      return 0;
    }
  }
  std::cout << "Every crate stayed in the room, so nothing was written.\n";
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  constexpr const char* usage = "usage: shove-example-record OUT.json\n";
  const std::string_view argument = argc == 2 ? argv[1] : "";
  if (argument == "--help" || argument == "--version") {
    std::cout << (argument == "--help" ? usage : "shove-example-record " SHOVE_VERSION "\n");
    return 0;
  }
  if (argument.empty() || argument.starts_with('-')) {
    std::cerr << usage;
    return 2;
  }
  try {
    return play(argv[1]);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
