// Mirrors the program's folder /state, with its layout and its copies of unsaved work, in IndexedDB.
// A tab holds a lock on each folder of /state/recovery that it has, so no two tabs have the same.
import { writeFile } from "./files.js";
import { guarded, isRunning, showError, when } from "./frames.js";
import { files, program, textAt } from "./program.js";

interface Kept {
  bytes: Uint8Array;
  time: number;
}

const store = "files";
/** In the tab's own storage: the folder that has the copy of its document. */
const ownKey = "shove-editor-copy";

let database: IDBDatabase | undefined;
/** The node of each file as it was stored. The program replaces a file to change it. */
let stored = new Map<string, number>();
const held = new Set<string>();

const folderOf = (path: string): string | undefined => /^\/state\/recovery\/[^/]+/.exec(path)?.[0];

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => {
      resolve(request.result);
    };
    request.onerror = () => {
      reject(request.error ?? new Error("IndexedDB has failed"));
    };
  });
}

/** Until the tab ends. Its own folder may be held for a moment by the page that it replaces. */
async function hold(folder: string, isOwn: boolean): Promise<void> {
  const taken = !isSecureContext
    ? isOwn // There are no locks there.
    : await new Promise<boolean>((resolve) => {
        const options = isOwn ? { signal: AbortSignal.timeout(1000) } : { ifAvailable: true };
        navigator.locks
          .request(`shove-editor${folder}`, options, (lock) => {
            resolve(lock !== null);
            return lock && new Promise<never>(() => undefined);
          })
          .catch(() => {
            resolve(false);
          });
      });
  if (taken) held.add(folder);
}

function* filesBelow(folder: string): Generator<[string, number]> {
  for (const name of files.readdir(folder)) {
    if (name.startsWith(".")) continue;
    const path = `${folder}/${name}`;
    const { mode, ino } = files.stat(path);
    yield* files.isDir(mode) ? filesBelow(path) : [[path, ino] as [string, number]];
  }
}

/** A tab cannot ask which of a game's runs to keep as it closes, so the last few stay. */
async function dropOldRuns(opened: IDBDatabase): Promise<void> {
  const mostRuns = 5;
  const all = opened.transaction(store, "readwrite").objectStore(store);
  const runs: [number, string][] = [];
  for (const folder of held) {
    const mark = (await resultOf(all.get(`${folder}/game`))) as Kept | undefined;
    if (mark) runs.push([mark.time, folder]);
  }
  for (const [, folder] of runs.sort(([a], [b]) => b - a).slice(mostRuns))
    all.delete(IDBKeyRange.bound(`${folder}/`, `${folder}/~`));
}

/** Before the program starts. True if this tab was reloaded with unsaved work, which is then the newest. */
export async function restore(): Promise<boolean> {
  files.mkdirTree("/state");
  try {
    const own = sessionStorage.getItem(ownKey);
    const opening = indexedDB.open("shove-editor");
    opening.onupgradeneeded = () => opening.result.createObjectStore(store);
    const opened = await resultOf(opening);
    const reading = (): IDBObjectStore => opened.transaction(store).objectStore(store);
    const paths = async (): Promise<string[]> =>
      (await resultOf(reading().getAllKeys())) as string[];
    const folders = new Set((await paths()).flatMap((path) => folderOf(path) ?? []));
    await Promise.all([...folders].map((folder) => hold(folder, folder === own)));
    await dropOldRuns(opened);
    for (const path of await paths()) {
      const folder = folderOf(path);
      if (folder !== undefined && !held.has(folder)) continue;
      const { bytes, time } = (await resultOf(reading().get(path))) as Kept;
      writeFile(path, bytes);
      files.utime(path, time, folder === own ? Date.now() : time);
    }
    stored = new Map(filesBelow("/state"));
    database = opened;
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    return own !== null && held.has(own) && visit?.type !== "navigate";
  } catch {
    return false;
  }
}

let hasWarned = false;

function warn(): void {
  if (!hasWarned)
    showError("The browser lets this page store nothing more, so a reload loses unsaved work.");
  hasWarned = true;
}

function mirror(): void {
  const present = new Map(filesBelow("/state"));
  const changed = [...present.keys()].filter((path) => stored.get(path) !== present.get(path));
  const gone = [...stored.keys()].filter((path) => !present.has(path));
  stored = present;
  try {
    const own = guarded(() => textAt(program.shove_own_copy()));
    if (own !== undefined) sessionStorage.setItem(ownKey, own);
    if (changed.length + gone.length === 0) return;
    if (!database) throw new Error("There is no database.");
    const writing = database.transaction(store, "readwrite");
    writing.onabort = warn;
    for (const path of gone) writing.objectStore(store).delete(path);
    for (const path of changed) {
      const folder = folderOf(path);
      if (folder !== undefined && !held.has(folder)) {
        held.add(folder);
        void hold(folder, true);
      }
      const kept: Kept = { bytes: files.readFile(path), time: files.stat(path).mtime.getTime() };
      writing.objectStore(store).put(kept, path);
    }
    writing.commit();
  } catch {
    if (changed.some((path) => folderOf(path) !== undefined)) warn();
  }
}

/** True if there is unsaved work. */
function keepWork(leaving: boolean): boolean {
  const unsaved = guarded(() => program.shove_keep_work(Number(leaving))) === 1;
  if (isRunning()) mirror();
  return unsaved;
}

export function startStorage(): void {
  let due = 0;
  when("attended", () => {
    if (performance.now() < due) return;
    due = performance.now() + 250;
    mirror();
  });
  addEventListener("beforeunload", (event) => {
    if (keepWork(true)) event.preventDefault();
  });
  document.addEventListener("visibilitychange", () => keepWork(false));
}
