import { World, disk } from "shove-physics";

export function create({ species, poses, velocities, single }) {
  const world = new World();
  const ids = new Float64Array(6702);
  const [steered, moving] = [velocities.length / 2, poses.length / 3].map((count) =>
    ids.subarray(0, count),
  );
  const bodies = species.map(({ radius, mass, layers, mask, sensor = false }, kind) => ({
    shape: disk(radius),
    position: { x: 0, y: 0 },
    velocity: { x: 0, y: 0 },
    mass,
    user: kind,
    sensor,
    layers,
    mask,
    pushedBy: kind === 0 ? ~2 : ~0,
    softness: kind === 1 ? 0.3 : 0,
    reports: kind === 1 || kind === 3 ? 0 : ~0,
    attach: null,
  }));
  const [events, contacts, found] = [[], [], []];
  const [area, place, filter, vector] = [
    disk(1),
    { position: { x: 0, y: 0 } },
    { mask: 2 },
    { x: 0.5, y: 0.5 },
  ];
  let nearest = null;
  return {
    spawn(index, kind, position, velocity) {
      const body = bodies[kind];
      body.position = position;
      body.velocity = velocity;
      if (kind === 5) body.attach = { to: ids[0] };
      world.remove(ids[index]);
      ids[index] = world.add(body);
    },
    steer() {
      if (!single) return world.setVelocities(steered, velocities);
      for (let i = 0; i < steered.length; ++i) {
        vector.x = velocities[2 * i];
        vector.y = velocities[2 * i + 1];
        world.setVelocity(ids[i], vector);
      }
    },
    read() {
      if (!single) return world.readPoses(moving, 1, poses);
      for (let i = 0; i < moving.length; ++i) {
        world.position(ids[i], vector);
        poses[3 * i] = vector.x;
        poses[3 * i + 1] = vector.y;
      }
    },
    step() {
      world.step();
      return world
        .events(events)
        .reduce((count, event) => count + Number(event.type === "begin"), 0);
    },
    enemiesAtHero: () =>
      world
        .contactsOf(ids[0], contacts)
        .reduce((count, { userB }) => count + Number(userB === 1), 0),
    enemiesWithin(centre, radius) {
      area.radius = radius;
      place.position = centre;
      return world.bodiesOverlapping(area, place, filter, found).length;
    },
    hasNearest(point, maxDistance) {
      nearest = world.nearest(point, maxDistance, filter, nearest);
      return nearest !== null;
    },
    hash: () => world.hash(),
  };
}
