// Turns the browser's events into those of editor/app/input.hpp.
import { guarded, wake } from "./frames.js";
import { canvas, entry } from "./parts.js";
import { pass, program } from "./program.js";

const Kind = { move: 0, button: 1, wheel: 2, swipe: 3, key: 4, text: 5, redraw: 7 } as const;

interface InputEvent {
  kind: number;
  x?: number;
  y?: number;
  code?: number;
  down?: boolean;
  repeats?: boolean;
  ctrl?: boolean;
  shift?: boolean;
  otherModifier?: boolean;
  text?: string;
}

export const isOnMac = navigator.userAgent.includes("Mac");

/** True if it is a shortcut. */
function send(event: InputEvent): boolean {
  const { kind, x, y, code, down, repeats, ctrl, shift, otherModifier } = event;
  const values = [kind, x, y, code, down, repeats, ctrl, shift, otherModifier];
  wake();
  const isShortcut = guarded(() => {
    pass(event.text ?? "");
    return program.shove_input(...values.map((value) => Number(value ?? 0)));
  });
  return isShortcut === 1;
}

/** Windows reports AltGr as Ctrl with Alt. */
const holdsCtrl = (event: KeyboardEvent | MouseEvent): boolean =>
  (event.ctrlKey || event.metaKey) && !event.altKey;

const signs: Partial<Record<string, string>> = {
  Comma: ",",
  Period: ".",
  BracketLeft: "[",
  BracketRight: "]",
  Minus: "-",
  Equal: "=",
};

/** A key goes by its label. Digits, and what the layout lacks, go by their place on a US keyboard. */
function nameOf({ key, code }: KeyboardEvent): string {
  if (code.startsWith("Digit")) return code.slice(-1);
  if (/^[a-z,.[\]=-]$/i.test(key)) return key.toUpperCase();
  if (code.startsWith("Key")) return code.slice(-1);
  if (code === "Space") return code;
  if (/^(Arrow\w+|Tab|Home|End|Delete|Backspace|Enter|Escape|F\d+)$/.test(key))
    return key.replace("Arrow", "");
  return signs[code] ?? (key.length === 1 ? "?" : "");
}

/** By their places, as each went down. */
const heldKeys = new Map<string, InputEvent>();

function release(place: string, modifiers: Partial<InputEvent> = {}): void {
  const held = heldKeys.get(place);
  heldKeys.delete(place);
  if (held) send({ ...held, down: false, repeats: false, ...modifiers });
}

function press(event: KeyboardEvent): void {
  if (event.isComposing || event.key === "Process") return;
  const name = nameOf(event);
  const composes = isOnMac && document.activeElement === entry;
  // With Ctrl or Cmd, the browser or the system keeps these for itself.
  const altForCtrl = event.altKey && !event.ctrlKey && !composes && /^(N|T|H|M|Space)$/.test(name);
  const ctrl = holdsCtrl(event) || altForCtrl;
  const pressed = {
    kind: Kind.key,
    code: ["KeyD", "KeyA", "KeyW", "KeyS"].indexOf(event.code),
    down: true,
    repeats: event.repeat,
    ctrl,
    shift: event.shiftKey,
    otherModifier: event.altKey && !altForCtrl,
    text: name,
  };
  heldKeys.set(event.code, pressed);
  const isShortcut = send(pressed) && !pressed.otherModifier;
  const types = /^.$/u.test(event.key) && !ctrl && (!event.altKey || event.ctrlKey || isOnMac);
  if (types) send({ kind: Kind.text, text: event.key });
  // A Mac tells of no key that comes up under Cmd.
  if (event.metaKey && name !== "") release(event.code);
  // Left alone, Ctrl+V brings the clipboard with no question.
  const pastes = ctrl && name === "V";
  if ((isShortcut || types || name === "Tab") && !pastes) event.preventDefault();
}

/** A bit for each, in ImGui's order. */
let heldButtons = 0;

function setButtons(buttons: number, modifiers: Partial<InputEvent> = {}): void {
  for (const code of [0, 1, 2]) {
    if (((buttons ^ heldButtons) >> code) & 1)
      send({ kind: Kind.button, code, down: ((buttons >> code) & 1) === 1, ...modifiers });
  }
  heldButtons = buttons;
}

