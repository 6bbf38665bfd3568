// The editor's page, opened from disk.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  Tab,
  bugIn,
  editorUrl,
  eventually,
  inFirefox,
  newProfile,
  shove,
  size,
} from "./driver.mjs";

const json = (path) => JSON.parse(readFileSync(path, "utf8"));
const urlOf = (path) => pathToFileURL(path).href;
/** These need ways to drive a browser that only Chromium has. */
const inChromium = { skip: inFirefox };
const inFullSize = (page) => page.setViewport({ ...size, deviceScaleFactor: 1 });
const middle = [600, 300];

function write(path, scene) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify({ format: "shove-scene", version: 1, ...scene }));
  return resolve(path);
}

const markup = `</script><img src=x onerror="document.title='run'"><!-- %s ## 扉 👹`;
/** A hero swings a door to 30 degrees. */
const door = (angle, name = "door") => ({
  description: markup,
  bodies: [
    {
      name,
      shape: { type: "box", size: [2, 0.2] },
      position: [1, 0],
      mass: 10,
      hinge: { pivot: [0, 0], limits: [-30, 30] },
    },
    {
      name: "hero",
      shape: { type: "disk", radius: 0.3 },
      position: [1, -1],
      mass: 80,
      velocity: [0, 2],
    },
  ],
  expect: [{ step: 50, body: name, angle, within: 0.5 }],
});

/** They close in on the first. */
const crowd = (count, expect) => ({
  bodies: Array.from({ length: count }, (_, n) => {
    const [x, y, far] = [Math.cos(n * 2.4), Math.sin(n * 2.4), 0.6 * Math.sqrt(n)];
    const shape =
      n % 9 ? { type: "disk", radius: 0.3 } : { type: "capsule", length: 0.2, radius: 0.2 };
    return { name: `rat${n}`, shape, position: [far * x, far * y], velocity: [-2 * x, -2 * y] };
  }),
  expect,
});

test("one small file opens offline on the demo, and has the gallery", async (t) => {
  assert.ok(statSync(process.env.PAGE).size < 10e6);
  const requests = [];
  const prepare = (page) => (
    page.on("request", (each) => requests.push(each.url())),
    page.setOfflineMode(true)
  );
  const tab = await Tab.open(t, { prepare });
  assert.deepEqual((await tab.viewpoint()).selection, ["crate"]);
  await tab.picture("demo");
  await tab.keys("Control+g");
  await tab.enter("game/door-jammed");
  const scene = await tab.saveBy("Save as", "jammed.json");
  assert.match(shove("test", scene), /1 passed/);
  assert.deepEqual(
    requests.filter((url) => url !== editorUrl && !/^(data|blob):/.test(url)),
    [],
  );
});

test("a scene is built, pinned, downloaded and opened again; a reload loses nothing", async (t) => {
  const profile = await newProfile(t);
  const tab = await Tab.open(t, { profile });
  await tab.keys("Alt+n", "b");
  await tab.drag([500, 250], [600, 350]);
  await tab.keys("c");
  await tab.drag([610, 300], [640, 300]);
  await tab.keys(".", ".", ".", "Meta+p");
  await tab.titled(/^Untitled \* - step 3/);
  await tab.picture("built");

  const other = await Tab.open(t, { profile });
  await other.run("Recover unsaved");
  await other.says(/nothing to recover/);
  await other.page.close();

  for (let reloads = 0; reloads < 2; ++reloads) {
    await tab.page.reload();
    await tab.says(/^Recovered/);
    await tab.keys("f"); // A browser asks only once the page has been used.
  }
  assert.deepEqual(tab.asked, ["beforeunload", "beforeunload"]);

  await tab.keys("Control+s");
  await tab.enter("pair");
  const saved = await tab.downloaded("pair.json");
  assert.deepEqual(
    json(saved).bodies.map((body) => body.shape.type),
    ["box", "disk"],
  );
  assert.equal(json(saved).expect[0].step, 3);
  assert.match(shove("test", saved), /1 passed/);

  await tab.page.reload();
  await tab.titled(/^Untitled - step 0/);
  assert.equal(tab.asked.length, 2);
  await tab.pickBy("Open…", saved);
  await tab.titled(/pair.json - step 0/);
  assert.deepEqual(json(await tab.saveBy("Save as", "again.json")), json(saved));
});

test("the work of a tab that was closed is offered in the next", async (t) => {
  const profile = await newProfile(t);
  const tab = await Tab.open(t, { profile });
  await tab.drop(write("closed/door.json", door(30)));
  await tab.titled(/^door.json/);
  await tab.keys("Control+a", "Control+d");
  await tab.titled(/^door.json \*/);
  await tab.page.goto("about:blank");
  await tab.page.close();
  const next = await Tab.open(t, { profile });
  await next.keys("Enter");
  await next.titled(/^door.json \*/);
  await next.keys("Control+s");
  assert.equal(json(await next.downloaded("door.json")).bodies.length, 4);
});

