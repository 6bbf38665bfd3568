// web.sh runs this in a folder where the package is installed, with the fixtures and expected.txt.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";
import { GCProfiler, getHeapStatistics } from "node:v8";
import { gzipSync } from "node:zlib";
import * as shove from "shove-physics";
import { playBusy } from "./busy.mjs";

const text = (path) => readFileSync(path, "utf8");

test("the busy game gives the native hashes", () => {
  assert.equal(playBusy(text("busy.json")), text("expected.txt"));
});

test("wrong values are named and change nothing", () => {
  const world = new shove.World();
  const id = world.add({});
  const hash = world.hash();
  assert.throws(() => world.setVelocity(id, [NaN, 0]), { name: "ShoveError", message: /velocity/ });
  assert.throws(() => world.add({ velocty: [1, 0] }), /body: unknown field "velocty"/);
  assert.throws(() => world.add({ constructor: 1 }), /unknown field/);
  assert.throws(() => world.add({ mass: "3" }), /body.mass: expected a number, found "3"/);
  assert.throws(() => world.setSettings({ solver: "fast" }), /one of robust, pairwise/);
  assert.throws(() => world.position(id + 0.5), /whole number/);
  assert.throws(() => world.setVelocities([id, id + 1], [1, 2, 3, 4]), shove.ShoveError);
  assert.throws(() => world.restore(world), /expected a Snapshot/);
  assert.throws(() => new shove.Snapshot().fromBytes(new Uint8Array(99)), shove.ShoveError);
  assert.throws(() => new shove.GameMap("a.tmx", {}), /a.tmx/);
  assert.equal(world.hash(), hash);
  world.destroy();
  world.destroy();
  assert.throws(() => world.step(), /destroyed/);
});

test("a change leaves other fields alone", () => {
  const world = new shove.World({ iterations: 7, threads: 4 });
  const shape = shove.polygon([
    [0, 0],
    [2, 0],
    [2, 1],
    [1, 1],
    [1, 2],
    [0, 2],
  ]);
  const id = world.add({ shape, mass: 5, hinge: { pivot: [1, 2] }, mask: ~1 });
  world.setBody(id, { friction: 0.5, hinge: { locked: true } });
  const body = world.body(id);
  assert.deepEqual(
    [body.mass, body.friction, body.mask, body.shape.parts.length],
    [5, 0.5, 0xfffffffe, 2],
  );
  assert.deepEqual([body.hinge.pivot, body.hinge.limits], [{ x: 1, y: 2 }, null]);
  assert.ok(body.hinge.locked);
  world.setBody(id, { hinge: null });
  assert.equal(world.body(id).hinge, null);
  world.setSettings({ solver: "pairwise" });
  assert.deepEqual([world.settings().iterations, world.settings().solver], [7, "pairwise"]);
});

test("queries give all or null, while the memory grows", () => {
  const world = new shove.World({ threads: 4 });
  const ids = Array.from({ length: 40000 }, (_, i) =>
    world.add({ position: [2 + 0.9 * (i % 200), Math.floor(i / 200)], user: i }),
  );
  assert.equal(world.bodiesIn({ min: [0, -1], max: [999, 0] }).length, 200);
  assert.equal(world.castRay([0, 0], [9, 0], { ignore: ids[0] }).user, 1);
  assert.equal(world.castRay([0, -5], [9, 0]), null);
  assert.deepEqual(world.freePlace(shove.disk(1), { position: [2, -9] }, 1), { x: 2, y: -9 });
  assert.equal(shove.shapeOutline(shove.capsule(2, 0.25), {}, 0).radius, 0.25);
  assert.equal(world.stepTraced().bodies.length, 40000);
  assert.equal(world.readPoses(ids).length, 120000);
});

test("a map gives its objects", () => {
  const files = { "levels/one.tmx": readFileSync("level.tmx") };
  const options = { properties: ["hard"], bounds: true, pictures: true };
  const level = new shove.GameMap("levels/one.tmx", files, options).contents();
  assert.equal(level.tiles[level.bodies[0].tile].type, "rock");
  assert.deepEqual(level.images, [{ path: "levels/floor.png", transparent: 0xff00ff }]);
  assert.equal(level.objects[0].name, "ogre👹");
  assert.deepEqual(shove.properties(level.objects[0]), {
    health: 30,
    asleep: false,
    guards: { id: "2", object: 1 },
    loot: ["club", 2],
  });
});

