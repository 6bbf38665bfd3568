// Shove for the web and Node. api.ts has the plain calls; these are the rest. See docs/web.md.
import * as api from "./api.js";
import * as v from "./values.js";
import type { BodyId, Vec2, Vec2Input } from "./values.js";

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
export { ShoveError, version, type BodyId, type Vec2, type Vec2Input } from "./values.js";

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

export class World extends api.WorldBase {
  /** Changes just the fields that are given. Null clears a hinge, an axis and the like. */
  setBody(id: BodyId, changes: api.BodyDefInput): void {
    v.scoped(() => {
      const body = v.allocate(api.shove_body_def.size);
      const inputs = [this.address, v.shove_body_id.pass(id, "id"), body];
      v.call("shove_world_body", inputs);
      api.shove_body_def.change(body, changes, "changes");
      v.call("shove_world_set_body", inputs);
    });
  }

  /** Changes just the settings that are given. */
  setSettings(changes: api.SettingsInput): void {
    v.scoped(() => {
      const settings = v.allocate(api.shove_settings.size);
      v.call("shove_world_settings", [this.address, settings]);
      api.shove_settings.change(settings, changes, "changes");
      v.call("shove_world_set_settings", [this.address, settings]);
    });
  }

  /** x and y for each id. If one is refused, none is set. */
  setVelocities(ids: readonly BodyId[], velocities: ArrayLike<number>): void {
    if (velocities.length !== 2 * ids.length) {
      throw new TypeError(`each id needs two numbers, but there are ${String(velocities.length)}`);
    }
    v.scoped(() => {
      const floats = v.bytesOf(new Uint8Array(new Float32Array(velocities).buffer));
      v.call("shove_world_set_velocities", [
        this.address,
        v.arrayOf(v.shove_body_id, ids, "ids"),
        ids.length,
        floats,
      ]);
    });
  }

  /** x, y and the angle for each id. An `alpha` of 0 is before the last step, and 1 is now. */
  readPoses(ids: readonly BodyId[], alpha = 1): Float32Array {
    return v.scoped(() => {
      const poses = v.allocate(ids.length * api.shove_pose.size);
      const inputs = [
        this.address,
        v.arrayOf(v.shove_body_id, ids, "ids"),
        ids.length,
        v.float.pass(alpha, "alpha"),
      ];
      v.call("shove_world_read_poses", [...inputs, poses]);
      return new Float32Array(v.engine.HEAPU8.buffer, poses, 3 * ids.length).slice();
    });
  }

  /** Fills that snapshot, or a new one. */
  save(snapshot = new Snapshot()): Snapshot {
    v.call("shove_world_save", [this.address, v.addressOf(snapshot, Snapshot, "snapshot")]);
    return snapshot;
  }
}

export class Snapshot extends api.SnapshotBase {
  /** As any platform and any later release reads it. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return v.scoped(() => {
      const [bytes, count] = [v.result(v.uint32_t), v.result(v.uint32_t)];
      v.call("shove_snapshot_to_bytes", [this.address], [bytes, count]);
      return v.engine.HEAPU8.slice(bytes.read(), bytes.read() + count.read());
    });
  }

  fromBytes(bytes: Uint8Array): this {
    v.scoped(() => {
      v.call("shove_snapshot_from_bytes", [this.address, v.bytesOf(bytes), bytes.length]);
    });
    return this;
  }
}

export class Clock extends api.ClockBase {
  constructor(stepsPerSecond = 60, maxCatchUp = 5) {
    super(stepsPerSecond, maxCatchUp);
  }
}

/** By path, with forward slashes. */
export type Files = Readonly<Record<string, string | Uint8Array>>;

/** Makes a folder in memory of those files the engine's present one, until `closeFiles`. */
function openFiles(files: Files): void {
  const { FS } = v.engine;
  FS.mkdirTree("/files");
  FS.mount(FS.filesystems.MEMFS, {}, "/files");
  FS.chdir("/files");
  for (const [path, data] of Object.entries(files)) {
    FS.mkdirTree(`/files/${path.slice(0, path.lastIndexOf("/") + 1)}`);
    FS.writeFile(path, data);
  }
}

function closeFiles(): void {
  v.engine.FS.chdir("/");
  v.engine.FS.unmount("/files");
}

export class Recorder extends api.RecorderBase {
  /** What is kept, as a `.shove` file for the editor. */
  toBytes(): Uint8Array<ArrayBuffer> {
    try {
      openFiles({});
      v.scoped(() => {
        v.call("shove_recorder_save", [this.address, v.shove_text.pass("recording.shove", "path")]);
      });
      return v.engine.FS.readFile("recording.shove");
    } finally {
      closeFiles();
    }
  }
}

export class GameMap extends api.MapBase {
  /** Reads a Tiled map, an LDtk project or a scene. `files` holds it, and its tilesets and levels. */
  constructor(path: string, files: Files, options?: api.MapOptionsInput) {
    try {
      openFiles(files);
      super(path, options);
    } finally {
      closeFiles();
    }
  }
}

export type PropertyValue =
  | null
  | boolean
  | number
  | string
  | Vec2
  | { id: string; object: number | null }
  | PropertyValue[]
  | { [name: string]: PropertyValue };

function plain(property: api.Property): PropertyValue {
  switch (property.type) {
    case "none":
      return null;
    case "boolean":
      return property.number !== 0;
    case "text":
    case "file":
      return property.text;
    case "point":
      return property.point;
    case "object":
      return { id: property.text, object: property.object };
    case "list":
      return property.items.map(plain);
    case "record":
      return properties({ properties: property.items });
    case "integer":
    case "number":
    case "color":
      return property.number;
  }
}

/** Those of a map's object, tile or level, by name. */
export function properties(owner: {
  properties: readonly api.Property[];
}): Record<string, PropertyValue> {
  return Object.fromEntries(owner.properties.map((property) => [property.name, plain(property)]));
}
