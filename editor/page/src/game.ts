// The editor's end of the link to a web game. It listens to no window: it hands a port to the one
// that opened it, if that has the same origin, and hears only what comes through the port.
import { greeting, type FromEditor, type FromGame } from "../src/link.js";
import { wake, when } from "./frames.js";
import { bytesAt, pass } from "./program.js";

let port: MessagePort | undefined;
/** The game's number for its present run, or 0. */
let run = 0;
let unread: Uint8Array[] = [];

const opener = (): Window | null => window.opener as Window | null;
export const isOpenedByGame = (): boolean => location.hash === "#game" && opener() !== null;

function send(message: FromEditor): void {
  port?.postMessage(message);
}

function leave(): void {
  send({ kind: "end", run });
  run = 0;
  unread = [];
}

function hear({ data }: MessageEvent<FromGame>): void {
  if (data.kind === "start") [run, unread] = [data.run, []];
  if (data.kind === "chunks" && data.run === run) unread.push(data.bytes);
  if (data.kind === "end" && data.run === run) ended = run;
  wake();
}

/** The last run that the game has ended. */
let ended = 0;

export function startGame(): void {
  addEventListener("pagehide", leave);
  when("failed", leave);
}

export const gameCalls = {
  page_call_game(): boolean {
    if (!isOpenedByGame()) return false;
    const { port1, port2 } = new MessageChannel();
    port = port1;
    port.onmessage = hear;
    // A page on disk has no origin to name.
    opener()?.postMessage(greeting, origin === "null" ? "*" : origin, [port2]);
    return true;
  },
  page_leave_game: leave,
  page_stop_listening(): void {
    leave();
    port?.close();
  },
  page_game: (): number =>
    unread.length === 0 && (ended === run || opener()?.closed !== false) ? 0 : run,
  page_give_game_bytes(most: number): void {
    let size = 0;
    let count = 0;
    while (count < unread.length && size < most) size += unread[count++]?.length ?? 0;
    const bytes = new Uint8Array(size);
    unread.splice(0, count).reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
    pass(bytes);
    if (size > 0) send({ kind: "taken", run, size });
  },
  page_send_to_game(at: number, size: number): void {
    send({ kind: "orders", run, bytes: bytesAt(at, size).slice() });
  },
};
