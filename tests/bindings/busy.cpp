// Plays the scene that is named, and prints the hash of each step. The first body is the hero, and
// those whose `user` is 1 chase him. Each language's copy of this must print the same.
#include <cinttypes>
#include <cstdio>
#include <vector>

#include <shove/scene/file.hpp>
#include <shove/scene/runner.hpp>

using namespace shove;

namespace {

void play(const char* file) {
  Snapshot snapshot;
  scene::Runner(scene::load(file)).world().save(snapshot);
  World world;
  world.restore(snapshot);
  const std::vector<BodyId> all = world.bodies();
  std::vector<BodyId> chasers;
  for (const BodyId id : all) {
    if (world.user(id) == 1) chasers.push_back(id);
  }
  for (std::size_t step = 0; step < 300; ++step) {
    world.set_velocity(all[0], {step < 150 ? 6 : -5, step % 100 < 50 ? 1 : -1});
    const Vec2 hero = world.position(all[0]);
    for (const BodyId id : chasers) {
      const Vec2 at = world.position(id);
      world.set_velocity(id, {static_cast<float>((double{hero.x} - at.x) / 2),
                              static_cast<float>((double{hero.y} - at.y) / 2)});
    }
    // A body that is not the hero or a chaser goes through the binding, and comes back as a new
    // one.
    if (const BodyId id = all[1 + step % 24]; step % 7 == 0 && world.contains(id)) {
      const BodyDef body = world.body(id);
      world.remove(id);
      world.add(body);
    }
    if (step == 100) {
      world.save(snapshot);
      world = World();
      world.restore(Snapshot::from_bytes(snapshot.to_bytes()));
    }
    world.step();
    std::printf("%016" PRIx64 " %zu %zu\n", world.hash(), world.events().size(),
                world.cast_ray_all({-11, 0.5F}, {22, 0}).size());
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    play(argc == 2 ? argv[1] : "");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
