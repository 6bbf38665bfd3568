#include <cinttypes>
#include <cstdio>

#include "physics/random_bodies.hpp"

// Prints the hashes of a few busy worlds and of their snapshots' bytes, for comparing builds of the
// engine.
int main() {  // NOLINT(bugprone-exception-escape): a crash is the right report
  using namespace shove;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Solver solver = seed == 0 ? Solver::pairwise : Solver::robust;
    World world = test::busy_world(seed, {.solver = solver}, seed == 1 ? 200 : 50);
    for (int step = 0; step < 80; ++step) {
      test::meddle(world, step);
      world.step();
    }
    Snapshot snapshot;
    world.save(snapshot);
    std::uint64_t of_bytes = 0;
    for (const std::byte byte : snapshot.to_bytes())
      of_bytes = of_bytes * 131 + std::to_integer<std::uint64_t>(byte);
    std::printf("%016" PRIx64 " %016" PRIx64 "\n", world.hash(), of_bytes);
  }
}
