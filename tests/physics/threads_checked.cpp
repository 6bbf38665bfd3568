// Built with ThreadSanitizer. Fails on a race, or if threads or vectors change a hash.

#include <cstdio>
#include <functional>
#include <string>

#include "bench/shove_engine.hpp"
#include "physics/random_bodies.hpp"

namespace {

using namespace shove;

bool gives_one_hash(const std::string& name, const std::function<std::uint64_t(Settings)>& run) {
  const std::uint64_t hash = run({.simd = false});
  const bool same = run({.threads = 2}) == hash && run({.threads = 4}) == hash;
  std::printf("%s: %s\n", name.c_str(), same ? "the same" : "DIFFERENT");
  return same;
}

}  // namespace

int main() {
  bool same = true;
  for (const std::string name : {"churn", "horde", "bounce"}) {
    const bench::Workload workload = bench::make_workload(name, name == "churn" ? 4000 : 1200);
    same &= gives_one_hash(
        name, [&](const Settings& settings) { return hash_after(workload, 40, settings); });
  }
  bench::Workload crowd = bench::make_workload("siege", 12000);
  for (BodyDef& body : crowd.bodies) body.position *= 0.78F;
  same &= gives_one_hash("one crowd in strips",
                         [&](const Settings& settings) { return hash_after(crowd, 2, settings); });
  same &= gives_one_hash("every kind of body", [](Settings settings) {
    // Many small worlds side by side, so that their islands fall to different threads.
    const World pattern = test::busy_world(3, {}, 40);
    World world(settings);
    for (int copy = 0; copy < 20; ++copy) {
      for (const BodyId id : pattern.bodies()) {
        BodyDef body = pattern.body(id);
        body.position.x += 100.0F * static_cast<float>(copy);
        if (body.hinge) body.hinge->pivot.x += 100.0F * static_cast<float>(copy);
        world.add(body);
      }
    }
    for (int step = 0; step < 8; ++step) world.step();
    return world.hash();
  });
  return same ? 0 : 1;
}
