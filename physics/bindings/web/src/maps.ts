import * as api from "./api.js";
import { packed } from "./binaries/maps.js";
import { addModule, u32 } from "./memory.js";
import * as v from "./values.js";
import type { Vec2 } from "./values.js";

/** By path or URL. */
export type Files = Readonly<Record<string, string | Uint8Array | ArrayBuffer>>;

/** One spelling for each path, with no root, `.` or `..` that can be done without. */
function plainPath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** A key is a file's own path or, failing that, its path from the map. */
function byPlainPath(map: string, files: Files): Map<string, Uint8Array> {
  const all = Object.entries(files).map(([key, data]: [string, unknown]) => {
    if (typeof data === "string") return [key, new TextEncoder().encode(data)] as const;
    if (data instanceof ArrayBuffer) return [key, new Uint8Array(data)] as const;
    if (data instanceof Uint8Array) return [key, data] as const;
    throw new TypeError(`files[${JSON.stringify(key)}]: expected a string or bytes`);
  });
  return new Map([
    ...all.map(([key, bytes]) => [plainPath(`${map}/../${key}`), bytes] as const),
    ...all.map(([key, bytes]) => [plainPath(key), bytes] as const),
  ]);
}

/** Those of the map that is being read. */
let open = new Map<string, Uint8Array>();

function readFile(path: number, bytesAt: number, countAt: number): boolean {
  const bytes = open.get(plainPath(v.textAt(path)));
  if (!bytes) return false;
  const at = v.passBytes(bytes);
  u32[bytesAt >> 2] = at;
  u32[countAt >> 2] = bytes.length;
  return true;
}

type MapLibrary = api.Library & { file_reader(): number };
let library: MapLibrary | undefined;

export class GameMap extends api.MapBase {
  /** Reads a Tiled map, an LDtk project or a scene. `files` holds it, and its tilesets and levels. */
  constructor(path: string, files: Files, options?: api.MapOptionsInput | null) {
    library ??= addModule(packed, { read_file: readFile }) as MapLibrary;
    super(library);
    const mark = v.top;
    try {
      const [name, given, made] = [
        v.passText(path, "path"),
        v.allocate(api.sizeOfMapOptions),
        v.allocate(4),
      ];
      api.writeMapOptions(given, options ?? {}, "options");
      open = byPlainPath(path, files);
      v.check(library, library.shove_map_create_from(name, given, library.file_reader(), 0, made));
      this.adopt("shove_map", made);
    } finally {
      open.clear();
      v.release(mark);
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
