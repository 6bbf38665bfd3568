/** What Emscripten makes of the C API. */
export interface Engine {
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(address: number): void;
  FS: {
    filesystems: { MEMFS: object };
    mount(type: object, options: object, path: string): void;
    unmount(path: string): void;
    mkdirTree(path: string): void;
    chdir(path: string): void;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, data: string | Uint8Array): void;
  };
  [name: `_shove_${string}`]: (...values: (number | bigint)[]) => number;
}

export default function start(): Promise<Engine>;
