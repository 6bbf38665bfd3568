// web.sh runs this in a folder where the package is installed, with the fixtures and expected.txt.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import test from "node:test";
import { chromium } from "playwright-core";
import * as shove from "shove";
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

test("in Chromium the hashes are the same, and the example plays and saves", async (t) => {
  const types = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
  };
  const server = createServer((request, response) => {
    const path = `.${new URL(request.url, "http://localhost").pathname}`;
    response
      .setHeader("Content-Type", types[extname(path)] ?? "text/plain")
      .end(readFileSync(path));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close());
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1000, height: 800 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(
    `http://127.0.0.1:${server.address().port}/node_modules/shove/dist/example/index.html`,
  );

  await page.getByText("0 of 3").waitFor();
  await page.keyboard.down("d");
  await page.waitForFunction(() =>
    /^[1-3] of 3/.test(document.querySelector("output").textContent),
  );
  await page.keyboard.up("d");
  if (process.env.SHOVE_PICTURE) await page.screenshot({ path: process.env.SHOVE_PICTURE });
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("button")]);
  await download.saveAs(download.suggestedFilename());
  assert.match(
    execFileSync(process.env.SHOVE, ["test", "swarm.shove"], { encoding: "utf8" }),
    /1 passed/,
  );

  const hashes = await page.evaluate(
    async (scene) => (await import("/busy.mjs")).playBusy(scene),
    text("busy.json"),
  );
  assert.equal(hashes, text("expected.txt"));
  assert.deepEqual(errors, []);
});
