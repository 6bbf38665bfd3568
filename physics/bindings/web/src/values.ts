// Between JavaScript's values and the engine's memory. The codecs have the names of their C types.
import start from "./engine.js";

export const engine = await start();

export interface Vec2 {
  x: number;
  y: number;
}
export type Vec2Input = Readonly<Vec2> | readonly [number, number];
/** Names one body of one world. 0 is none. */
export type BodyId = number;

/** A call that the engine refused. Nothing was changed. */
export class ShoveError extends Error {
  override name = "ShoveError";
}

type Argument = number | bigint;

export interface Codec<In, Out = In> {
  readonly size: number;
  read(at: number): Out;
  write(at: number, value: In, name: string): void;
  /** As an argument of a call. */
  pass(value: In, name: string): Argument;
}

let memoryView = new DataView(engine.HEAPU8.buffer);
/** The buffer is replaced when the memory grows, so keep no view across a call. */
function memory(): DataView {
  if (memoryView.buffer !== engine.HEAPU8.buffer) memoryView = new DataView(engine.HEAPU8.buffer);
  return memoryView;
}

const allocated: number[] = [];

/** Zeros, until the scope ends. */
export function allocate(size: number): number {
  const at = engine._malloc(size + 1);
  if (at === 0) throw new RangeError("out of memory");
  allocated.push(at);
  engine.HEAPU8.fill(0, at, at + size + 1);
  return at;
}

export function scoped<T>(work: () => T): T {
  const before = allocated.length;
  try {
    return work();
  } finally {
    for (const at of allocated.splice(before)) engine._free(at);
  }
}

function refuse(name: string, wanted: string, value: unknown): never {
  const found = typeof value === "string" ? JSON.stringify(value) : String(value);
  throw new TypeError(`${name}: expected ${wanted}, found ${found}`);
}

function real(value: unknown, name: string): number {
  return typeof value === "number" ? value : refuse(name, "a number", value);
}

function whole(low: number, high: number): (value: unknown, name: string) => number {
  return (value, name) =>
    typeof value === "number" && Number.isInteger(value) && value >= low && value <= high
      ? value
      : refuse(name, `a whole number from ${String(low)} to ${String(high)}`, value);
}

function scalar<T, Raw extends Argument>(
  size: number,
  pass: (value: T, name: string) => Raw,
  read: (at: number) => T,
  store: (at: number, raw: Raw) => void,
): Codec<T> {
  return {
    size,
    pass,
    read,
    write: (at, value, name) => {
      store(at, pass(value, name));
    },
  };
}

function word<T>(pass: (value: T, name: string) => number, decode: (raw: number) => T): Codec<T> {
  return scalar(
    4,
    pass,
    (at) => decode(memory().getInt32(at, true)),
    (at, raw) => {
      memory().setInt32(at, raw, true);
    },
  );
}

function long<T>(pass: (value: T, name: string) => bigint, decode: (raw: bigint) => T): Codec<T> {
  return scalar(
    8,
    pass,
    (at) => decode(memory().getBigUint64(at, true)),
    (at, raw) => {
      memory().setBigUint64(at, raw, true);
    },
  );
}

export function bytesOf(bytes: Uint8Array): number {
  const at = allocate(bytes.length);
  engine.HEAPU8.set(bytes, at);
  return at;
}

const safe = whole(0, Number.MAX_SAFE_INTEGER);
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const textAt = (at: number): string =>
  decoder.decode(engine.HEAPU8.subarray(at, engine.HEAPU8.indexOf(0, at)));

