// The editor as WebAssembly. editor/app/page.cpp describes its exports, and
// editor/platform/page_calls.hpp its imports.

/** What is used of Emscripten's file system, which lies in memory. */
export interface FileSystem {
  analyzePath(path: string): { exists: boolean };
  chdir(path: string): void;
  isDir(mode: number): boolean;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  stat(path: string): { ino: number; mode: number; mtime: Date };
  utime(path: string, read: number, written: number): void;
  writeFile(path: string, bytes: Uint8Array | string, options?: { canOwn: boolean }): void;
}

/** Numbers, as a C++ `bool` comes and goes as one. */
type Call = (...values: number[]) => number;
type Name =
  | "attend"
  | "frame"
  | "input"
  | "keep_work"
  | "open_bug"
  | "own_copy"
  | "room_for_text"
  | "run_command"
  | "run_task"
  | "set_context"
  | "show_error"
  | "start"
  | "take_files";
type Exports = Record<`shove_${Name}`, Call> & { memory: WebAssembly.Memory };

export const Opened = { plainly: 0, again: 1, onBug: 2, byGame: 3 } as const;

/** Emscripten's loader, which build.sh puts before this script. */
declare function loadProgram(options: {
  instantiateWasm(
    imports: { env: object } & WebAssembly.Imports,
    done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): void;
}): Promise<{ FS: FileSystem }>;

export let program: Exports;
export let files: FileSystem;

/** `packed` is gzip in base64. */
export async function load(packed: string, calls: object): Promise<void> {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; ++i) bytes[i] = letters.charCodeAt(i);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  const loaded = await new Promise<{ FS: FileSystem }>((resolve, reject) => {
    loadProgram({
      instantiateWasm(imports, done) {
        Object.assign(imports.env, calls);
        WebAssembly.instantiate(module, imports)
          .then((instance) => {
            program = instance.exports as Exports;
            done(instance, module);
          })
          .catch(reject);
      },
    }).then(resolve, reject);
  });
  files = loaded.FS;
}

/** Valid until the next call of the program. */
export const bytesAt = (at: number, size?: number): Uint8Array<ArrayBuffer> =>
  new Uint8Array(program.memory.buffer, at, size);

export function textAt(at: number): string {
  return new TextDecoder().decode(bytesAt(at, bytesAt(at).indexOf(0)));
}

/** For the program's next take_page_text. */
export function pass(text: string | Uint8Array): void {
  const bytes = typeof text === "string" ? new TextEncoder().encode(text) : text;
  bytesAt(program.shove_room_for_text(bytes.length), bytes.length).set(bytes);
}
