// A web game and the editor that it opens. The package is installed in the working folder.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { Tab, eventually, newProfile, shove, size } from "./driver.mjs";

const dist = "node_modules/shove-physics/dist";
writeFileSync(
  "own-loop.html",
  `<link rel="icon" href="data:,"><button>Debug</button><script type="module">
  import { World, disk } from "./${dist}/src/engine.js";
  import { attachEditor } from "./${dist}/src/editor.js";
  const world = (window.world = new World());
  world.add({ shape: disk(1), velocity: [1, 0] });
  window.attach = (options) => (window.link = attachEditor(world, options));
  document.querySelector("button").onclick = () => attach();
  setInterval(() => world.step(), 20);
</script>`,
);

const server = createServer((request, response) => {
  const path = request.url === "/editor" ? process.env.PAGE : `.${request.url}`;
  const type = path.endsWith(".js") ? "text/javascript" : "text/html";
  response.writeHead(existsSync(path) ? 200 : 404, { "Content-Type": type });
  response.end(existsSync(path) ? readFileSync(path) : "");
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
after(() => server.close());
const site = `http://127.0.0.1:${server.address().port}`;

async function popupOf(t, page, open) {
  const [popup] = await Promise.all([new Promise((found) => page.once("popup", found)), open()]);
  const editor = new Tab(t, popup);
  await popup.setViewport(size);
  return editor;
}

/** The view may trail the game, and stop at an earlier hit of a breakpoint. */
async function heldStep(editor) {
  await editor.titled(/, paused/);
  await editor.keys("End");
  return (await editor.viewpoint()).step;
}

test("the example stops at a breakpoint, steps, and gives a stretch that replays exactly", async (t) => {
  const game = new Tab(t, await (await newProfile(t)).newPage());
  const requests = [];
  game.page.on("request", (request) => requests.push(request.url()));
  await game.page.goto(`${site}/${dist}/example/index.html`);
  await game.says(/^0 of 3/);
  assert.ok(!requests.some((url) => url.includes("editor")), requests.join());

  const editor = await popupOf(t, game.page, () => game.page.click("#debug"));
  await editor.titled(/^The game - live/);
  await editor.keys("F6");
  await editor.picture("live");
  await editor.page.mouse.click(965, 465); // "+ Begin", for any two bodies.
  await game.says(/paused by the debugger/);
  const step = await heldStep(editor);
  await editor.picture("held");
  await editor.keys("Control+.");
  await editor.titled(new RegExp(`step ${step + 1}, paused`));

  const stretch = await editor.saveBy("Save a stretch", "held.shove");
  assert.match(shove("test", stretch), /^1 passed/);
  const { bodies } = JSON.parse(shove("run", stretch, "--json"));
  assert.deepEqual([bodies[0].name, bodies.length], ["hero", 1008]);

  await editor.run("Stop watching");
  await game.says(/home$/);
  await editor.run("Listen for a game");

  await game.says(/paused by the debugger/);
  await editor.page.close();
  await game.says(/home$/);
});

test("a game with its own loop is held too, and neither end heeds a stranger", async (t) => {
  const game = new Tab(t, await (await newProfile(t)).newPage());
  const { page } = game;
  await page.goto(`${site}/own-loop.html`);
  const editor = await popupOf(t, page, () => page.click("button"));
  await editor.titled(/live/);
  await editor.keys("Control+ ");
  const step = await heldStep(editor);
  const state = () => page.evaluate("world.step(), `${link.paused} ${world.stepCount()}`");
  const held = await state();
  assert.match(held, /^true/);

  // Another copy of the editor greets the game, and the game's own window posts to the editor.
  const stranger = await popupOf(t, page, () => page.evaluate("void open('/editor#game')"));
  await stranger.titled(/^Untitled - step 0/);
  await editor.page.evaluate(() => {
    globalThis.opener.Function(
      "to",
      `for (const data of ["shove-editor", { kind: "end", run: 1 }, { kind: "start", run: 9 }])
      to.postMessage(data, "*", [new MessageChannel().port1])`,
    )(globalThis);
  });
  await stranger.keys("Control+ ", ".");
  await stranger.titled(/^Untitled - step 1/);
  await stranger.page.close();
  assert.equal(await state(), held);
  await editor.keys("Control+.");
  await editor.titled(new RegExp(`step ${step + 1}, paused`));
  await editor.keys("Control+a", "Control+d");
  await eventually(() => page.evaluate("world.bodies().length"), 2);
  await editor.keys("Control+ ");
  await editor.titled(/live - Shove/);

  await page.evaluate("link.detach()");
  await editor.titled(/step \d+ - Shove/);
  assert.equal(await page.evaluate("Object.hasOwn(world, 'step')"), false);

  await page.evaluate("void attach({ control: false })");
  await editor.titled(/live - Shove/);
  await editor.keys("Control+ ", "Control+a", "Delete");
  await editor.says(/takes no orders/);
  assert.match(await state(), /^false/);
});