export const bool: Codec<boolean> = scalar<boolean, number>(
  1,
  (value: unknown, name) =>
    typeof value === "boolean" ? Number(value) : refuse(name, "true or false", value),
  (at) => memory().getUint8(at) !== 0,
  (at, raw) => {
    memory().setUint8(at, raw);
  },
);
export const float: Codec<number> = scalar(
  4,
  real,
  (at) => memory().getFloat32(at, true),
  (at, raw) => {
    memory().setFloat32(at, raw, true);
  },
);
export const double: Codec<number> = scalar(
  8,
  real,
  (at) => memory().getFloat64(at, true),
  (at, raw) => {
    memory().setFloat64(at, raw, true);
  },
);
export const int32_t: Codec<number> = word(whole(-(2 ** 31), 2 ** 31 - 1), (raw) => raw);
// The bitwise operators give masks with the top bit set as negative numbers.
export const uint32_t: Codec<number> = word(whole(-(2 ** 31), 2 ** 32 - 1), (raw) => raw >>> 0);
export const uint64_t: Codec<number> = long<number>(
  (value, name) => BigInt(safe(value, name)),
  Number,
);
export const shove_body_id = uint64_t;
export const shove_hash: Codec<string> = long(
  (value) => BigInt(`0x${value}`),
  (raw) => raw.toString(16).padStart(16, "0"),
);
export const shove_index: Codec<number | null> = word(whole(0, 2 ** 31 - 1), (raw) =>
  raw < 0 ? null : raw,
);
export const shove_text: Codec<string> = word<string>(
  (value: unknown, name) =>
    typeof value === "string" && !value.includes("\0")
      ? bytesOf(encoder.encode(value))
      : refuse(name, "a string with no NUL", value),
  textAt,
);

export function words<T extends string>(all: readonly T[]): Codec<T> {
  return word<T>(
    (value, name) =>
      all.includes(value) ? all.indexOf(value) : refuse(name, `one of ${all.join(", ")}`, value),
    (raw) => all[raw] ?? refuse("the engine", "a known value", raw),
  );
}

/** A struct is passed by its address. */
function inMemory<In, Out>(
  size: number,
  read: Codec<In, Out>["read"],
  write: Codec<In, Out>["write"],
): Codec<In, Out> {
  const pass = (value: In, name: string): number => {
    const at = allocate(size);
    write(at, value, name);
    return at;
  };
  return { size, read, write, pass };
}

function fieldsOf(value: unknown, name: string): Record<string, unknown> {
  return typeof value === "object" && value !== null
    ? (value as Record<string, unknown>)
    : refuse(name, "an object", value);
}

export const shove_vec2: Codec<Vec2Input, Vec2> = inMemory(
  8,
  (at) => ({ x: float.read(at), y: float.read(at + 4) }),
  (at, value, name) => {
    const given = fieldsOf(value, name);
    float.write(at, real(given.x ?? given[0], name), name);
    float.write(at + 4, real(given.y ?? given[1], name), name);
  },
);

export function arrayOf<In>(codec: Codec<In, unknown>, items: readonly In[], name: string): number {
  const at = allocate(items.length * codec.size);
  items.forEach((item, i) => {
    codec.write(at + i * codec.size, item, name);
  });
  return at;
}

function listAt<Out>(codec: Codec<never, Out>, at: number, count: number): Out[] {
  return Array.from({ length: count }, (_, i) => codec.read(at + i * codec.size));
}

interface Field {
  offset: number;
  codec: Codec<unknown> & Partial<Pick<Struct<unknown, unknown>, "change">>;
  /** The offset of what says whether it is set, or of its length. */
  flag?: number;
  count?: number;
}

function readField(at: number, { offset, codec, flag, count }: Field): unknown {
  if (count !== undefined)
    return listAt(codec, uint32_t.read(at + offset), uint32_t.read(at + count));
  return flag === undefined || bool.read(at + flag) ? codec.read(at + offset) : null;
}

function writeField(
  at: number,
  { offset, codec, flag, count }: Field,
  value: unknown,
  name: string,
): void {
  if (flag !== undefined) bool.write(at + flag, value !== null, name);
  if (count !== undefined) {
    const items: unknown[] = Array.isArray(value) ? value : refuse(name, "an array", value);
    uint32_t.write(at + offset, arrayOf(codec, items, name), name);
    uint32_t.write(at + count, items.length, name);
  } else if (flag === undefined || value !== null) {
    if (codec.change) codec.change(at + offset, value, name);
    else codec.write(at + offset, value, name);
  }
}

export interface Struct<In, Out> extends Codec<In, Out> {
  /** Sets just the fields that are given. */
  change(at: number, value: In, name: string): void;
}

