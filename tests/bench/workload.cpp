#include "bench/workload.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include <shove/error.hpp>

#include "bench/crowds.hpp"
#include "support/random.hpp"

namespace shove::bench {
namespace {

using test::Random;

void add_walls(std::vector<BodyDef>& bodies, Vec2 centre, float side) {
  const float out = side / 2 + 0.5F;
  for (const float sign : {-1.0F, 1.0F}) {
    bodies.push_back({Box{{side + 2, 1}}, centre + Vec2(0, sign * out), 0, infinite_mass});
    bodies.push_back({Box{{1, side}}, centre + Vec2(sign * out, 0), 0, infinite_mass});
  }
}

BodyDef walker(Vec2 position) { return {Disk{0.4F}, position, 0, 80, {walking_speed, 0}}; }

BodyDef furniture(Vec2 position, Random& random) {
  BodyDef body{.position = position, .mass = random.between(5, 60)};
  if (random.below(3) == 0) {
    body.shape = Disk{random.between(0.3F, 0.6F)};
  } else {
    body.shape = Box{Vec2(0.95F) + random.point(0.35F)};
    body.angle = random.between(0, 360);
  }
  return body;
}

enum class Plan { square, column, row, two_squares };

struct Rooms {
  Plan plan = Plan::square;
  std::size_t lively_every = 1;
  bool churn = false;
  bool tiles = false;
  bool shapes = false;
  bool turning = false;
  bool friction = false;
  bool doors = false;
};

void add_tiles(std::vector<BodyDef>& bodies, Vec2 centre) {
  for (const float side : {0.0F, 90.0F, 180.0F, 270.0F}) {
    for (int i = 0; i < 13; ++i) {
      const Vec2 place = rotated({static_cast<float>(i) - 6.5F, -6.5F}, side);
      bodies.push_back({Box{}, centre + place, 0, infinite_mass});
    }
  }
}

void vary_furniture(BodyDef& body, const Rooms& rooms, Random& random) {
  const auto* box = std::get_if<Box>(&body.shape);
  if (box == nullptr) return;
  body.turns = rooms.turning;
  if (!rooms.shapes || random.chance(0.5F)) return;
  const Vec2 size = box->size;
  if (random.chance(0.5F)) {
    body.shape = Capsule{size.x * 0.7F, size.y * 0.3F};
    return;
  }
  Polygon hexagon;
  for (int i = 0; i < 6; ++i)
    hexagon.points.push_back(rotated({size.x * 0.6F, 0}, 60.0F * static_cast<float>(i)));
  body.shape = hexagon;
}

/// It stands out from the room's left wall, between two rows of furniture.
BodyDef door(Vec2 centre) {
  return {
      .shape = Box{{1.8F, 0.15F}},
      .position = centre + Vec2(-5.1F, 0),
      .mass = 15,
      .hinge = Hinge{.pivot = centre + Vec2(-6, 0), .limits = Vec2(-80, 80), .closing_speed = 90}};
}

void add_room(std::vector<BodyDef>& bodies, Vec2 centre, bool lively, const Rooms& rooms,
              Random& random) {
  if (rooms.tiles) {
    add_tiles(bodies, centre);
  } else {
    add_walls(bodies, centre, 12);
  }
  std::array<bool, 36> walks{};
  for (int placed = 0; lively && placed < 6;) {
    if (!std::exchange(walks[random.below(walks.size())], true)) ++placed;
  }
  for (std::size_t cell = 0; cell < walks.size(); ++cell) {
    const std::size_t row = cell / 6;
    const Vec2 position = centre + Vec2(cell % 6, row) * 2.0F - 5.0F;
    bodies.push_back(walks[cell] ? walker(position) : furniture(position, random));
    vary_furniture(bodies.back(), rooms, random);
  }
  if (rooms.doors) bodies.push_back(door(centre));
}

Workload make_rooms(std::size_t count, Rooms rooms) {
  Random random(1);
  Workload workload;
  const std::size_t room_count = std::max<std::size_t>((count + 20) / 40, 1);
  auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(room_count)));
  if (rooms.plan == Plan::column) columns = 1;
  if (rooms.plan == Plan::row) columns = room_count;
  for (std::size_t room = 0; room < room_count; ++room) {
    const std::size_t row = room / columns;
    const bool far = rooms.plan == Plan::two_squares && room >= room_count / 2;
    add_room(workload.bodies, Vec2(room % columns, row) * 14.0F + Vec2(far ? 10000 : 0),
             room % rooms.lively_every == 0, rooms, random);
  }
  std::vector<std::size_t> walkers;
  std::vector<std::size_t> movable;
  for (std::size_t i = 0; i < workload.bodies.size(); ++i) {
    if (rooms.friction) workload.bodies[i].friction = 0.4F;
    if (workload.bodies[i].velocity.x != 0) walkers.push_back(i);
    if (workload.bodies[i].mass != infinite_mass) movable.push_back(i);
  }
  workload.drive = [=, headings = std::vector<Vec2>(walkers.size())](Engine& engine,
                                                                     int step) mutable {
    for (std::size_t i = 0; rooms.churn && i < (movable.size() + 50) / 100; ++i) {
      engine.replace(movable[random.below(movable.size())]);
    }
    for (std::size_t i = 0; i < walkers.size(); ++i) {
      if (step == 0 || (step + i) % 90 == 0) headings[i] = random.heading(walking_speed);
      engine.set_velocity(walkers[i], headings[i]);
    }
  };
  return workload;
}