function point(event: PointerEvent): void {
  if (!event.isPrimary) return;
  if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
  const { left, top } = canvas.getBoundingClientRect();
  const x = Math.floor((event.clientX - left) * devicePixelRatio);
  const y = Math.floor((event.clientY - top) * devicePixelRatio);
  send({ kind: Kind.move, x, y });
  // A button that went down elsewhere is no press.
  if (event.type !== "pointermove" || heldButtons !== 0)
    setButtons(event.buttons, { ctrl: holdsCtrl(event), shift: event.shiftKey });
}

function pinch(factor: number): void {
  const zoomPerNotch = 1.2;
  send({ kind: Kind.wheel, y: Math.log(factor) / Math.log(zoomPerNotch) });
}

let lastScroll = -Infinity;
let swipes = false;

/** Browsers do not say which it is. A swipe starts gently or sideways, and a wheel with a jump. */
function scroll(event: WheelEvent): void {
  event.preventDefault();
  // Firefox counts a wheel in lines only for a page that asks this first.
  const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
  const { deltaX, deltaY, timeStamp } = event;
  const notchOnMac = 4.000244140625;
  const jumps = Math.abs(deltaY) >= 40 || (deltaY !== 0 && deltaY % notchOnMac === 0);
  if (timeStamp - lastScroll > 200) swipes = inPixels && !jumps;
  swipes ||= inPixels && deltaX !== 0 && !event.shiftKey;
  lastScroll = timeStamp;
  if (!swipes) {
    const notches = (delta: number): number =>
      -Math.sign(delta) * Math.max(Math.round(Math.abs(delta) / (inPixels ? 110 : 3)), 1);
    send({ kind: Kind.wheel, x: notches(deltaX), y: notches(deltaY) });
  } else if (event.ctrlKey || event.metaKey) {
    pinch(Math.exp(-deltaY / 100));
  } else {
    send({ kind: Kind.swipe, x: -deltaX * devicePixelRatio, y: -deltaY * devicePixelRatio });
  }
}

function takeEntry(): void {
  if (entry.value !== "") send({ kind: Kind.text, text: entry.value });
  entry.value = "";
}

function redrawAtNextDensity(): void {
  const present = matchMedia(`(resolution: ${String(devicePixelRatio)}dppx)`);
  const changed = (): void => {
    send({ kind: Kind.redraw });
    redrawAtNextDensity();
  };
  present.addEventListener("change", changed, { once: true });
}

export function startInput(): void {
  addEventListener("keydown", press);
  addEventListener("keyup", (event) => {
    const ctrl = holdsCtrl(event);
    release(event.code, { ctrl, shift: event.shiftKey });
  });
  addEventListener("blur", () => {
    for (const place of heldKeys.keys()) release(place, { ctrl: false, shift: false });
    setButtons(0);
  });
  entry.addEventListener("compositionend", takeEntry);
  entry.addEventListener("input", (event) => {
    if (!(event instanceof globalThis.InputEvent && event.isComposing)) takeEntry();
  });

  for (const type of ["pointerdown", "pointermove", "pointerup"] as const)
    canvas.addEventListener(type, point);
  canvas.addEventListener("pointercancel", () => {
    setButtons(0);
  });
  canvas.addEventListener("pointerleave", () => {
    if (heldButtons === 0) send({ kind: Kind.move, x: -1, y: -1 });
  });
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
  canvas.addEventListener("mousedown", (event) => {
    if (event.button === 1) event.preventDefault(); // It would start the browser's own scrolling.
  });
  canvas.addEventListener("wheel", scroll, { passive: false });
  // Safari's pinch.
  let scale = 1;
  for (const type of ["gesturestart", "gesturechange"]) {
    canvas.addEventListener(type, (event) => {
      event.preventDefault();
      const next = (event as Event & { scale: number }).scale;
      if (type === "gesturechange") pinch(next / scale);
      scale = next;
    });
  }

  new ResizeObserver(() => send({ kind: Kind.redraw })).observe(canvas);
  redrawAtNextDensity();
}
