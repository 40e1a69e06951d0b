import type { Job } from "./engine/job.js";

export interface ProgramFile {
  readonly name: string;
  readonly source: Job["source"];
}

export interface ArraysFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** Files by their paths. */
export type Files = [path: string, file: File][];

const ARRAYS = /\.(npz|npy|safetensors)$/i;
const SAVED_MODEL = /(?<=^|\/)saved_model\.pb(txt)?$/;

const bytesOf = async (file: File) => new Uint8Array(await file.arrayBuffer());

async function filesUnder(entry: FileSystemEntry): Promise<Files> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Files[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    for (const child of batch) found.push(await filesUnder(child));
  }
}

export const pickedFiles = (list: FileList | null): Files =>
  Array.from(list ?? [], (file) => [file.webkitRelativePath || file.name, file]);

export async function droppedFiles({ items, files }: DataTransfer): Promise<Files> {
  const entries = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return pickedFiles(files);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

async function readProgramFile(files: Files): Promise<ProgramFile | undefined> {
  const folder = files.find(([path]) => SAVED_MODEL.test(path))?.[0].replace(SAVED_MODEL, "");
  if (folder !== undefined) {
    const inside = files.filter(([path]) => path.startsWith(folder));
    const source = new Map(inside.map(([path, file]) => [path.slice(folder.length), file]));
    return { name: folder || "saved_model.pb", source };
  }
  if (files.length === 0) return undefined;
  const [[, file]] = files;
  const bytes = await bytesOf(file);
  // Every binary format has a control character near its start.
  const isBinary = bytes.subarray(0, 4096).some((byte) => byte < 0x09 || (byte > 0x0d && byte < 0x1b));
  return { name: file.name, source: isBinary ? bytes : new TextDecoder().decode(bytes) };
}

/** Sorts what the user gave into a program and its inputs. Either may be missing. */
export async function readFiles(files: Files): Promise<{ program?: ProgramFile; arrays?: ArraysFile }> {
  const candidates = files.map(([, file]) => file).filter(({ name }) => ARRAYS.test(name));
  const arrays = candidates.find(({ name }) => /^in/i.test(name)) ?? candidates.at(0);
  return {
    program: await readProgramFile(files.filter(([path]) => !ARRAYS.test(path))),
    arrays: arrays && { name: arrays.name, bytes: await bytesOf(arrays) },
  };
}

export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
