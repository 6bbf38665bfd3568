// The names that the web package has released. Those of fields are C's in camel case: see c_api_test.c.
import assert from "node:assert/strict";
import * as shove from "shove-physics";

const released = [
  [
    shove,
    `rotated shapeBoundingBox shapeContains shapeSeparation shapeOutline shapeMinkowskiDifference
     ALL_LAYERS BOUNDS_ID INDEX_LIMIT ShoveError box capsule disk polygon properties version`,
  ],
  [shove.Clock.prototype, `advance alpha destroy`],
  [
    shove.World.prototype,
    `settings shiftOrigin add remove contains bodyCount bodies body position angle velocity user
     boundingBox lastMotion interpolatedPose setPosition setAngle setVelocity setLayers setMask
     setMass setEnabled setAttachment setPairRule pairRule pairRules pairRole step stepCount events
     contacts hash restore bodiesAt bodiesIn bodiesOverlapping castRay castRayAll castShape
     castShapeAll freePlace separation overlaps draw stats stepTraced survey readPoses save setBody
     setSettings setVelocities destroy contactsOf nearest nearestSeveral`,
  ],
  [shove.Snapshot.prototype, `fromBytes toBytes destroy memory`],
  [shove.Recorder.prototype, `name mark status destroy toBytes`],
  [shove.GameMap.prototype, `contents addTo destroy`],
];
for (const [owner, names] of released) {
  for (const name of names.split(/\s+/)) assert.ok(name in owner, name);
}

const world = new shove.World();
const id = world.add({ shape: shove.box(1, 2), position: { x: 1, y: 2 }, velocity: [60, 0] });
world.step();
assert.deepEqual(world.interpolatedPose(id, 0.5), { position: { x: 1.5, y: 2 }, angle: 0 });
assert.deepEqual(
  [typeof id, world.hash().length, world.body(id).shape.type],
  ["number", 16, "box"],
);
assert.equal(world.castRay([2, 9], [0, -9]).body, id);
