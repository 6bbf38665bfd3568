// usage: node game.mjs shove|single|rapier|box2d [FRAMES]. As game.cpp, in a folder that has the
// packages. `single` is Shove with one call for each body.
import { GCProfiler, getHeapStatistics } from "node:v8";

const [name, frames] = [process.argv[2], Number(process.argv[3] ?? 900)];
const [hero, enemy, bullet, pillar, pickup, aura] = [0, 1, 2, 3, 4, 5];
const [enemies, bullets] = [5000, 500];
const species = [
  { radius: 0.5, mass: 80, layers: 1, mask: ~0 },
  { radius: 0.4, mass: 20, layers: 2, mask: ~0 },
  { radius: 0.1, mass: 1, layers: 4, mask: 2, sensor: true },
  { radius: 0.8, mass: Infinity, layers: 16, mask: ~0 },
  { radius: 0.3, mass: Infinity, layers: 8, mask: 1, sensor: true },
  { radius: 3, mass: 1, layers: 4, mask: 2, sensor: true },
];
const poses = new Float32Array(3 * (1 + enemies + bullets));
const velocities = new Float32Array(2 * (1 + enemies));
const { create } = await import(`./with_${name === "single" ? "shove" : name}.mjs`);
const physics = await create({ species, poses, velocities, single: name === "single" });

let [seed, tally] = [12345, 0];
function random() {
  seed = (seed * 16807) % 2147483647;
  return seed / 1073741824 - 1;
}

const [point, way, still] = [0.5, 0.5, 0].map((x) => ({ x, y: x }));
function nearHero(range) {
  point.x = poses[0] + range * random();
  point.y = poses[1] + range * random();
  return point;
}

function heading(length) {
  const x = random();
  const y = random();
  const scale = length / Math.sqrt(x * x + y * y);
  way.x = Math.fround(x * scale);
  way.y = Math.fround(y * scale);
  return way;
}

function fire(i) {
  point.x = poses[0];
  point.y = poses[1];
  physics.spawn(1 + enemies + i, bullet, point, heading(30));
}

physics.spawn(0, hero, still, still);
for (let i = 0; i < enemies; ++i) {
  physics.spawn(
    1 + i,
    enemy,
    { x: ((i % 71) - 35.5) * 1.2, y: (Math.floor(i / 71) - 35.5) * 1.2 },
    still,
  );
}
for (let i = 0; i < bullets; ++i) fire(i);
for (let i = 0; i < 1200; ++i)
  physics.spawn(5501 + i, i < 200 ? pillar : pickup, nearHero(60), still);
physics.spawn(6701, aura, still, still);
physics.read();

const walks = [4, 0, 0, 4, -4, 0, 0, -4];
function play(frame) {
  for (let i = 10 * frame; i < 10 * frame + 10; ++i) {
    heading(37 + 8 * random());
    point.x = poses[0] + way.x;
    point.y = poses[1] + way.y;
    physics.spawn(1 + ((i * 37) % enemies), enemy, point, still);
    fire(i % bullets);
  }
  const walk = Math.floor(frame / 90) % 4;
  velocities[0] = walks[2 * walk];
  velocities[1] = walks[2 * walk + 1];
  for (let i = 1; i <= enemies; ++i) {
    const x = poses[0] - poses[3 * i];
    const y = poses[1] - poses[3 * i + 1];
    const scale = 3 / Math.sqrt(x * x + y * y + 0.01);
    velocities[2 * i] = x * scale;
    velocities[2 * i + 1] = y * scale;
  }
  physics.steer();
  tally += physics.step();
  physics.read();
  tally += physics.enemiesAtHero();
  for (let i = 0; i < 4; ++i) tally += physics.enemiesWithin(nearHero(8), 3);
  for (let i = 0; i < 16; ++i) tally += Number(physics.hasNearest(nearHero(20), 10));
}

const untimed = Math.floor(frames / 6);
for (let frame = 0; frame < untimed; ++frame) play(frame);
const profiler = new GCProfiler();
profiler.start();
const [before, start] = [getHeapStatistics().used_heap_size, performance.now()];
for (let frame = untimed; frame < frames; ++frame) play(frame);
const spent = performance.now() - start;
let garbage = getHeapStatistics().used_heap_size - before;
for (const { beforeGC, afterGC } of profiler.stop().statistics) {
  garbage += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
}
const timed = frames - untimed;
console.log(
  `${(spent / timed).toFixed(4)} ${(garbage / timed).toFixed(0)} ${tally} ${physics.hash?.() ?? 0}`,
);
process.exit();
