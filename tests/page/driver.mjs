// Works the editor's page as a user does. It takes input strictly in order, so only its title, its
// messages and its downloads need waiting for.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, renameSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const { SHOVE, PAGE, CHROMIUM, FIREFOX, SHOVE_BROWSER, SHOVE_PICTURE } = process.env;
export const inFirefox = SHOVE_BROWSER === "firefox";
export const editorUrl = pathToFileURL(PAGE).href;
/** Graphics in software are slow, so there are few pixels unless someone is to look. */
export const size = { width: 1280, height: 720, deviceScaleFactor: SHOVE_PICTURE ? 1 : 0.5 };

/** Twice as fast as Chromium's own software. */
const mesa = ["--enable-gpu", "--use-angle=gl-egl", "--ignore-gpu-blocklist"];

const downloads = mkdtempSync(resolve("downloads-"));
export const browser = await puppeteer.launch({
  timeout: 120000,
  defaultViewport: size,
  ...(inFirefox
    ? {
        browser: "firefox",
        executablePath: FIREFOX,
        headless: false, // Only then has it WebGL.
        extraPrefsFirefox: {
          "browser.download.dir": downloads,
          "browser.download.folderList": 2,
          "browser.download.alwaysOpenPanel": false,
          "webgl.force-enabled": true,
        },
      }
    : {
        executablePath: CHROMIUM,
        args: [...mesa, ...(process.getuid() === 0 ? ["--no-sandbox"] : [])],
      }),
});
after(() => browser.close());

/** Its output, whether or not it fails. */
export function shove(...words) {
  try {
    return execFileSync(SHOVE, words, { encoding: "utf8", maxBuffer: 1 << 28 });
  } catch (error) {
    return error.stdout + error.stderr;
  }
}

export async function eventually(look, wanted) {
  let seen;
  for (const end = Date.now() + 120000; Date.now() < end; await setTimeout(25)) {
    seen = await look();
    if (wanted instanceof RegExp ? wanted.test(seen) : seen === wanted) return seen;
  }
  assert.fail(`waited for ${wanted}, and saw ${seen}`);
}

/** What is shared in a page: the head of its bug. */
export function bugIn(path) {
  const [, text] = /<script id="bug" type="text\/plain">([^<]*)/.exec(readFileSync(path, "utf8"));
  return JSON.parse(Buffer.from(text, "base64").toString().split("\n")[0]);
}

/** A profile of its own, with nothing stored. */
export async function newProfile(t) {
  const profile = await browser.createBrowserContext(
    inFirefox ? {} : { downloadBehavior: { policy: "allow", downloadPath: downloads } },
  );
  t.after(() => profile.close());
  return profile;
}

let kept = 0;

export class Tab {
  /** Each kind of question that the browser has asked. It is always answered with yes. */
  asked = [];

  constructor(t, page) {
    this.page = page;
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (line) => {
      if (line.type() === "error" || /GL_INVALID|INVALID_/.test(line.text()))
        faults.push(line.text());
    });
    page.on("dialog", (dialog) => (this.asked.push(dialog.type()), dialog.accept()));
    this.faults = faults;
    t.after(() => assert.deepEqual(faults, []));
  }

  /** `prepare` is given the page before it loads. */
  static async open(t, { url = editorUrl, profile, prepare } = {}) {
    const tab = new Tab(t, await (profile ?? (await newProfile(t))).newPage());
    await prepare?.(tab.page);
    await tab.page.goto(url);
    await tab.titled(/ - Shove$/);
    return tab;
  }

  title = () => this.page.title();
  titled = (pattern) => eventually(this.title, pattern);
  message = () => this.page.$eval("output", (all) => all.textContent);
  says = (pattern) => eventually(this.message, pattern);

  /** Each is a key with its modifiers, such as "Control+z". */
  async keys(...shortcuts) {
    for (const keys of shortcuts.map((shortcut) => shortcut.split("+"))) {
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  /** For a key that does nothing until a job has ended. */
  pressUntil(shortcut, look, wanted) {
    return eventually(
      async () => (await this.keys(shortcut), await setTimeout(1000), look()),
      wanted,
    );
  }

  async enter(text) {
    await this.page.keyboard.type(text);
    await this.keys("Enter");
  }

  /** Runs a command by its name, through the palette. */
  async run(name) {
    await this.keys("Control+k");
    await this.enter(name);
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to);
    await this.page.mouse.up();
  }

  /** Waits for a download of that name, and moves it out of the next one's way. */
  async downloaded(name) {
    const path = join(downloads, name);
    await eventually(() => existsSync(path) && readFileSync(path).length > 0, true);
    const place = resolve(`${++kept}-${name}`);
    renameSync(path, place);
    return place;
  }

  /** Runs a command that asks for a file's name. */
  async saveBy(command, name) {
    await this.run(command);
    await this.enter(name);
    return this.downloaded(name);
  }

  /** The step, selection, panels and view. */
  viewpoint = async () => bugIn(await this.saveBy("Share as a page", "here.html"));

  async pickBy(command, ...paths) {
    const chooser = this.page.waitForFileChooser();
    // Keys can overtake the request to intercept the chooser, but a question to the page cannot.
    await this.title();
    await this.run(command);
    await (await chooser).accept(paths);
  }

  /** Firefox has no way to drop from disk, and so takes no folders. */
  async drop(...files) {
    if (inFirefox) {
      const contents = files.map((file) => [basename(file), readFileSync(file, "utf8")]);
      return this.page.evaluate((all) => {
        const { DataTransfer, DragEvent, File } = globalThis;
        const dataTransfer = new DataTransfer();
        for (const [name, text] of all) dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      }, contents);
    }
    const session = await this.page.createCDPSession();
    const data = { items: [], files: files.map((file) => resolve(file)), dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
  }

  /** For a person to look at, if SHOVE_PICTURE starts a path. */
  async picture(name) {
    if (!SHOVE_PICTURE) return;
    await setTimeout(1500);
    await this.page.screenshot({ path: `${SHOVE_PICTURE}-${name}.png` });
  }
}
