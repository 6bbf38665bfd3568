#include <doctest/doctest.h>

#include <set>

#include "physics/random_bodies.hpp"
#include "world/engine.hpp"

// The table of constraints and its kernels, each against an oracle of its own.

namespace shove::test {
namespace {

using detail::BlockKind;
using detail::ContactTable;
using detail::DiskBlock;

TEST_CASE("no two constraints of a colour share a body, and each keeps its lane's values") {
  constexpr std::uint32_t slots = 40;
  Random random(1);
  ContactTable table;
  for (std::uint32_t slot = detail::side_count; slot < slots; ++slot) table.add_slot();
  std::vector<std::pair<std::uint32_t, float>> held;
  for (int round = 0; round < 5000; ++round) {
    const auto a = static_cast<std::uint32_t>(random.below(slots));
    const auto b = static_cast<std::uint32_t>(random.below(slots));
    if (random.below(400) < held.size()) {
      std::swap(held[random.below(held.size())], held.back());
      table.remove(held.back().first);
      held.pop_back();
    } else if (a != b) {
      const bool moves_a = random.chance(0.7F);
      const std::uint32_t id = table.add({a, b}, static_cast<BlockKind>(random.below(3)), moves_a,
                                         table.free_colour(moves_a ? a : detail::none, b));
      REQUIRE_EQ(table.lane(id)[&DiskBlock::push], 0);
      held.emplace_back(id, table.lane(id)[&DiskBlock::push] = random.between(1, 2));
    }
    if (round % 20 != 0) continue;
    REQUIRE_EQ(table.size(), held.size());
    std::set<std::pair<std::uint32_t, std::uint32_t>> taken;
    for (const auto& [id, push] : held) {
      REQUIRE_EQ(table.lane(id)[&DiskBlock::push], push);
      REQUIRE(taken.emplace(table[id].colour, table[id].b).second);
      if (table[id].anchor == detail::none)
        REQUIRE(taken.emplace(table[id].colour, table[id].a).second);
    }
  }
}

TEST_CASE("the kernels' gaps and normals agree with the Minkowski difference") {
  Random random(2);
  for (const bool simd : {false, true}) {
    World world({.sleep = false, .simd = simd});
    std::vector<std::tuple<BodyId, BodyId, Separation>> pairs;
    for (int i = 0; i < 2500; ++i) {
      const auto shape = [&] {
        return random_shape(random, static_cast<ShapeKind>(random.below(4)), 2);
      };
      const int row = i / 50;
      const BodyDef a{.shape = shape(),
                      .position = Vec2(i % 50 - 25, row - 25) * 8.0F,
                      .angle = random.between(0, 360),
                      .turns = random.chance(0.5F)};
      BodyDef b{shape(), a.position + random.heading(random.between(0.5F, 2)),
                random.between(0, 360)};
      // Half overlap, and half are just apart.
      const Separation first = separation(a.shape, a.pose(), b.shape, b.pose());
      if (i % 2 == 0 || first.distance > 0) b.position += first.normal * (0.01F - first.distance);
      const BodyId older = world.add(a);
      pairs.emplace_back(older, world.add(b), separation(a.shape, a.pose(), b.shape, b.pose()));
    }
    world.step();
    const ContactTable& table = detail::WorldAccess::engine(world)->state.table;
    for (const auto& [a, b, expected] : pairs) {
      CAPTURE(a.index);
      REQUIRE_EQ(table.edges_of(b.index).size(), 1);
      const detail::Lane lane = table.lane(table.edges_of(b.index)[0].id);
      REQUIRE_LT(std::abs(lane[&DiskBlock::gap] - expected.distance), 2e-4F);
      REQUIRE_GT(dot(lane.normal(), expected.normal), 0.99F);
    }
  }
}

}  // namespace
}  // namespace shove::test
