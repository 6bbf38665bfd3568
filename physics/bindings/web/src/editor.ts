// Opens the editor beside a game, and streams to it. No other part of the package imports this one.
import type { Event } from "./api.js";
import { page } from "./binaries/editor.js";
import { Clock, ShoveError, World } from "./engine.js";
import { greeting, type FromEditor, type FromGame } from "./link.js";
import { Recorder } from "./recorder.js";
import * as v from "./values.js";

export interface EditorOptions {
  /** False: the editor may only watch, and cannot pause the game or change its bodies. */
  control?: boolean;
}

export interface EditorLink {
  /**
   * The editor holds the game. A page cannot wait, so meanwhile `Clock.advance` gives no steps, and
   * `world.step` takes none and leaves no events. A game with a loop of its own should skip its rules.
   */
  readonly paused: boolean;
  /** The editor takes the stream. */
  readonly watched: boolean;
  /** Lets the game go. The window stays, with the run. */
  detach(): void;
}

/** link.cpp has them. */
type LinkCalls = Record<
  `shove_link_${"open" | "obey" | "holds" | "take_chunk" | "close"}`,
  (...values: number[]) => number
>;

/** While the editor has more to read, chunks wait in the recorder, which skips ahead if it must. */
const mostUnread = 4 * 2 ** 20;

let opened: Window | null = null;
let port: MessagePort | undefined;
let link: Link | undefined;
let runs = 0;

/** Returns what undoes it. */
function replace<T extends object>(target: T, methods: Partial<T>): () => void {
  const own = Object.getOwnPropertyDescriptors(target);
  Object.assign(target, methods);
  return () => {
    for (const name of Object.keys(methods)) Reflect.deleteProperty(target, name);
    Object.defineProperties(target, own);
  };
}

class Link implements EditorLink {
  readonly #recorder: Recorder;
  readonly #calls: LinkCalls;
  readonly #control: boolean;
  readonly #undo: (() => void)[] = [];
  /** 0 while no editor watches. */
  #run = 0;
  #unread = 0;

  constructor(game: World | Recorder, control: boolean) {
    const recorder = game instanceof Recorder ? game : new Recorder(game);
    this.#recorder = recorder;
    this.#calls = recorder.library as unknown as LinkCalls;
    this.#control = control;
    if (recorder !== game) this.#undo.push(recorder.destroy.bind(recorder));
    this.#interpose(recorder.world);
    for (const handle of [recorder, recorder.world] as v.Handle[]) {
      const destroy = (): void => {
        this.detach();
        handle.destroy();
      };
      this.#undo.push(replace(handle, { destroy }));
    }
  }

  #interpose(world: Recorder["world"]): void {
    const [step, events] = [world.step.bind(world), world.events.bind(world)];
    let skipped = false;
    const inWorld = {
      step: (): void => {
        skipped = this.paused;
        if (skipped) return;
        step();
        // The editor must hear of a breakpoint now, as the game may not call again.
        if (this.paused) this.#obey(new Uint8Array());
        this.#flush();
      },
      events(into?: Event[] | null): Event[] {
        const found = events(into);
        if (skipped) found.length = 0;
        return found;
      },
    };
    const advance = Reflect.get(Clock.prototype, "advance");
    const inClocks = {
      advance(this: Clock, seconds: number): number {
        return advance.call(this, link?.paused ? 0 : seconds);
      },
    };
    this.#undo.push(replace(world, inWorld), replace(Clock.prototype, inClocks));
  }

  get watched(): boolean {
    // A window that is closed may not have had the time to say so.
    if (opened?.closed) this.stop();
    return this.#run !== 0;
  }

  get paused(): boolean {
    return this.watched && this.#calls.shove_link_holds(this.#recorder.address) === 1;
  }

  detach(): void {
    this.stop();
    for (const undo of this.#undo.splice(0).reverse()) undo();
    if (link === this) link = undefined;
  }

  /** From all that the recorder has kept. */
  start(): void {
    this.stop();
    this.#check(this.#calls.shove_link_open(this.#recorder.address, Number(this.#control)));
    [this.#run, this.#unread] = [++runs, 0];
    this.#send({ kind: "start", run: this.#run });
    this.#obey(new Uint8Array());
    this.#flush();
  }

  stop(): void {
    if (this.#run === 0) return;
    this.#send({ kind: "end", run: this.#run });
    this.#run = 0;
    this.#check(this.#calls.shove_link_close(this.#recorder.address, this.#recorder.world.address));
  }

  hear(message: FromEditor): void {
    if (message.run !== this.#run) return;
    if (message.kind === "end") this.stop();
    if (message.kind === "orders") this.#obey(message.bytes);
    if (message.kind === "taken") this.#unread -= message.size;
    this.#flush();
  }

  #obey(orders: Uint8Array): void {
    const { address, world } = this.#recorder;
    const mark = v.top;
    try {
      this.#check(
        this.#calls.shove_link_obey(address, world.address, v.passBytes(orders), orders.length),
      );
    } finally {
      v.release(mark);
    }
  }

  #flush(): void {
    const { address, library } = this.#recorder;
    while (this.#run !== 0 && this.#unread < mostUnread) {
      const bytes = v.bytesOf(library, (...result) =>
        this.#calls.shove_link_take_chunk(address, ...result),
      );
      if (bytes.length === 0) return;
      this.#unread += bytes.length;
      this.#send({ kind: "chunks", run: this.#run, bytes });
    }
  }

  #send(message: FromGame): void {
    port?.postMessage(message);
  }

  #check(status: number): void {
    v.check(this.#recorder.library, status);
  }
}

function hearGreeting({ source, origin: from, data, ports }: MessageEvent): void {
  if (source === null || source !== opened || from !== origin || data !== greeting) return;
  link?.stop();
  port?.close();
  [port] = ports;
  if (port) port.onmessage = ({ data: message }: MessageEvent<FromEditor>) => link?.hear(message);
  link?.start();
}

function stopStream(): void {
  link?.stop();
}

let address: string | undefined;

function openWindow(): void {
  address ??= URL.createObjectURL(new Blob([page], { type: "text/html" }));
  // To the right of the game, as far as the screen has room.
  const { availWidth, availHeight } = screen;
  const width = Math.min(Math.max(availWidth - screenX - outerWidth, 1100), availWidth, 1600);
  const place = {
    width,
    height: Math.min(availHeight, 960),
    top: screenY,
    left: Math.min(screenX + outerWidth, availWidth - width),
  };
  const features = Object.entries(place).map((entry) => entry.join("="));
  opened = open(`${address}#game`, "_blank", features.join());
  if (!opened)
    throw new ShoveError("the browser has blocked the editor's window; attach on a click or a key");
  port = undefined;
  addEventListener("message", hearGreeting);
  addEventListener("pagehide", stopStream);
}

/**
 * Opens the editor in a window, and streams the world to it. With a recorder, the editor also gets
 * its names, its marks and the seconds that it has kept. A browser opens windows only on a click or
 * a key. A later call ends the earlier link, and uses its window if that is still open.
 */
export function attachEditor(game: World | Recorder, options: EditorOptions = {}): EditorLink {
  v.addressOf(game instanceof Recorder ? game.world : game, World, "game");
  if (typeof open === "undefined") throw new ShoveError("only a page can open the editor's window");
  if (opened?.closed !== false) openWindow();
  link?.detach();
  link = new Link(game, options.control ?? true);
  if (port) link.start();
  return link;
}
