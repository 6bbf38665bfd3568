import { World, box, disk, type BodyId, type Vec2 } from "shove-physics/engine";
import { Recorder } from "shove-physics/recorder";

const matLayer = 2;

/** A hero shoves three crates onto a mat, among a thousand chasers. */
export class Game {
  readonly world = new World({ bounds: { min: [-20, -15], max: [20, 15] } });
  readonly recorder = new Recorder(this.world);
  readonly hero = this.world.add({ shape: disk(0.6), mass: 400, cornerSlip: 0.3 });
  readonly crates = [-3, 0, 3].map((y) =>
    this.world.add({ shape: box(1.5, 1.5), position: [3, y], mass: 60, turns: true }),
  );
  readonly #swarm: BodyId[] = Array.from({ length: 1000 }, (_, i) =>
    this.world.add({
      shape: disk(0.15 + (i % 3) * 0.04),
      position: [-19.5 + (i % 20) * 0.55, -14 + Math.floor(i / 20) * 0.55],
      softness: 0.3,
      reports: 0,
    }),
  );
  readonly #poses = new Float32Array(3 * this.#swarm.length);
  readonly #velocities = new Float32Array(2 * this.#swarm.length);

  constructor() {
    this.recorder.name(this.hero, "hero");
    this.world.add({ shape: box(8, 8), position: [16, 0], sensor: true, layers: matLayer });
    for (const y of [-8, 0, 8])
      this.world.add({ shape: box(1, 4), position: [-7, y], mass: Infinity });
  }

  /** The hero walks that way, at full speed if it is a unit or more long. */
  step(way: Vec2): void {
    const speed = 7 / Math.max(Math.hypot(way.x, way.y), 1);
    this.world.setVelocity(this.hero, [way.x * speed, way.y * speed]);
    const hero = this.world.position(this.hero);
    const poses = this.world.readPoses(this.#swarm, 1, this.#poses);
    for (let i = 0; i < this.#swarm.length; ++i) {
      const x = hero.x - (poses[3 * i] ?? 0);
      const y = hero.y - (poses[3 * i + 1] ?? 0);
      const scale = 2.5 / Math.max(Math.sqrt(x * x + y * y), 0.5);
      this.#velocities[2 * i] = x * scale;
      this.#velocities[2 * i + 1] = y * scale;
    }
    this.world.setVelocities(this.#swarm, this.#velocities);
    this.world.step();
  }

  /** Whether the crate's centre is on the mat. */
  isHome(crate: BodyId): boolean {
    return (
      this.world.bodiesAt(this.world.position(crate), { mask: matLayer, sensors: true }).length > 0
    );
  }

  destroy(): void {
    this.recorder.destroy();
    this.world.destroy();
  }
}
