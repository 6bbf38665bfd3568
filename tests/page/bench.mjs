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

  // The real page, with its calls to WebGL. Its thread's own time leaves out the drawing itself.
  const tab = await Tab.open(t);
  await tab.page.setViewport({ width: 1600, height: 960 });
  await tab.drop("dungeon.json");
  await tab.titled(/^dungeon.json/);
  await tab.picture("dungeon");
  const session = await tab.page.createCDPSession();
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const scriptSeconds = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(
      (each) => each.name === "ScriptDuration",
    ).value;
  const frames = 60;
  const redraw = () =>
    tab.page.$eval(
      "canvas",
      async (canvas, count) => {
        for (let frame = 0; frame < count; ++frame) {
          canvas.dispatchEvent(new globalThis.PointerEvent("pointermove", { isPrimary: true }));
          await new Promise(globalThis.requestAnimationFrame);
        }
      },
      frames,
    );
  await redraw();
  const start = await scriptSeconds();
  await redraw();
  const milliseconds = (1000 * ((await scriptSeconds()) - start)) / frames;
  console.log(`\nThe page itself, paused, with its calls to WebGL: ${milliseconds.toFixed(1)} ms`);
});