Workload make_horde(std::size_t count) {
  Random random(1);
  Workload workload;
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(count)));
  const float side = 1.2F * static_cast<float>(columns);
  add_walls(workload.bodies, {0, 0}, side);
  std::vector<std::size_t> runners;
  for (std::size_t i = 0; workload.bodies.size() < count; ++i) {
    const std::size_t row = i / columns;
    const Vec2 position = (Vec2(i % columns, row) + 0.5F) * 1.2F - side / 2;
    if (i % 97 == 96) {
      workload.bodies.push_back(
          {Box{{0.8F, 0.8F}}, position, random.between(0, 90), infinite_mass});
    } else {
      runners.push_back(workload.bodies.size());
      workload.bodies.push_back(walker(position));
    }
  }
  workload.drive = [=](Engine& engine, int step) {
    const Vec2 target = rotated({side / 4, 0}, 0.6F * static_cast<float>(step));
    for (const std::size_t runner : runners) {
      engine.set_velocity(runner, walk_along(target - engine.position(runner)));
    }
  };
  return workload;
}

Workload make_bounce(std::size_t count) {
  Random random(1);
  Workload workload{.drive = [](Engine&, int) {}};
  constexpr float cell_area = 2.5F * 0.6F * 5;
  const float side = std::max(std::sqrt(cell_area * static_cast<float>(count)), 10.0F);
  const auto columns = static_cast<std::size_t>(side / 4.5F);
  const std::size_t rows = (count + columns - 1) / columns;
  add_walls(workload.bodies, {0, 0}, side);
  for (std::size_t i = 0; workload.bodies.size() < count; ++i) {
    const std::size_t row = i / columns;
    const Vec2 position = (Vec2(i % columns, row) + 0.5F) * side / Vec2(columns, rows) - side / 2;
    workload.bodies.push_back(
        {Box{{random.between(1, 4), 0.6F}}, position, 0, 1, random.heading(5), 1});
  }
  return workload;
}

Workload make_giant(std::size_t count) {
  Workload workload;
  const auto columns = static_cast<std::size_t>(std::ceil(1.05 * std::sqrt(count)));
  const auto side = static_cast<float>(columns);
  const float radius = side / 6;
  workload.bodies.push_back({Disk{radius}, {0, 0}, 0, 1e6F, {1, 0}});
  for (std::size_t i = 0; workload.bodies.size() < count; ++i) {
    const std::size_t row = i / columns;
    const Vec2 position = Vec2(i % columns, row) - side / 2;
    if (std::hypot(position.x, position.y) > radius + 0.2F)
      workload.bodies.push_back({Disk{0.1F}, position});
  }
  workload.drive = [](Engine& engine, int step) {
    engine.set_velocity(0, rotated({1, 0}, 0.3F * static_cast<float>(step)));
  };
  return workload;
}