test("a map's files may have any spelling, and last no longer than its load", () => {
  const map = `<map tilewidth="8" tileheight="8"><tileset firstgid="1" source="../tiles/b.tsx"/>
    <layer name="walls" width="1" height="1"><data encoding="csv">1</data></layer></map>`;
  const tiles = new TextEncoder().encode(`<tileset tilewidth="8" tileheight="8"/>`);
  for (const [path, tileset] of [
    ["/assets/a.tmx", "/tiles/b.tsx"],
    ["/assets/a.tmx", "../tiles/b.tsx"],
    ["./a.tmx", "../tiles/b.tsx"],
    ["https://example.org/maps/a.tmx", "https://example.org/tiles/b.tsx"],
  ]) {
    const level = new shove.GameMap(
      path,
      { [path]: map, [tileset]: tiles.buffer },
      { pixels: true },
    );
    assert.deepEqual(level.contents().bodies[0].def.position, { x: 4, y: 4 });
    assert.throws(() => new shove.GameMap(path, { [path]: map }), {
      name: "ShoveError",
      message: /b.tsx/,
    });
  }
  assert.throws(() => new shove.GameMap("a.tmx", { "a.tmx": {} }), TypeError);
});

test("the engine, the maps and the recorder work on one world", () => {
  const world = new shove.World();
  const recorder = new shove.Recorder(world, { seconds: 1 });
  const map = new shove.GameMap("busy.json", { "busy.json": text("busy.json") });
  const ids = map.addTo(world);
  map.destroy();
  for (let step = 0; step < 30; ++step) world.step();
  assert.throws(() => new shove.Recorder(world, { seconds: -1 }), shove.ShoveError);
  world.destroy();
  const recorded = new shove.GameMap("a.shove", { "a.shove": recorder.toBytes() });
  recorder.destroy();
  assert.equal(recorded.contents().bodies.length, ids.length);
});

test("anchors follow the order of the pair", () => {
  const world = new shove.World();
  const [a, b] = [world.add({ reports: 6 }), world.add({ position: [3, 0] })];
  world.setPairRule(b, a, { maxDistance: 0, anchors: [[-1, 0], { x: 1, y: 0 }] });
  assert.deepEqual([world.pairRule(a, b).anchors[0], world.body(a).reports], [{ x: 1, y: 0 }, 6]);
  assert.throws(
    () => world.setPairRule(a, b, { anchors: [[0, 0], [0]] }),
    /rule.anchors\[1\]: expected a number/,
  );
});

test("what is given to fill is reused, and a frame's calls make no garbage", () => {
  const world = new shove.World();
  const ids = Array.from({ length: 100 }, (_, i) => world.add({ position: [i + 0.25, 0] }));
  world.step();
  const [events, contacts, at] = [[], [], { x: 0.5, y: 0.5 }];
  const second = world.contactsOf(ids[1], contacts)[1];
  assert.equal(world.contactsOf(ids[0], contacts).length, 1);
  assert.equal(world.contactsOf(ids[1], contacts)[1], second);
  assert.equal(world.nearestSeveral([999, 0], Infinity, 2)[1].body, ids[98]);
  function play(frames) {
    for (let frame = 0; frame < frames; ++frame) {
      for (let i = 0; i < ids.length; ++i) world.setVelocity(ids[i], world.position(ids[i], at));
      world.events(events);
      world.contacts(contacts);
    }
  }
  play(5000);
  const profiler = new GCProfiler();
  profiler.start();
  let garbage = -getHeapStatistics().used_heap_size;
  play(5000);
  garbage += getHeapStatistics().used_heap_size;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    garbage += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  assert.ok(events.length === 99 && garbage / 5000 < 200, `${garbage / 5000} bytes a frame`);
});

test("a game of the engine alone is small, and only one that attaches has the editor", (t) => {
  const bundled = (input) =>
    execFileSync("npx", ["esbuild", "--bundle", "--minify"], { input, maxBuffer: 1 << 26 });
  const size = gzipSync(bundled(`import "./first_game.js";`)).length;
  t.diagnostic(`${size} bytes gzipped`);
  assert.ok(size < 250000, `${size} bytes`);
  const hasEditor = (part) => bundled(`import * as all from "${part}"; f(all);`).includes("WebGL");
  assert.deepEqual(["shove-physics", "shove-physics/editor"].map(hasEditor), [false, true]);
});
