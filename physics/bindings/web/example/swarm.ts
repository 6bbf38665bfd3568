import { Clock, Recorder, World, box, disk, type BodyId, type Figure, type Vec2 } from "shove-physics";

function need<T>(found: T | null): T {
  if (found === null) throw new Error("The page lacks a part");
  return found;
}
const canvas = need(document.querySelector("canvas"));
const context = need(canvas.getContext("2d"));
const score = need(document.querySelector("output"));
const pixels = 24; // To the unit.

const world = new World({ bounds: { min: [-20, -15], max: [20, 15] } });
const clock = new Clock();
const recorder = new Recorder(world);
const hero = world.add({ shape: disk(0.6), mass: 400, cornerSlip: 0.3 });
const mat = world.add({ shape: box(8, 8), position: [16, 0], sensor: true });
recorder.name(hero, "hero");

const crates = new Set<BodyId>();
for (const row of [-1, 0, 1]) {
  crates.add(world.add({ shape: box(1.5, 1.5), position: [3, 3 * row], mass: 60, turns: true }));
  world.add({ shape: box(1, 4), position: [-7, 8 * row], mass: Infinity });
}
const swarm = Array.from({ length: 1000 }, (_, i) =>
  world.add({
    shape: disk(0.15 + (i % 3) * 0.04),
    position: [-19.5 + (i % 20) * 0.55, -14 + Math.floor(i / 20) * 0.55],
    softness: 0.3,
  }),
);

const keys = new Set<string>();
let pointer: Vec2 | null = null;
addEventListener("keydown", (event) => keys.add(event.code));
addEventListener("keyup", (event) => keys.delete(event.code));
addEventListener("blur", () => {
  keys.clear();
});
for (const type of ["pointerdown", "pointermove", "pointerup", "pointerleave"] as const) {
  canvas.addEventListener(type, (event) => {
    const unit =
      pixels * Math.min(canvas.clientWidth / canvas.width, canvas.clientHeight / canvas.height);
    const at = {
      x: (event.offsetX - canvas.clientWidth / 2) / unit,
      y: (canvas.clientHeight / 2 - event.offsetY) / unit,
    };
    pointer = event.buttons !== 0 && type !== "pointerleave" ? at : null;
  });
}
need(document.querySelector("button")).addEventListener("click", () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([recorder.toBytes()]));
  link.download = "swarm.shove";
  link.click();
  URL.revokeObjectURL(link.href);
});

function towards(target: Vec2, x: number, y: number, speed: number): [number, number] {
  const scale = speed / Math.max(Math.hypot(target.x - x, target.y - y), 0.5);
  return [(target.x - x) * scale, (target.y - y) * scale];
}

const velocities = new Float32Array(2 * swarm.length);
let home = 0;

function step(): void {
  const axis = (less: string, more: string): number =>
    7 * (Number(keys.has(more)) - Number(keys.has(less)));
  const at = world.position(hero);
  world.setVelocity(
    hero,
    pointer ? towards(pointer, at.x, at.y, 7) : [axis("KeyA", "KeyD"), axis("KeyS", "KeyW")],
  );
  const poses = world.readPoses(swarm);
  swarm.forEach((_, i) => {
    velocities.set(towards(at, poses[3 * i] ?? 0, poses[3 * i + 1] ?? 0, 2.5), 2 * i);
  });
  world.setVelocities(swarm, velocities);
  world.step();
  for (const { type, a, b } of world.events()) {
    if ((a === mat && crates.has(b)) || (b === mat && crates.has(a)))
      home += type === "begin" ? 1 : -1;
  }
}

function colourOf({ body, kind }: Figure): string {
  if (body === hero) return "#59b3e6";
  if (crates.has(body)) return "#e69900";
  if (kind === "sensor") return "#00997366";
  return kind === "wall" ? "#666e80" : "#cc78a6";
}

function draw(): void {
  context.setTransform(pixels, 0, 0, -pixels, canvas.width / 2, canvas.height / 2);
  context.fillStyle = "#1d2026";
  context.fillRect(-20, -15, 40, 30);
  for (const figure of world.draw()) {
    context.fillStyle = colourOf(figure);
    context.beginPath();
    for (const { x, y } of figure.points) context.arc(x, y, figure.radius, 0, 2 * Math.PI);
    context.fill();
  }
  score.textContent = `${String(home)} of 3 crates home`;
}

let last = 0;
function frame(now: number): void {
  for (let due = clock.advance((now - last) / 1000); due > 0; --due) step();
  last = now;
  draw();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
