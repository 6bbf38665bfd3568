// usage: bench.mjs NATIVE_BUILD WEB_BUILD. The editor's frame at 10,000 bodies, natively and in Chromium.
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Tab, browser, eventually } from "./driver.mjs";

const [native, web] = process.argv.slice(2);

test("the frame", async (t) => {
  const bench = `${native}/bin/shove-editor-bench`;
  console.log(`Native:\n${execFileSync(bench, ["dungeon.json"])}\nChromium:`);
  const page = await browser.newPage();
  let last = "";
  page.on("console", (line) => console.log((last = line.text())));
  await page.goto(pathToFileURL(`${web}/bin/shove-editor-bench.html`).href, { timeout: 0 });
  await eventually(() => last, /^letting go/);
  await page.close();

  // All that the real page does in a frame, WebGL's calls included.
  const prepare = (opening) =>
    opening.evaluateOnNewDocument(() => {
      const request = globalThis.requestAnimationFrame;
      globalThis.times = [];
      globalThis.requestAnimationFrame = (frame) =>
        request(() => {
          const start = performance.now();
          frame();
          globalThis.times.push(performance.now() - start);
        });
    });
  const tab = await Tab.open(t, { prepare });
  await tab.page.setViewport({ width: 1600, height: 960 });
  await tab.drop("dungeon.json");
  await tab.titled(/^dungeon.json/);
  await tab.picture("dungeon");
  const slowest = [];
  for (let step = 1; step <= 120; ++step) {
    await tab.keys(".");
    await tab.titled(new RegExp(`step ${step} `));
    slowest.push(await tab.page.evaluate(() => Math.max(...globalThis.times.splice(0))));
  }
  const median = slowest.sort((a, b) => a - b)[60];
  console.log(`\nThe page's whole frame with one step, median: ${median.toFixed(1)} ms`);
});
