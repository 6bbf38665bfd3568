// The page: its controls and its picture. game.ts has the rules.
import type { EditorLink } from "shove-physics/editor";
import { Clock, type Figure, type Vec2 } from "shove-physics/engine";
import { Game } from "./game.js";

function need<T>(found: T | null): T {
  if (found === null) throw new Error("The page lacks a part");
  return found;
}
const canvas = need(document.querySelector("canvas"));
const context = need(canvas.getContext("2d"));
const score = need(document.querySelector("output"));
const pixels = 24; // To the unit.
const clock = new Clock();
let game = new Game();

const keys = new Set<string>();
let pointer: Vec2 | null = null;
addEventListener("keydown", (event) => {
  // A shortcut's key may never be heard to come up.
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.code.startsWith("Arrow")) event.preventDefault();
  keys.add(event.code);
});
addEventListener("keyup", (event) => keys.delete(event.code));
// After these, what is let go is not heard of.
for (const type of ["blur", "contextmenu"]) {
  addEventListener(type, () => {
    keys.clear();
    pointer = null;
  });
}
canvas.addEventListener("contextmenu", (event) => {
  // A long touch steers, and opens no menu.
  if (event.pointerType !== "touch") return;
  event.preventDefault();
  event.stopPropagation();
});
for (const type of ["pointerdown", "pointermove", "pointerup", "pointerleave"] as const) {
  canvas.addEventListener(type, (event) => {
    const unit =
      pixels * Math.min(canvas.clientWidth / canvas.width, canvas.clientHeight / canvas.height);
    const at = {
      x: (event.offsetX - canvas.clientWidth / 2) / unit,
      y: (canvas.clientHeight / 2 - event.offsetY) / unit,
    };
    pointer = event.buttons === 1 && type !== "pointerleave" ? at : null;
  });
}

function onClick(id: string, act: () => void): void {
  const button = need(document.querySelector<HTMLButtonElement>(id));
  button.disabled = false;
  button.addEventListener("click", act);
}
let link: EditorLink | undefined;
async function debug(): Promise<void> {
  link = (await import("shove-physics/editor")).attachEditor(game.recorder);
}
onClick("#debug", () => void debug());
onClick("#restart", () => {
  const watched = link?.watched;
  game.destroy();
  game = new Game();
  if (watched) void debug();
});
onClick("#save", () => {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([game.recorder.toBytes()]));
  anchor.download = "swarm.shove";
  anchor.click();
  URL.revokeObjectURL(anchor.href);
});

function wantedWay(): Vec2 {
  const hero = game.world.position(game.hero);
  if (pointer) return { x: pointer.x - hero.x, y: pointer.y - hero.y };
  const held = (letter: string, arrow: string): number =>
    Number(keys.has(`Key${letter}`) || keys.has(`Arrow${arrow}`));
  return { x: held("D", "Right") - held("A", "Left"), y: held("W", "Up") - held("S", "Down") };
}

function colourOf({ body, kind }: Figure): string {
  if (body === game.hero) return "#59b3e6";
  if (game.crates.includes(body)) return game.isHome(body) ? "#f0e442" : "#e69900";
  if (kind === "sensor") return "#00997366";
  return kind === "wall" ? "#666e80" : "#cc78a6";
}

const figures: Figure[] = [];

function draw(): void {
  context.setTransform(pixels, 0, 0, -pixels, canvas.width / 2, canvas.height / 2);
  context.fillStyle = "#1d2026";
  context.fillRect(-20, -15, 40, 30);
  for (const figure of game.world.draw(null, figures)) {
    context.fillStyle = colourOf(figure);
    context.beginPath();
    for (const { x, y } of figure.points) context.arc(x, y, figure.radius, 0, 2 * Math.PI);
    context.fill();
  }
  const text = `${String(game.crates.filter((crate) => game.isHome(crate)).length)} of 3 crates home${link?.paused ? " (paused by the debugger)" : ""}`;
  if (score.textContent !== text) score.textContent = text;
}

let last = 0;
function frame(now: number): void {
  for (let due = clock.advance((now - last) / 1000); due > 0; --due) game.step(wantedWay());
  last = now;
  draw();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
