// Rapier's build with vector instructions. As with Box2D, the hero is kinematic and only sensors report.
import rapier from "@dimforge/rapier2d-simd-compat";

export async function create({ species, poses, velocities }) {
  await rapier.init();
  const world = new rapier.World({ x: 0, y: 0 });
  const queue = new rapier.EventQueue(true);
  const [bodies, vector, enemies] = [[], { x: 0, y: 0 }, 0xffff0002];
  return {
    spawn(index, kind, position, velocity) {
      const { radius, layers, mask, sensor = false } = species[kind];
      if (bodies[index]) world.removeRigidBody(bodies[index]);
      const type = kind === 1 ? "dynamic" : kind <= 2 ? "kinematicVelocityBased" : "fixed";
      const body = rapier.RigidBodyDesc[type]()
        .lockRotations()
        .setTranslation(position.x, position.y);
      bodies[index] =
        kind === 5 ? bodies[0] : world.createRigidBody(body.setLinvel(velocity.x, velocity.y));
      const shape = rapier.ColliderDesc.ball(radius).setFriction(0).setSensor(sensor);
      if (sensor) shape.setActiveEvents(rapier.ActiveEvents.COLLISION_EVENTS);
      if (kind === 4) shape.setActiveCollisionTypes(rapier.ActiveCollisionTypes.KINEMATIC_FIXED);
      world.createCollider(
        shape.setCollisionGroups((layers << 16) | (mask & 0xffff)),
        bodies[index],
      );
    },
    steer() {
      for (let i = 0; 2 * i < velocities.length; ++i) {
        vector.x = velocities[2 * i];
        vector.y = velocities[2 * i + 1];
        bodies[i].setLinvel(vector, true);
      }
    },
    read() {
      for (let i = 0; 3 * i < poses.length; ++i) {
        const { x, y } = bodies[i].translation();
        poses[3 * i] = x;
        poses[3 * i + 1] = y;
      }
    },
    step() {
      let count = 0;
      world.step(queue);
      queue.drainCollisionEvents((a, b, began) => (count += Number(began)));
      return count;
    },
    enemiesAtHero() {
      let count = 0;
      world.contactPairsWith(bodies[0].collider(0), () => ++count);
      return count;
    },
    enemiesWithin(centre, radius) {
      let count = 0;
      world.intersectionsWithShape(
        centre,
        0,
        new rapier.Ball(radius),
        () => ++count > 0,
        undefined,
        enemies,
      );
      return count;
    },
    hasNearest(point, maxDistance) {
      const found = world.projectPoint(point, true, undefined, enemies)?.point;
      return found !== undefined && Math.hypot(found.x - point.x, found.y - point.y) <= maxDistance;
    },
  };
}
