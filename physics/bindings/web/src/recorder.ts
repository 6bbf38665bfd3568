import * as api from "./api.js";
import { packed } from "./binaries/recorder.js";
import { addModule } from "./memory.js";
import * as v from "./values.js";

let library: api.Library | undefined;

export class Recorder extends api.RecorderBase {
  /** @internal */
  readonly world: api.WorldBase;

  constructor(world: api.WorldBase, options?: api.RecorderOptionsInput | null) {
    super((library ??= addModule(packed)), world, options);
    this.world = world;
  }

  /** What is kept, as a `.shove` file for the editor. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return v.bytesOf(this.library, (bytes, count) =>
      this.library.shove_recorder_to_bytes(this.address, bytes, count),
    );
  }
}
