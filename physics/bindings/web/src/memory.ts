// The WebAssembly modules, and the memory that they share. Nothing here waits or fetches, so it works
// alike in Node, in a page and under any bundler.
import { Decoder } from "lzma1/decoder";
import { InputBuffer, OutputBuffer } from "lzma1/streams";
import type { Library } from "./api.js";
import { packed } from "./binaries/engine.js";

// CMakeLists.txt gives each module its own part of the first pages, and of the table.
const pageSize = 65536;
const memory = new WebAssembly.Memory({ initial: 256, maximum: 32768 });
const tables: WebAssembly.Table[] = [];

// They are replaced when the memory grows, so keep none across a call.
export let u8 = new Uint8Array(memory.buffer);
export let u32 = new Uint32Array(memory.buffer);
export let f32 = new Float32Array(memory.buffer);
export let f64 = new Float64Array(memory.buffer);

function grow(wanted: number): boolean {
  const pages = Math.ceil(((wanted >>> 0) - u8.length) / pageSize);
  try {
    memory.grow(Math.max(pages, Math.min(u8.length / pageSize / 4, 1024) | 0));
  } catch {
    return false;
  }
  u8 = new Uint8Array(memory.buffer);
  u32 = new Uint32Array(memory.buffer);
  f32 = new Float32Array(memory.buffer);
  f64 = new Float64Array(memory.buffer);
  return true;
}

/** All that the modules need of a system. They can reach no file, so other calls are faults. */
const system: WebAssembly.ModuleImports = {
  memory,
  emscripten_resize_heap: grow,
  emscripten_get_now: () => performance.now(),
  emscripten_date_now: () => Date.now(),
  clock_time_get: (clock: number, _low: number, _high: number, at: number) => {
    const nanoseconds = 1e6 * (clock === 0 ? Date.now() : performance.now());
    u32[at >> 2] = nanoseconds;
    u32[(at >> 2) + 1] = nanoseconds / 2 ** 32;
    return 0;
  },
  random_get: (at: number, size: number) => {
    for (let i = 0; i < size; ++i) u8[at + i] = Math.random() * 256;
    return 0;
  },
  environ_sizes_get: (count: number, size: number) => (u32[count >> 2] = u32[size >> 2] = 0),
  environ_get: () => 0,
};

/** A function pointer must mean the same in every module. */
function shareFunctions(from: WebAssembly.Table, to: WebAssembly.Table): void {
  to.grow(Math.max(0, from.length - to.length));
  for (let i = 0; i < from.length; ++i) if (from.get(i) !== null) to.set(i, from.get(i));
}

function instantiate(text: string, more: object): Library {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; ++i) bytes[i] = letters.charCodeAt(i);
  const unpacked = new OutputBuffer(4 * bytes.length);
  new Decoder().decompress(new InputBuffer(bytes), unpacked);
  const module = new WebAssembly.Module(unpacked.toArray());
  const given: WebAssembly.ModuleImports = { ...more, ...system };
  const imports: WebAssembly.Imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    imports[group] = given;
    given[name] ??= () => {
      throw new Error(`the engine has failed, in ${name}`);
    };
  }
  const { exports } = new WebAssembly.Instance(module, imports);
  const table = exports.__indirect_function_table as WebAssembly.Table;
  for (const other of tables) {
    shareFunctions(other, table);
    shareFunctions(table, other);
  }
  tables.push(table);
  (exports.__wasm_call_ctors as () => void)();
  return exports as unknown as Library;
}

/** The engine. The other modules take their heap from it. */
export const core = instantiate(packed, {}) as Library & {
  malloc: (size: number) => number;
  free: (at: number) => void;
};

/** The maps or the recorder. `more` has what it needs of JavaScript. */
export function addModule(text: string, more: object = {}): Library {
  const { malloc, free } = core;
  const otherNames = {
    emscripten_builtin_malloc: malloc,
    __libc_malloc: malloc,
    __libc_free: free,
  };
  return instantiate(text, { ...core, ...otherNames, ...more });
}
