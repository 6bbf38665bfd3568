// Copies what the user picks or drops into the program's file system, and downloads what it saves.
import { droppedIn } from "./drops.js";
import { showError, tell } from "./frames.js";
import { picker } from "./parts.js";
import { files, program, textAt } from "./program.js";

/** Of one pick or drop. */
const mostBytes = 256 * 2 ** 20;
const mostEntries = 50_000;
/** Of a folder, only what a scene or a map can be made of is taken. */
const usefulEnding = /\.(json|shove|tm[xj]|ts[xj]|t[xj]|xml|ldtkl?|png|jpe?g|bmp|gif|tga)$/i;
const uselessFolder = /(^|\/)(node_modules|\.git)(\/|$)/;

/** By their paths, which start with the folder that was given, if any. */
type Given = Map<string, File>;

const isWanted = (path: string): boolean => {
  const inside = path.split("/").slice(1).join("/");
  return inside === "" || (usefulEnding.test(inside) && !uselessFolder.test(inside));
};

async function copyIn(given: Given, purpose: number): Promise<void> {
  const tops = [...new Set([...given.keys()].map((path) => path.replace(/\/.*/s, "")))];
  if (tops.length === 0) throw new Error("There is no scene, recording or map in what you gave.");
  const size = [...given.values()].reduce((sum, file) => sum + file.size, 0);
  if (size > mostBytes) {
    const mebibytes = (bytes: number): string => `${String(Math.ceil(bytes / 2 ** 20))} MiB`;
    throw new Error(
      `${tops.slice(0, 3).join(", ")}: ${mebibytes(size)} is too large for a browser, where the limit is ${mebibytes(mostBytes)}. The native editor may open it.`,
    );
  }
  const contents = new Map<string, ArrayBuffer>();
  for (const [path, file] of given) {
    const unreadable = (): never => {
      throw new Error(`${path}: the browser cannot read it.`);
    };
    contents.set(path, await file.arrayBuffer().catch(unreadable));
  }
  // Another file of the same name may be open.
  let folder = "/files";
  for (let n = 2; tops.some((top) => files.analyzePath(`${folder}/${top}`).exists); ++n)
    folder = `/files-${String(n)}`;
  for (const [path, bytes] of contents) writeFile(`${folder}/${path}`, new Uint8Array(bytes));
  tell(() => program.shove_take_files(purpose), tops.map((top) => `${folder}/${top}`).join("\0"));
}

/** With its folders. It keeps `bytes`. */
export function writeFile(path: string, bytes: Uint8Array): void {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, bytes, { canOwn: true });
}

async function gather(transfer: DataTransfer): Promise<Given> {
  const given: Given = new Map();
  const found = (await droppedIn(transfer)).map((top) => [top.name, top] as const);
  // The list grows as folders are read.
  for (const [path, each] of found) {
    if ("file" in each) {
      if (isWanted(path)) given.set(path, await each.file());
    } else if (path === each.name || !uselessFolder.test(each.name)) {
      for (const child of await each.children()) found.push([`${path}/${child.name}`, child]);
      checkCount(found.length);
    }
  }
  return given;
}

function checkCount(count: number): void {
  if (count > mostEntries)
    throw new Error(
      `That folder has over ${mostEntries.toLocaleString("en")} files. Give a smaller one.`,
    );
}

function listed(list: FileList): Given {
  const paths = Array.from(list, (file) => [file.webkitRelativePath || file.name, file] as const);
  const given = new Map(paths.filter(([path]) => isWanted(path)));
  checkCount(given.size);
  return given;
}

async function take(find: () => Given | Promise<Given>, purpose: number): Promise<void> {
  try {
    await copyIn(await find(), purpose);
  } catch (error) {
    showError(error instanceof Error ? error.message : "The files cannot be copied into the page.");
  }
}

export function startFiles(): void {
  files.mkdirTree("/files");
  files.chdir("/files");
  addEventListener("dragover", (event) => {
    event.preventDefault();
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    const dropped = event.dataTransfer;
    if (dropped?.types.includes("Files")) void take(() => gather(dropped), -1);
  });
}

export const fileCalls = {
  page_pick(folder: number, purpose: number): void {
    Object.assign(picker, { value: "", multiple: true, webkitdirectory: folder === 1 });
    picker.onchange = () => {
      const picked = picker.files;
      if (picked?.length) void take(() => listed(picked), purpose);
    };
    picker.click();
  },
  page_download(at: number): void {
    const path = textAt(at);
    const link = document.createElement("a");
    // With no type, a browser may add an ending of its own.
    const type = "application/octet-stream";
    link.href = URL.createObjectURL(new Blob([files.readFile(path)], { type }));
    link.download = path.slice(path.lastIndexOf("/") + 1);
    link.click();
    setTimeout(() => {
      URL.revokeObjectURL(link.href);
    }, 60_000);
  },
};
