// Draws while the editor has something new to show, and otherwise leaves the processor alone.
import { canvas, entry, notice, status } from "./parts.js";
import { pass, program, textAt } from "./program.js";

/** By ImGuiMouseCursor. */
const cursors = ["default", "text", "move", "ns-resize", "ew-resize", "nesw-resize", "nwse-resize"];

let running = false;
let requested = false;
const listeners = { attended: [] as (() => void)[], failed: [] as (() => void)[] };

/** After the editor has looked after its files and its game, or once when it has failed. */
export function when(what: keyof typeof listeners, act: () => void): void {
  listeners[what].push(act);
}

export const isRunning = (): boolean => running;

/** After a fault the program's memory cannot be trusted, so it is never called again. */
export function fail(error: unknown): void {
  if (!running) return;
  running = false;
  console.error(error);
  notice.textContent = `The editor has failed: ${error instanceof Error ? error.message : "it may have run out of memory"}.
    Reload the page, and it recovers the work that it last kept.`;
  for (const act of listeners.failed) act();
}

/** Calls the program, unless it has failed. */
export function guarded<T>(call: () => T): T | undefined {
  try {
    return running ? call() : undefined;
  } catch (error) {
    fail(error);
    return undefined;
  }
}

/** Calls one of the exports that act on a text. */
export function tell(act: () => number, text: string): void {
  guarded(() => {
    pass(text);
    act();
  });
  wake();
}

export function showError(text: string): void {
  tell(program.shove_show_error, text);
}

function pixels(): [number, number] {
  const { width, height } = canvas.getBoundingClientRect();
  return [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
}

/** True if a frame is wanted. */
function attend(): boolean {
  const wanted = guarded(program.shove_attend) === 1;
  if (running) for (const act of listeners.attended) act();
  return wanted;
}

function frame(): void {
  requested = false;
  if (!attend()) return;
  const [width, height] = pixels();
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  guarded(() => program.shove_frame(width, height, devicePixelRatio));
  wake();
}

export function wake(): void {
  if (requested || !running) return;
  requested = true;
  requestAnimationFrame(frame);
}

export function startFrames(): void {
  running = true;
  const setContext = (usable: boolean): void => {
    guarded(() => program.shove_set_context(Number(usable), devicePixelRatio));
    if (running) notice.textContent = usable ? "" : "The browser has taken WebGL away for now.";
    wake();
  };
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // Asks for it back.
    setContext(false);
  });
  canvas.addEventListener("webglcontextrestored", () => {
    setContext(true);
  });
  setContext(true);
  canvas.focus();
  // A hidden tab gets no frames, but must still keep its work.
  setInterval(() => {
    if (attend()) wake();
  }, 500);
}

export const frameCalls = {
  page_show(title: number, message: number, cursor: number, typing: number): void {
    if (document.title !== textAt(title)) document.title = textAt(title);
    if (status.textContent !== textAt(message)) status.textContent = textAt(message);
    canvas.style.cursor = cursors[cursor] ?? "default";
    const [wanted, other] = typing ? [entry, canvas] : [canvas, entry];
    if (document.activeElement === other) wanted.focus({ preventScroll: true });
  },
};
