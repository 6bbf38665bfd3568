// Starts the editor in its page.
import { clipboardCalls, startClipboard } from "./clipboard.js";
import { fileCalls, startFiles } from "./files.js";
import { frameCalls, showError, startFrames, tell } from "./frames.js";
import { gameCalls, isOpenedByGame, startGame } from "./game.js";
import { glyphCalls } from "./glyphs.js";
import { isOnMac, startInput } from "./input.js";
import { blankPage, notice, textOf } from "./parts.js";
import { Opened, files, load, pass, program } from "./program.js";
import { restore, startStorage } from "./storage.js";
import { canSuspend, taskCalls } from "./tasks.js";

const addressCalls = {
  page_is_on_mac: (): boolean => isOnMac,
  page_give_address(): void {
    pass(location.protocol === "blob:" ? "" : location.href.replace(/#.*/s, ""));
  },
};

/** Some programs escape the two signs of base64 in a link. */
const linkedBug = (): string | undefined =>
  /^#bug=(.*)/s.exec(location.hash)?.[1]?.replace(/%2B/gi, "+").replace(/%2F/gi, "/");

async function start(): Promise<void> {
  const blank = blankPage();
  notice.textContent = "The Shove editor is starting.";
  await load(textOf("program"), {
    ...addressCalls,
    ...clipboardCalls,
    ...fileCalls,
    ...frameCalls,
    ...gameCalls,
    ...glyphCalls,
    ...taskCalls,
  });
  files.writeFile("/shove-editor.html", blank);
  const hasOwnWork = await restore();
  const bug = linkedBug() ?? textOf("bug");
  let opened: number = bug === "" ? Opened.plainly : Opened.onBug;
  if (isOpenedByGame()) opened = Opened.byGame;
  if (hasOwnWork) opened = Opened.again;

  startFiles();
  pass(bug);
  if (!program.shove_start(opened)) {
    notice.textContent = `The Shove editor needs WebGL 2, which this browser lacks or has switched off.
      Try turning on its graphics acceleration, or use another browser or the native editor.`;
    return;
  }
  for (const begin of [startFrames, startInput, startClipboard, startStorage, startGame]) begin();
  addEventListener("hashchange", () => {
    const linked = linkedBug();
    if (linked !== undefined) tell(program.shove_open_bug, linked);
  });
  if (!canSuspend)
    showError(
      "This browser lacks WebAssembly's promise integration, so a long check, sweep or shrink holds up the page.",
    );
}

start().catch((error: unknown) => {
  console.error(error);
  notice.textContent = `The Shove editor cannot start: ${error instanceof Error ? error.message : "it has failed"}
    It needs the whole file, and a recent browser with WebAssembly's vectors and exceptions.`;
});
