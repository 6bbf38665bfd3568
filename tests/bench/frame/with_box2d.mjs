// As with_box2d.cpp, on the package box2d3-wasm.
import load from "box2d3-wasm";

export async function create({ species, poses, velocities }) {
  const b2 = await load();
  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity.Set(0, 0);
  const world = b2.b2CreateWorld(worldDef);
  const [bodies, vector, circle] = [[], new b2.b2Vec2(0, 0), new b2.b2Circle()];
  const [body, shape, filter] = [
    b2.b2DefaultBodyDef(),
    b2.b2DefaultShapeDef(),
    b2.b2DefaultQueryFilter(),
  ];
  body.motionLocks.angularZ = shape.enableSensorEvents = true;
  shape.material.friction = 0;
  circle.center = vector;
  filter.maskBits = 2;
  const at = ({ x, y }) => (vector.Set(x, y), vector);
  function enemiesWithin(centre, radius) {
    let count = 0;
    const proxy = b2.b2MakeProxy(at(centre), 1, radius);
    b2.b2World_OverlapShape(world, proxy, filter, () => ++count > 0);
    proxy.delete();
    return count;
  }
  return {
    spawn(index, kind, position, velocity) {
      const { radius, layers, mask, sensor = false } = species[kind];
      if (bodies[index]) b2.b2DestroyBody(bodies[index]);
      body.type =
        b2.b2BodyType[
          kind === 1 ? "b2_dynamicBody" : kind <= 2 ? "b2_kinematicBody" : "b2_staticBody"
        ];
      body.position = at(position);
      body.linearVelocity = at(velocity);
      bodies[index] = kind === 5 ? bodies[0] : b2.b2CreateBody(world, body);
      shape.isSensor = sensor;
      shape.filter.categoryBits = layers;
      shape.filter.maskBits = mask >>> 0;
      circle.radius = radius;
      b2.b2CreateCircleShape(bodies[index], shape, circle);
    },
    steer() {
      for (let i = 0; 2 * i < velocities.length; ++i) {
        vector.Set(velocities[2 * i], velocities[2 * i + 1]);
        b2.b2Body_SetLinearVelocity(bodies[i], vector);
      }
    },
    read() {
      for (let i = 0; 3 * i < poses.length; ++i) {
        const position = b2.b2Body_GetPosition(bodies[i]);
        poses[3 * i] = position.x;
        poses[3 * i + 1] = position.y;
        position.delete();
      }
    },
    step() {
      b2.b2World_Step(world, 1 / 60, 4);
      const events = b2.b2World_GetSensorEvents(world);
      const count = events.beginCount;
      events.delete();
      return count;
    },
    enemiesAtHero: () => b2.b2Body_GetContactData(bodies[0], 64).length,
    enemiesWithin,
    hasNearest: (point, maxDistance) =>
      [0.1, 0.3, 1].some((part) => enemiesWithin(point, part * maxDistance) > 0),
  };
}
