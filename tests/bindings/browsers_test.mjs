// web.sh runs this in a folder where the package and the bundlers are installed. None is configured.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import * as vite from "vite";

const text = (path) => readFileSync(path, "utf8");
const npx = (...words) => execFileSync("npx", words, { maxBuffer: 1 << 26 });

mkdirSync("src");
writeFileSync("src/index.js", `import "../page.mjs";`);
writeFileSync("index.html", `<script type="module" src="/src/index.js"></script>`);
npx("vite", "build", "--base=./", "--outDir=vite", "--logLevel=error");
npx("esbuild", "src/index.js", "--bundle", "--outfile=esbuild.js", "--log-level=error");
npx("webpack");
writeFileSync("esbuild.html", `<script src="esbuild.js"></script>`);
writeFileSync("webpack.html", `<script src="dist/main.js"></script>`);

const types = { ".html": "text/html", ".js": "text/javascript" };
const server = createServer((request, response) => {
  const path = `.${new URL(request.url, "http://localhost").pathname.replace("/broken", "")}`;
  const lost = !existsSync(path) || /broken.*binaries/.test(request.url);
  response.writeHead(lost ? 404 : 200, { "Content-Type": types[extname(path)] ?? "text/plain" });
  response.end(lost ? "" : readFileSync(path));
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const site = `http://127.0.0.1:${server.address().port}`;
const devServer = await (
  await vite.createServer({ server: { host: "127.0.0.1" }, logLevel: "error" })
).listen();
after(() => Promise.all([server.close(), devServer.close()]));

const example = "node_modules/shove-physics/dist/example/index.html";
const says = (page, words) =>
  page.waitForFunction(
    (all) => new RegExp(all).test(document.querySelector("output").textContent),
    { timeout: 120000 },
    words,
  );

async function playExample(page, browser) {
  await page.setViewport({ width: 360, height: 640 });
  await page.goto(`${site}/${example}`);
  await says(page, "^0 of 3");
  assert.deepEqual(
    await page.$eval("html", (all) => [all.scrollWidth, all.scrollHeight]),
    [360, 640],
  );
  await page.keyboard.down("ArrowRight");
  await says(page, "^[1-3] of 3");
  if (process.env.SHOVE_PICTURE)
    await page.screenshot({ path: `${process.env.SHOVE_PICTURE}-${browser}.png` });

  // The key is still down, as it is when a menu swallows its release.
  await page.$eval("p", (part) =>
    part.dispatchEvent(new globalThis.Event("contextmenu", { bubbles: true })),
  );
  await page.click("#restart");
  await says(page, "^0 of 3");
  await page.evaluate(async () => {
    for (let frame = 0; frame < 20; ++frame) await new Promise(globalThis.requestAnimationFrame);
    URL.createObjectURL = (blob) => ((globalThis.saved = blob), "#");
    globalThis.HTMLAnchorElement.prototype.click = () => {};
  });
  await page.click("#save");
  const bytes = await page.evaluate(async () => [
    ...new Uint8Array(await globalThis.saved.arrayBuffer()),
  ]);
  writeFileSync("swarm.shove", new Uint8Array(bytes));
  assert.match(
    execFileSync(process.env.SHOVE, ["test", "swarm.shove"], { encoding: "utf8" }),
    /1 passed/,
  );
  execFileSync(process.env.SHOVE, ["convert", "swarm.shove", "-o", `${browser}.json`]);
  assert.doesNotMatch(text(`${browser}.json`), /"velocity": \[7, 0\]/);

  await page.goto(`${site}/broken/${example}`);
  await says(page, "has failed");
}

for (const [browser, executablePath, args] of [
  ["chrome", process.env.CHROMIUM, process.getuid() === 0 ? ["--no-sandbox"] : []],
  ["firefox", process.env.FIREFOX, []],
]) {
  test(browser, async (t) => {
    const running = await puppeteer.launch({ browser, executablePath, args, timeout: 120000 });
    t.after(() => running.close());
    const page = await running.newPage();
    page.setDefaultTimeout(120000);
    const said = [];
    page.on("console", (message) => said.push(message.text()));
    for (const url of [
      devServer.resolvedUrls.local[0],
      ...["vite/index", "esbuild", "webpack"].map((name) => `${site}/${name}.html`),
    ]) {
      await t.test(url, async () => {
        said.length = 0;
        await page.goto(url);
        await page.waitForFunction("globalThis.play !== undefined");
        const played = await page.evaluate(
          (...files) => globalThis.play(...files),
          text("busy.json"),
          text("level.tmx"),
        );
        assert.deepEqual(played, {
          hashes: text("expected.txt"),
          object: "ogre👹",
          recorded: true,
        });
        assert.ok(said.includes("The crate is home"), said.join());
      });
    }
    await t.test("the example fits a phone, plays, restarts, saves and tells of failure", () =>
      playExample(page, browser),
    );
  });
}
