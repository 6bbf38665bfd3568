// Between JavaScript's values and the engine's memory. What a frame calls here makes no garbage.
import type { Library } from "./api.js";
import { core, f32, f64, u32, u8 } from "./memory.js";

export interface Vec2 {
  x: number;
  y: number;
}
export type Vec2Input = Readonly<Vec2> | readonly [number, number];
/** Names one body of one world. 0 is none. */
export type BodyId = number;
/** Of a parameter or a field, or an item's index. */
export type Name = string | number;

/** A call that the engine refused. Nothing was changed. */
export class ShoveError extends Error {
  override name = "ShoveError";
}

export function check(library: Library, status: number): void {
  if (status !== 0)
    throw new (status === 1 ? ShoveError : Error)(textAt(library.shove_last_error()));
}

function malloc(size: number): number {
  const at = size < 2 ** 31 ? core.malloc(size) : 0;
  if (at === 0) throw new RangeError("out of memory");
  return at;
}

// Arguments and results lie on a stack. What does not fit is on the heap, and is listed beside it.
const stackSize = 1 << 18;
const stack = malloc(stackSize);
const spilled: { mark: number; at: number }[] = [];
export let top = 0;

/** Until `release` is given an earlier `top`. */
export function reserve(size: number): number {
  const mark = top;
  if (top + size < stackSize) {
    top += (size + 7) & ~7;
    return stack + mark;
  }
  const at = malloc(size + 4);
  spilled.push({ mark, at });
  top += 8;
  return at;
}

/** Likewise, as zeros. */
export function allocate(size: number): number {
  const at = reserve(size);
  for (let i = at >> 2, end = (at + size + 3) >> 2; i < end; ++i) u32[i] = 0;
  return at;
}

export function release(mark: number): void {
  top = mark;
  if (mark === 0) depth = 0;
  while (spilled.length > 0 && (spilled.at(-1)?.mark ?? 0) >= mark)
    core.free(spilled.pop()?.at ?? 0);
}

/** Where queries leave their answers. */
let bufferSize = 4096;
export let buffer = malloc(bufferSize);
export const capacity = (itemSize: number): number => (bufferSize / itemSize) | 0;

/** If it is false, the buffer has grown. */
export function fits(size: number): boolean {
  if (size <= bufferSize) return true;
  const larger = malloc(2 * size);
  core.free(buffer);
  [buffer, bufferSize] = [larger, 2 * size];
  return false;
}

// The names of the objects that are being written, for an error.
const path: Name[] = [];
let depth = 0;

function complain(names: Name[], fault: string): never {
  const place = [...path.slice(0, depth), ...names]
    .map((name) => (typeof name === "number" ? `[${String(name)}]` : `.${name}`))
    .join("");
  depth = 0;
  throw new TypeError(`${place.slice(1)}: ${fault}`);
}

function refuse(name: Name, wanted: string, value: unknown): never {
  const found = typeof value === "string" ? JSON.stringify(value) : String(value);
  return complain([name], `expected ${wanted}, found ${found}`);
}

export const noNumber = (value: unknown, name: Name): never => refuse(name, "a number", value);
export const noField = (key: string): never => complain([], `unknown field ${JSON.stringify(key)}`);

export function enter(value: unknown, name: Name): void {
  if (typeof value !== "object" || value === null) refuse(name, "an object", value);
  path[depth++] = name;
}

export function leave(): void {
  --depth;
}

function whole(value: unknown, name: Name, low: number, high: number): number {
  return typeof value === "number" && Number.isInteger(value) && value >= low && value <= high
    ? value
    : refuse(name, `a whole number from ${String(low)} to ${String(high)}`, value);
}

// The bitwise operators give masks with the top bit set as negative numbers.
export const passUint32 = (value: unknown, name: Name): number =>
  whole(value, name, -(2 ** 31), 2 ** 32 - 1) | 0;
export const passInt32 = (value: unknown, name: Name): number =>
  whole(value, name, -(2 ** 31), 2 ** 31 - 1);
export const passIndex = (value: unknown, name: Name): number => whole(value, name, 0, 2 ** 31 - 1);
export const passBool = (value: unknown, name: Name): number =>
  typeof value === "boolean" ? Number(value) : refuse(name, "true or false", value);
// A number of 64 bits is passed as two, since a BigInt would be garbage.
export const lowHalf = (value: unknown, name: Name): number =>
  whole(value, name, 0, Number.MAX_SAFE_INTEGER) | 0;
export const highHalf = (value: number): number => (value / 2 ** 32) | 0;

/** With a zero after them. */
export function passBytes(bytes: Uint8Array): number {
  const at = reserve(bytes.length + 1);
  u8.set(bytes, at);
  u8[at + bytes.length] = 0;
  return at;
}

export const passText = (value: unknown, name: Name): number =>
  typeof value === "string" && !value.includes("\0")
    ? passBytes(new TextEncoder().encode(value))
    : refuse(name, "a string with no NUL", value);

const decoder = new TextDecoder();
export const textAt = (at: number): string => decoder.decode(u8.subarray(at, u8.indexOf(0, at)));

export const readBool = (at: number): boolean => u8[at] !== 0;
export const readUint32 = (at: number): number => u32[at >> 2] ?? 0;
export const readInt32 = (at: number): number => readUint32(at) | 0;
export const readDouble = (at: number): number => f64[at >> 3] ?? 0;
export const readUint64 = (at: number): number => readUint32(at) + readUint32(at + 4) * 2 ** 32;
export const readBodyId = readUint64;
export const readIndex = (at: number): number | null => (readInt32(at) < 0 ? null : readInt32(at));
export const readText = (at: number): string => textAt(readUint32(at));
export const readHash = (at: number): string =>
  [at + 4, at].map((half) => readUint32(half).toString(16).padStart(8, "0")).join("");