test("a failure of `shove test` is a page that opens at its step, and can be shared on", async (t) => {
  const failing = write("failing/door.json", door(5, markup));
  assert.match(shove("test", failing, "--pages", "pages"), /in a browser: pages\/door.html/);
  const tab = await Tab.open(t, { url: urlOf("pages/door.html") });
  await tab.titled(/^door.json - step 50 - Shove$/);
  assert.equal(await tab.says(/script/), markup);
  await tab.picture("shared");
  await tab.keys(".");
  const page = await tab.saveBy("Share as a page", "on.html");
  const shared = bugIn(page);
  assert.deepEqual([shared.step, shared.selection], [51, [markup]]);
  assert.ok(shared.panels.includes("show-why"), shared.panels.join());
  assert.ok(!readFileSync(page, "utf8").includes('onerror="document'));

  const teammate = await Tab.open(t, { url: urlOf(page) });
  await teammate.titled(/^door.json - step 51/);
  const seen = await teammate.viewpoint();
  assert.deepEqual([seen.selection, seen.panels], [shared.selection, shared.panels]);
  await teammate.keys("Control+s");
  assert.equal(
    shove("run", await teammate.downloaded("door.json"), "--json"),
    shove("run", failing, "--json"),
  );
});

test("a small scene is a link, and the clipboard works both ways", inChromium, async (t) => {
  const profile = await newProfile(t);
  const session = await profile.browser().target().createCDPSession();
  const permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"];
  await session.send("Browser.grantPermissions", { permissions, browserContextId: profile.id });
  const tab = await Tab.open(t, { profile });
  const clipboard = () => tab.page.evaluate(() => navigator.clipboard.readText());
  await tab.drop(write("linked/door.json", door(30)));
  await tab.titled(/^door.json/);
  await tab.keys(".", ".", "Control+Shift+c");
  const link = await eventually(clipboard, /#bug=/);

  await tab.keys("Control+a", "Meta+c");
  assert.equal(JSON.parse(await eventually(clipboard, /^\{/)).bodies.length, 2);
  const copy = (name) =>
    tab.page.evaluate(
      (text) => navigator.clipboard.writeText(text),
      JSON.stringify({
        format: "shove-scene",
        version: 1,
        bodies: [{ name, shape: { type: "disk", radius: 1 } }],
      }),
    );
  await copy("by keys");
  await tab.keys("Control+v");
  assert.deepEqual((await tab.viewpoint()).selection, ["by keys"]);
  await copy("by menu");
  await tab.page.evaluate(() => globalThis.dispatchEvent(new globalThis.Event("blur")));
  await tab.run("Paste in place");
  await eventually(async () => (await tab.viewpoint()).selection[0], "by menu");

  const reader = await Tab.open(t, { url: link.slice(0, -9) });
  await reader.says(/^The shared scene: it is cut off/);
  await reader.page.goto(link);
  await reader.titled(/^door.json - step 2/);
  await reader.drop(write("linked/crowd.json", crowd(1000)));
  await reader.titled(/^crowd.json/);
  await reader.keys("Control+Shift+c");
  await reader.says(/^The link would have .* as a page/);
});

test(
  "maps open with their folders, suites run, and the view is exported",
  inChromium,
  async (t) => {
    const tab = await Tab.open(t);
    await tab.keys("Control+e");
    await tab.enter("view.png");
    mkdirSync("game/tiles", { recursive: true });
    mkdirSync("game/levels");
    cpSync(await tab.downloaded("view.png"), "game/tiles/floor.png");
    writeFileSync("game/package.json", "{}");
    writeFileSync(
      "game/tiles/floor.tsx",
      `<tileset name="floor" tilewidth="160" tileheight="160" tilecount="4" columns="2"><image source="floor.png" width="320" height="320"/></tileset>`,
    );
    writeFileSync(
      "game/levels/cave.tmx",
      `<map orientation="orthogonal" width="2" height="2" tilewidth="160" tileheight="160"><tileset firstgid="1" source="../tiles/floor.tsx"/><layer name="walls" width="2" height="2"><data encoding="csv">1,2,3,0</data></layer></map>`,
    );
    await tab.drop("game/levels/cave.tmx");
    await tab.says(/floor.tsx[^]*drop its whole folder/);
    await tab.drop("game");
    await tab.titled(/^cave.tmx/);
    await tab.picture("map");

    write("suite/good.json", door(30));
    write("suite/deep/bad.json", door(5));
    await tab.pickBy("Run a folder", resolve("suite"));
    await tab.pressUntil("Control+ArrowDown", tab.title, /^bad.json - step 50/);
    await tab.keys("Control+Enter");
    assert.match(shove("test", await tab.downloaded("bad.json")), /1 passed/);

    await tab.pickBy("Open a map's folder", resolve("game"));
    await tab.titled(/^cave.tmx/);
    await tab.keys(".", ".");
    assert.equal(
      readFileSync(await tab.saveBy("Export a stretch", "film.gif"), "latin1").slice(0, 6),
      "GIF89a",
    );
  },
);

test("a long job leaves the page alive, and a short one ends", async (t) => {
  const tab = await Tab.open(t);
  const far = { body: "rat1", position: [99, 0] };
  await tab.drop(write("jobs/endless.json", crowd(2000, [{ step: 9_000_000, ...far }])));
  await tab.titled(/^endless.json/);
  await tab.keys(".", ".");
  await tab.titled(/step 2/);
  await tab.picture("crowd");
  await tab.drop(write("jobs/short.json", crowd(60, [{ step: 30, ...far }])));
  await tab.titled(/^short.json/);
  await tab.run("Shrink the failure");
  // The palette takes it once the check has found the failure.
  await tab.pressUntil("Enter", tab.message, /^Shrunk from 60 bodies/);
  assert.match(shove("test", await tab.saveBy("Save as", "small.json")), /1 failed/);
});

test("fields take sums and any letters, every panel draws, and each kind of job ends", async (t) => {
  const tab = await Tab.open(t, { prepare: inFullSize });
  await tab.drop(write("tools/door.json", { ...door(30), settings: { threads: 4 } }));
  await tab.titled(/^door.json/);
  await tab.page.mouse.click(60, 161); // The hero, in the list.
  await tab.page.mouse.click(150, 487);
  await tab.keys("Control+a");
  await tab.page.waitForSelector("textarea:focus");
  await tab.enter("héro 扉");
  await tab.page.mouse.click(120, 632);
  await tab.keys("Control+a");
  await tab.enter("3*(4+5)");
  await tab.page.mouse.click(120, 632, { button: "right" });
  await tab.page.mouse.click(160, 697);
  await tab.keys("Shift+r");
  await tab.picture("jobs");
  await tab.run("Compare with the other solver");
  await tab.keys(".", ".");
  await tab.saveBy("Export a stretch", "jobs.gif"); // Filming waits for every job.
  await tab.keys("End", "p", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F1");
  await tab.picture("keys");
  await tab.keys("Escape", "Control+s");
  const { name, mass } = json(await tab.downloaded("door.json")).bodies[1];
  assert.deepEqual([name, mass], ["héro 扉", 27]);
});

test(
  "a trackpad pans and pinches, a wheel zooms, and a dense screen gets all its pixels",
  inChromium,
  async (t) => {
    const tab = await Tab.open(t, { prepare: inFullSize });
    const after = async (scrolls) => {
      await tab.page.mouse.move(...middle);
      await scrolls();
      const [left, bottom, right] = (await tab.viewpoint()).view;
      return { left, bottom, width: right - left };
    };
    const close = (a, b) => assert.ok(Math.abs(a / b - 1) < 0.01, `${a} and ${b}`);
    const start = await after(() => {});
    const panned = await after(() => tab.page.mouse.wheel({ deltaX: 30, deltaY: 20 }));
    close(panned.width, start.width);
    close((panned.left - start.left) / (start.bottom - panned.bottom), 1.5);
    const wheeled = await after(() => tab.page.mouse.wheel({ deltaY: -120 }));
    close(wheeled.width, start.width / 1.2);
    const pinched = await after(async () => {
      await tab.page.keyboard.down("Control");
      await tab.page.mouse.wheel({ deltaY: 20 });
      await tab.page.keyboard.up("Control");
    });
    close(pinched.width, wheeled.width * Math.exp(0.2));

    await tab.page.setViewport({ ...size, deviceScaleFactor: 2 });
    await eventually(() => tab.page.$eval("canvas", (canvas) => canvas.width), 2 * size.width);
    await tab.picture("dense");
    await tab.keys("Alt+n", "b");
    await tab.drag([500, 250], [600, 350]);
    await tab.titled(/^Untitled \*/);
  },
);

test("it says what it lacks or cannot take, and outlives a lost context", inChromium, async (t) => {
  const lacking = await (await newProfile(t)).newPage();
  await lacking.evaluateOnNewDocument("HTMLCanvasElement.prototype.getContext = () => null");
  await lacking.goto(editorUrl);
  await eventually(() => lacking.$eval("[role=alert]", (all) => all.textContent), /needs WebGL 2/);

  const prepare = (page) =>
    page.evaluateOnNewDocument("delete WebAssembly.Suspending; delete WebAssembly.promising");
  const tab = await Tab.open(t, { prepare });
  await tab.says(/holds up the page/);
  for (const [mebibytes, refusal] of [
    [300, /^huge.json: 300 MiB is too large/],
    [65, /limit of 64 MiB/],
  ]) {
    truncateSync(write("huge.json", {}), mebibytes << 20);
    await tab.drop("huge.json");
    await tab.says(refusal);
  }
  await tab.page.$eval("canvas", (canvas) => {
    const loss = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    canvas.addEventListener("webglcontextlost", () =>
      globalThis.setTimeout(() => loss.restoreContext()),
    );
    loss.loseContext();
  });
  await tab.drop(write("lacking/door.json", door(5)));
  await tab.titled(/^door.json/);
  await tab.run("Shrink the failure");
  await tab.pressUntil("Enter", tab.message, /^Shrunk|^Nothing was/);
});
