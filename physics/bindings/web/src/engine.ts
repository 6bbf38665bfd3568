// The engine alone. api.ts has the plain calls; these are the rest.
import * as api from "./api.js";
import { core, f32 } from "./memory.js";
import * as v from "./values.js";
import type { BodyId, Vec2Input } from "./values.js";

export type * from "./api.js";
export {
  ALL_LAYERS,
  BOUNDS_ID,
  INDEX_LIMIT,
  rotated,
  shapeBoundingBox,
  shapeContains,
  shapeMinkowskiDifference,
  shapeOutline,
  shapeSeparation,
} from "./api.js";
export { ShoveError, type BodyId, type Vec2, type Vec2Input } from "./values.js";

export const disk = (radius: number): api.ShapeInput => ({ type: "disk", radius });
export const box = (width: number, height: number): api.ShapeInput => ({
  type: "box",
  size: [width, height],
});
/** `length` is between the centres of the caps, along x. */
export const capsule = (length: number, radius: number): api.ShapeInput => ({
  type: "capsule",
  length,
  radius,
});
/** The points may be concave. */
export const polygon = (points: readonly Vec2Input[]): api.ShapeInput => ({
  type: "outline",
  points,
});

export const version = v.textAt(core.shove_version());

export class World extends api.WorldBase {
  constructor(settings?: api.SettingsInput | null) {
    super(core, settings);
  }

  /** Changes just the fields that are given. Null clears a hinge, an axis and the like. */
  setBody(id: BodyId, changes: api.BodyDefInput): void {
    const mark = v.top;
    try {
      const body = v.reserve(api.sizeOfBodyDef);
      v.check(core, core.shove_world_body(this.address, v.lowHalf(id, "id"), v.highHalf(id), body));
      api.writeBodyDef(body, changes, "changes");
      v.check(core, core.shove_world_set_body(this.address, id | 0, v.highHalf(id), body));
    } finally {
      v.release(mark);
    }
  }

  /** Changes just the settings that are given. */
  setSettings(changes: api.SettingsInput): void {
    const mark = v.top;
    try {
      const settings = v.reserve(api.sizeOfSettings);
      v.check(core, core.shove_world_settings(this.address, settings));
      api.writeSettings(settings, changes, "changes");
      v.check(core, core.shove_world_set_settings(this.address, settings));
    } finally {
      v.release(mark);
    }
  }

  /** x and y for each id. If one is refused, none is set. */
  setVelocities(ids: ArrayLike<BodyId>, velocities: ArrayLike<number>): void {
    if (velocities.length !== 2 * ids.length) {
      throw new TypeError(`each id needs two numbers, but there are ${String(velocities.length)}`);
    }
    const mark = v.top;
    try {
      const values = v.reserve(8 * ids.length);
      f32.set(velocities, values >> 2);
      v.check(
        core,
        core.shove_world_set_velocities(this.address, v.passIds(ids), ids.length, values),
      );
    } finally {
      v.release(mark);
    }
  }

  /** x, y and the angle for each id. An `alpha` of 0 is before the last step, and 1 is now. */
  readPoses(
    ids: ArrayLike<BodyId>,
    alpha = 1,
    into: Float32Array = new Float32Array(3 * ids.length),
  ): Float32Array {
    if (typeof alpha !== "number") v.noNumber(alpha, "alpha");
    if (into.length < 3 * ids.length) {
      throw new TypeError(
        `each id needs room for three numbers, but there are ${String(into.length)}`,
      );
    }
    const mark = v.top;
    try {
      const poses = v.reserve(api.sizeOfPose * ids.length);
      v.check(
        core,
        core.shove_world_read_poses(this.address, v.passIds(ids), ids.length, alpha, poses),
      );
      into.set(f32.subarray(poses >> 2, (poses >> 2) + 3 * ids.length));
      return into;
    } finally {
      v.release(mark);
    }
  }

  /** Fills that snapshot, or a new one. */
  save(snapshot = new Snapshot()): Snapshot {
    v.check(core, core.shove_world_save(this.address, v.addressOf(snapshot, Snapshot, "snapshot")));
    return snapshot;
  }
}

export class Snapshot extends api.SnapshotBase {
  constructor() {
    super(core);
  }

  /** As any platform and any later release reads it. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return v.bytesOf(core, (bytes, count) =>
      core.shove_snapshot_to_bytes(this.address, bytes, count),
    );
  }

  fromBytes(bytes: Uint8Array): this {
    const mark = v.top;
    try {
      v.check(core, core.shove_snapshot_from_bytes(this.address, v.passBytes(bytes), bytes.length));
      return this;
    } finally {
      v.release(mark);
    }
  }
}

export class Clock extends api.ClockBase {
  constructor(stepsPerSecond = 60, maxCatchUp = 5) {
    super(core, stepsPerSecond, maxCatchUp);
  }
}
