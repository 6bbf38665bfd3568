#include <doctest/doctest.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "bench/shove_engine.hpp"

namespace {
std::atomic<std::size_t> allocations = 0;
}

// Not inlined, or the compiler takes the free() below for a mismatch with new.
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size + 1)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations;
  const auto unit = static_cast<std::size_t>(alignment);
  if (void* memory = std::aligned_alloc(unit, (size / unit + 1) * unit)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/,
                                       std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

namespace shove::test {
namespace {

TEST_CASE("a step allocates nothing once the world has seen as busy a one") {
  for (const char* name : {"dungeon", "horde", "bounce"}) {
    CAPTURE(std::string(name));
    const bench::Workload workload = bench::make_workload(name, 600);
    bench::ShoveEngine engine(workload, {});
    Snapshot start;
    engine.world.save(start);
    const auto allocations_in_run = [&] {
      engine.world.restore(start);
      auto drive = workload.drive;
      const std::size_t before = allocations;
      for (int step = 0; step < 300; ++step) {
        drive(engine, step);
        engine.step();
      }
      return allocations - before;
    };
    CHECK_GT(allocations_in_run(), 0);
    CHECK_EQ(allocations_in_run(), 0);
  }
}

TEST_CASE("no query allocates once it has been asked") {
  const bench::Workload workload = bench::make_workload("furnished", 300);
  bench::ShoveEngine engine(workload, {});
  const World& world = engine.world;
  for (int step = 0; step < 30; ++step) engine.step();
  const std::vector<BodyId> all = world.bodies();
  const Shape shape = split_outline({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}});
  std::vector<BodyId> ids;
  std::vector<Hit> hits;
  std::vector<Contact> contacts;
  std::vector<Overlap> overlaps;
  std::vector<Nearby> nearby(8);
  const auto allocations_in_queries = [&] {
    const std::size_t before = allocations;
    for (std::size_t i = 0; i < all.size(); i += 50) {
      const Pose pose = world.pose(all[i]);
      world.bodies_at(pose.position, ids);
      world.bodies_in(world.bounding_box(all[i]), ids);
      world.bodies_overlapping(shape, pose, ids);
      world.nearest(pose.position, 9, nearby);
      world.cast_ray_all(pose.position, {9, 2}, hits);
      world.cast_shape_all(shape, pose, {9, 2}, hits);
      static_cast<void>(world.cast_shape(shape, pose, {9, 2}));
      static_cast<void>(world.free_place(shape, pose, 3));
      static_cast<void>(world.separation(all[i], all[1]));
      world.contacts_of(all[i], contacts);
      world.overlaps(overlaps);
    }
    return allocations - before;
  };
  CHECK_GT(allocations_in_queries(), 0);
  CHECK_EQ(allocations_in_queries(), 0);
}

}  // namespace
}  // namespace shove::test