Workload make_bullet(std::size_t count) {
  Workload workload = make_rooms(count, {});
  const float speed = workload.bodies.back().position.y * steps_per_second + 1000;
  const std::size_t bullet = workload.bodies.size();
  workload.bodies.push_back({Disk{0.1F}, {-5.85F, -5.85F}, 0, 0.1F, {1, 0}});
  workload.drive = [=, rooms = workload.drive](Engine& engine, int step) {
    rooms(engine, step);
    engine.set_velocity(bullet, rotated({speed, 0}, static_cast<float>(step % 90)));
  };
  return workload;
}

}  // namespace

std::vector<std::string> workload_names() {
  return {"furnished", "turning", "friction", "shapes", "tiles", "dungeon",
          "tower",     "horde",   "bounce",   "churn",  "asleep"};
}

std::vector<std::string> crowd_workload_names() {
  return {"swarm", "soft",   "survivors", "siege", "bullets",  "doorway",
          "ram",   "charge", "dash",      "brawl", "dead-end", "snakes"};
}

std::vector<std::string> cliff_workload_names() { return {"ghosts", "pile", "covered"}; }

std::size_t usual_size(const std::string& name) {
  const std::map<std::string, std::size_t> sizes{
      {"swarm", 2000},   {"soft", 2000},      {"survivors", 2000}, {"siege", 2000},
      {"bullets", 2000}, {"doorway", 1000},   {"ram", 400},        {"charge", 1000},
      {"dash", 1000},    {"brawl", 600},      {"dead-end", 1000},  {"ghosts", 3000},
      {"pile", 4000},    {"covered", 100000}, {"snakes", 1000}};
  return sizes.contains(name) ? sizes.at(name) : 10000;
}

std::vector<std::string> awkward_workload_names() {
  return {"tower", "row", "clusters", "giant", "bullet"};
}

Workload make_workload(const std::string& name, std::size_t bodies) {
  if (name == "dungeon") return make_rooms(bodies, {});
  if (name == "tiles") return make_rooms(bodies, {.tiles = true});
  if (name == "shapes") return make_rooms(bodies, {.shapes = true});
  if (name == "turning") return make_rooms(bodies, {.turning = true});
  if (name == "friction") return make_rooms(bodies, {.friction = true});
  if (name == "furnished") {
    return make_rooms(
        bodies, {.tiles = true, .shapes = true, .turning = true, .friction = true, .doors = true});
  }
  if (name == "siege") return make_siege(bodies);
  if (name == "swarm") return make_swarm(bodies);
  if (name == "soft") return make_soft_swarm(bodies);
  if (name == "survivors") return make_survivors(bodies);
  if (name == "bullets") return make_bullets(bodies);
  if (name == "doorway") return make_doorway(bodies);
  if (name == "ram") return make_ram(bodies);
  if (name == "charge") return make_charge(bodies, 12);
  if (name == "dash") return make_charge(bodies, 30);
  if (name == "brawl") return make_brawl(bodies);
  if (name == "dead-end") return make_dead_end(bodies);
  if (name == "snakes") return make_snakes(bodies);
  if (name == "ghosts") return make_ghosts(bodies);
  if (name == "pile") return make_pile(bodies);
  if (name == "covered") return make_covered(bodies);
  if (name == "tower") return make_rooms(bodies, {.plan = Plan::column});
  if (name == "churn") return make_rooms(bodies, {.churn = true});
  if (name == "asleep") return make_rooms(bodies, {.lively_every = 100});
  if (name == "row") return make_rooms(bodies, {.plan = Plan::row});
  if (name == "clusters") return make_rooms(bodies, {.plan = Plan::two_squares});
  if (name == "giant") return make_giant(bodies);
  if (name == "bullet") return make_bullet(bodies);
  if (name == "horde") return make_horde(bodies);
  if (name == "bounce") return make_bounce(bodies);
  throw Error("there is no workload called " + name);
}

}  // namespace shove::bench
