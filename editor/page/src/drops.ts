// What is dropped on the page, as one kind of tree.

export type Dropped = { name: string } & (
  | { file: () => Promise<File> }
  | { children: () => Promise<Dropped[]> }
);

/** Chromium's, which TypeScript's library lacks. */
type Item = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> };
type Folder = FileSystemHandle & { values: () => AsyncIterable<FileSystemHandle> };

function ofHandle(handle: FileSystemHandle): Dropped {
  const { name } = handle;
  if (handle instanceof FileSystemFileHandle) return { name, file: () => handle.getFile() };
  const children = async (): Promise<Dropped[]> => {
    const all = [];
    for await (const child of (handle as Folder).values()) all.push(ofHandle(child));
    return all;
  };
  return { name, children };
}

function ofEntry(entry: FileSystemEntry): Dropped {
  const { name } = entry;
  if (entry.isFile) {
    const file = (): Promise<File> =>
      new Promise((...ends) => {
        (entry as FileSystemFileEntry).file(...ends);
      });
    return { name, file };
  }
  const children = async (): Promise<Dropped[]> => {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const all: Dropped[] = [];
    for (;;) {
      const more = await new Promise<FileSystemEntry[]>((...ends) => {
        reader.readEntries(...ends);
      });
      if (more.length === 0) return all;
      all.push(...more.map(ofEntry));
    }
  };
  return { name, children };
}

/** Call it during the event. In a page on disk, Chromium reads handles but no entries. */
export async function droppedIn(transfer: DataTransfer): Promise<Dropped[]> {
  const found = Array.from(transfer.items, async (item: Item): Promise<Dropped[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory)
      return file ? [{ name: file.name, file: () => Promise.resolve(file) }] : [];
    const handle = await item.getAsFileSystemHandle?.();
    return [handle ? ofHandle(handle) : ofEntry(entry)];
  });
  return (await Promise.all(found)).flat();
}
