// What a game and the editor's window say to each other. Each time that a game starts to stream is
// a run with a number of its own, so that nothing meant for one reaches the next.

/** The editor posts this to the window that opened it, with the port that carries all the rest. */
export const greeting = "shove-editor";

export type FromGame = { run: number } & (
  | { kind: "start" }
  | { kind: "chunks"; bytes: Uint8Array }
  | { kind: "end" }
);

export type FromEditor = { run: number } & (
  | { kind: "orders"; bytes: Uint8Array }
  | { kind: "taken"; size: number }
  | { kind: "end" }
);
