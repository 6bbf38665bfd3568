#include "physics/soak_parts.hpp"

namespace shove::test {

SoakResult shoot_into_corner(std::uint64_t seed) {
  Random random(seed);
  const Enclosure enclosure(random, 5, 1);
  World world;
  for (const BodyDef& piece : enclosure.walls) world.add(piece);
  const auto& [outward, distance] = enclosure.sides[0];
  const Vec2 along{-outward.y, outward.x};
  BodyDef body{random_shape(random, random.between(0.1F, 1.5F)), {}, random.between(0, 360)};
  do {
    const Vec2 aside = along * random.between(-4, 4);
    body.position = enclosure.centre + outward * (distance - random.between(0, 1.5F)) + aside;
  } while (!enclosure.holds(heart_of(body)) ||
           !world.bodies_overlapping(body.shape, body.pose()).empty());
  const float speed = random.between(20, 900);
  body.velocity = (along + outward * random.between(-0.1F, 0.6F)) * speed;
  if (random.chance(0.2F)) body.mass = infinite_mass;
  if (random.chance(0.2F)) body.bounce = random.between(0.2F, 1);
  if (random.chance(0.2F)) body.floor_friction = random.between(0, 99);
  add_features(body, random);
  body.angular_velocity *= 10;
  const BodyId id = world.add(body);
  const Vec2 behind = body.position - along * 2.0F;
  if (random.chance(0.3F) && enclosure.holds(behind) &&
      world.bodies_overlapping(Disk{0.2F}, {behind}).empty()) {
    const BodyId other = world.add({Disk{0.2F}, behind, 0, 1000, body.velocity * 2.0F});
    if (random.chance(0.5F)) world.set_pair_rule(id, other, {.max_distance = 2.1F});
  }
  world.step();
  SoakResult result;
  result.escapes = enclosure.holds(heart_of(world.body(id))) ? 0 : 1;
  note_overlaps(world, 1, result);
  if (body.mass == infinite_mass) note_infinite_overlaps(world, id, result);
  return result;
}

}  // namespace shove::test