/** The fields are asked for late, since a shape holds shapes. */
export function struct<In, Out>(
  size: number,
  byDefault: `shove_${string}` | null,
  describe: () => Record<string, Field>,
): Struct<In, Out> {
  let known: Map<string, Field> | undefined;
  const fields = (): Map<string, Field> => (known ??= new Map(Object.entries(describe())));
  const change = (at: number, value: In, name: string): void => {
    for (const [key, item] of Object.entries(fieldsOf(value, name))) {
      const field = fields().get(key);
      if (!field) throw new TypeError(`${name}: unknown field ${JSON.stringify(key)}`);
      if (item !== undefined) writeField(at, field, item, `${name}.${key}`);
    }
  };
  const read = (at: number): Out => {
    const value: Record<string, unknown> = {};
    for (const [key, field] of fields()) value[key] = readField(at, field);
    return value as Out;
  };
  const write = (at: number, value: In, name: string): void => {
    engine.HEAPU8.fill(0, at, at + size);
    if (byDefault) exported(byDefault)(at);
    change(at, value, name);
  };
  return { ...inMemory(size, read, write), change };
}

/** Where a call leaves one of its results. */
interface Output<T> {
  addresses(): number[];
  /** If it is false, there is more room now. */
  fits?(): boolean;
  read(): T;
}

export function result<T>(codec: Codec<never, T>): Output<T> {
  const at = allocate(codec.size);
  return { addresses: () => [at], read: () => codec.read(at) };
}

export function maybe<T>(codec: Codec<never, T>): Output<T | null> {
  const [found, at] = [allocate(1), allocate(codec.size)];
  return { addresses: () => [found, at], read: () => (bool.read(found) ? codec.read(at) : null) };
}

export function view<T>(codec: Codec<never, T>): Output<T[]> {
  const at = allocate(8);
  return {
    addresses: () => [at, at + 4],
    read: () => listAt(codec, uint32_t.read(at), uint32_t.read(at + 4)),
  };
}

export function buffer<T>(codec: Codec<never, T>): Output<T[]> {
  const count = allocate(4);
  let capacity = 64;
  let items = allocate(capacity * codec.size);
  const fits = (): boolean => {
    if (uint32_t.read(count) <= capacity) return true;
    capacity = uint32_t.read(count);
    items = allocate(capacity * codec.size);
    return false;
  };
  return {
    addresses: () => [items, capacity, count],
    fits,
    read: () => listAt(codec, items, uint32_t.read(count)),
  };
}

function exported(name: `shove_${string}`): (...values: Argument[]) => number {
  return engine[`_${name}`] ?? refuse("the engine", "a function", name);
}

export function call(
  name: `shove_${string}`,
  inputs: Argument[],
  outputs: Output<unknown>[] = [],
): void {
  do {
    const status = exported(name)(...inputs, ...outputs.flatMap((output) => output.addresses()));
    if (status !== 0)
      throw new (status === 1 ? ShoveError : Error)(textAt(exported("shove_last_error")()));
  } while (outputs.some((output) => output.fits?.() === false));
}

export const version = textAt(exported("shove_version")());

const forgotten = new FinalizationRegistry<() => void>((destroy) => {
  destroy();
});

/** Something in the engine's memory. */
export class Handle {
  #address: number;
  readonly #destroy: () => void;

  constructor(kind: `shove_${string}`, inputs: () => Argument[]) {
    const address = scoped(() => {
      const made = result(uint32_t);
      call(`${kind}_create`, inputs(), [made]);
      return made.read();
    });
    this.#address = address;
    this.#destroy = destroyer(kind, address);
    forgotten.register(this, this.#destroy, this);
  }

  /** @internal */
  get address(): number {
    if (this.#address === 0) throw new ShoveError("it has been destroyed");
    return this.#address;
  }

  /** Frees it now. The collector does not see the engine's memory, and may take long to. */
  destroy(): void {
    if (forgotten.unregister(this)) this.#destroy();
    this.#address = 0;
  }
}

/** Apart, so that it cannot hold on to the handle. */
function destroyer(kind: `shove_${string}`, address: number): () => void {
  return () => {
    call(`${kind}_destroy`, [address]);
  };
}

export function addressOf(
  value: unknown,
  kind: abstract new (...values: never[]) => Handle,
  name: string,
): number {
  return value instanceof kind
    ? value.address
    : refuse(name, `a ${kind.name.replace("Base", "")}`, value);
}
