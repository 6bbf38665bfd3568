// Two of lzma1's own files. Its entry point would bring in its encoder too, which is 9 KB gzipped.
declare module "lzma1/streams" {
  export class InputBuffer {
    readonly buf: Uint8Array;
    constructor(bytes: Uint8Array);
  }
  export class OutputBuffer {
    constructor(capacity: number);
    toArray(): Uint8Array<ArrayBuffer>;
  }
}

declare module "lzma1/decoder" {
  import type { InputBuffer, OutputBuffer } from "lzma1/streams";

  export class Decoder {
    decompress(input: InputBuffer, output: OutputBuffer): void;
  }
}