export function readVec2(at: number, into?: Vec2 | null): Vec2 {
  const x = f32[at >> 2] ?? 0;
  const y = f32[(at >> 2) + 1] ?? 0;
  if (!into) return { x, y };
  into.x = x;
  into.y = y;
  return into;
}

/** Those of a call that gives an address and a count. */
export function bytesOf(
  library: Library,
  call: (bytes: number, count: number) => number,
): Uint8Array<ArrayBuffer> {
  check(library, call(buffer, buffer + 4));
  return u8.slice(readUint32(buffer), readUint32(buffer) + readUint32(buffer + 4));
}

const spares = new WeakMap<object, unknown[]>();

/** The objects that a list has held beyond its present length, for when it grows again. */
export function spareOf<T>(list: T[] | null | undefined, count: number): T[] | undefined {
  if (!list) return undefined;
  let spare = spares.get(list) as T[] | undefined;
  if (list.length <= count) return spare;
  if (!spare) spares.set(list, (spare = list.slice()));
  for (let i = Math.min(count, spare.length); i < list.length; ++i) spare[i] = list[i] as T;
  return spare;
}

export function writeBool(at: number, value: unknown, name: Name): void {
  u8[at] = passBool(value, name);
}

export function writeInt32(at: number, value: unknown, name: Name): void {
  u32[at >> 2] = passInt32(value, name);
}

export function writeUint32(at: number, value: unknown, name: Name): void {
  u32[at >> 2] = passUint32(value, name);
}

export function writeUint64(at: number, value: number, name: Name): void {
  u32[at >> 2] = lowHalf(value, name);
  u32[(at >> 2) + 1] = highHalf(value);
}
export const writeBodyId = writeUint64;

export function writeDouble(at: number, value: unknown, name: Name): void {
  f64[at >> 3] = typeof value === "number" ? value : noNumber(value, name);
}

export function writeText(at: number, value: unknown, name: Name): void {
  const text = passText(value, name);
  u32[at >> 2] = text;
}

export function writeWord(at: number, value: string, name: Name, all: readonly string[]): void {
  u32[at >> 2] = all.includes(value)
    ? all.indexOf(value)
    : refuse(name, `one of ${all.join(", ")}`, value);
}

export function writeVec2(at: number, value: unknown, name: Name): void {
  if (typeof value !== "object" || value === null) refuse(name, "an object", value);
  const given = value as Partial<Record<"x" | "y" | 0 | 1, unknown>>;
  // The two ways stay apart, or their numbers would be boxed where they meet.
  if (Array.isArray(value) || given.x === undefined) {
    const x = given[0];
    const y = given[1];
    if (typeof x !== "number" || typeof y !== "number")
      noNumber(typeof x === "number" ? y : x, name);
    f32[at >> 2] = x as number;
    f32[(at >> 2) + 1] = y as number;
  } else {
    const { x, y } = given;
    if (typeof x !== "number" || typeof y !== "number")
      noNumber(typeof x === "number" ? y : x, name);
    f32[at >> 2] = x as number;
    f32[(at >> 2) + 1] = y as number;
  }
}

type Writer<T> = (at: number, value: T, name: Name) => void;

function listOf<T>(items: readonly T[], name: Name): readonly T[] {
  return Array.isArray(items) ? (items as T[]) : refuse(name, "an array", items);
}

export function writeItems<T>(
  at: number,
  items: readonly T[],
  name: Name,
  size: number,
  write: Writer<T>,
  count: number,
): void {
  if (listOf(items, name).length !== count) refuse(name, `${String(count)} items`, items.length);
  enter(items, name);
  for (let i = 0; i < count; ++i) write(at + i * size, items[i] as T, i);
  leave();
}

export function writeArray<T>(
  at: number,
  countAt: number,
  items: readonly T[],
  name: Name,
  size: number,
  write: Writer<T>,
): void {
  const first = allocate(listOf(items, name).length * size);
  writeItems(first, items, name, size, write, items.length);
  u32[at >> 2] = first;
  u32[countAt >> 2] = items.length;
}

export function passIds(ids: ArrayLike<BodyId>): number {
  const at = reserve(8 * ids.length);
  const words = u32;
  for (let i = 0, next = at >> 2; i < ids.length; ++i, next += 2) {
    const id = ids[i];
    const small = typeof id === "number" && id >>> 0 === id;
    words[next] = small ? id : lowHalf(id, "ids");
    words[next + 1] = small ? 0 : highHalf(id ?? 0);
  }
  return at;
}

type Kind = `shove_${"clock" | "map" | "recorder" | "snapshot" | "world"}`;
interface Owned {
  destroy: (address: number) => number;
  address: number;
}

const forgotten = new FinalizationRegistry<Owned>(({ destroy, address }) => destroy(address));

/** Something in the engine's memory. */
export class Handle {
  /** @internal The module that has its calls. */
  readonly library: Library;
  #owned: Owned | null = null;

  constructor(library: Library) {
    this.library = library;
  }

  /** @internal Takes the address that a call has left at `result`. */
  adopt(kind: Kind, result: number): void {
    this.#owned = { destroy: this.library[`${kind}_destroy`], address: readUint32(result) };
    forgotten.register(this, this.#owned, this);
  }

  /** @internal */
  get address(): number {
    if (!this.#owned) throw new ShoveError("it has been destroyed");
    return this.#owned.address;
  }

  /** Frees it now. The collector does not see the engine's memory, and may take long to. */
  destroy(): void {
    if (this.#owned) check(this.library, this.#owned.destroy(this.#owned.address));
    forgotten.unregister(this);
    this.#owned = null;
  }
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
