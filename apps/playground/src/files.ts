import type { ArrayFile } from "@hloom/function/input-files";
import type { Failure } from "./engine/failure.js";
import type { Program } from "./engine/job.js";
import { compiling, opening } from "./engine-client.js";

/** Files by their paths. */
export type Files = [path: string, file: File][];

const ARRAYS = /\.(npz|npy|safetensors)$/i;
/** What often lies beside a file of inputs. */
const RESULTS = /^(expected|outputs?)\.npz$/i;
const MAX_TRIED = 20;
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

async function isHeadOfFolder([path, file]: Files[number]): Promise<boolean> {
  return SAVED_MODEL.test(path) || (/\.json$/i.test(path) && (await file.text()).includes('"modelTopology"'));
}

/** A SavedModel, or a TF.js model's JSON with its shards. */
async function folderIn(files: Files): Promise<Program | undefined> {
  for (const head of files) {
    if (!(await isHeadOfFolder(head))) continue;
    const folder = head[0].replace(/[^/]*$/, "");
    const inside = files.filter(([path]) => path.startsWith(folder));
    const source = new Map(inside.map(([path, file]) => [path.slice(folder.length), file]));
    return { name: folder || head[0], source, shapes: new Map() };
  }
  return undefined;
}

/** The first of the files that is a program. Throws if there are files, and none is. */
async function programIn(files: Files): Promise<Program | undefined> {
  let refusal: Failure | undefined;
  for (const [, file] of files.slice(0, MAX_TRIED)) {
    const bytes = await bytesOf(file);
    // Every binary format has a control character near its start.
    const isBinary = bytes.subarray(0, 4096).some((byte) => byte < 0x09 || (byte > 0x0d && byte < 0x1b));
    const source = isBinary ? bytes : new TextDecoder().decode(bytes);
    const failure = await opening.call((engine) => engine.whyNoProgram(source));
    if (!failure) return { name: file.name, source, shapes: new Map() };
    refusal ??= { ...failure, message: `${file.name} was not opened. ${failure.message}` };
  }
  if (refusal) throw refusal;
  return undefined;
}

/** Sorts what the user gave into a program and its inputs. Either may be missing. */
export async function readFiles(files: Files): Promise<{ program?: Program; inputFiles?: ArrayFile[] }> {
  const others = files.filter(([path]) => !ARRAYS.test(path));
  const arrays = files.map(([, file]) => file).filter(({ name }) => ARRAYS.test(name));
  const inputs = arrays.length > 1 ? arrays.filter(({ name }) => !RESULTS.test(name)) : arrays;
  const inputFiles = await Promise.all(inputs.map(async (file) => ({ name: file.name, bytes: await bytesOf(file) })));
  return {
    program: (await folderIn(others)) ?? (await programIn(others)),
    inputFiles: inputFiles.length > 0 ? inputFiles : undefined,
  };
}

/** The program that was compiled last, as HLO. */
export async function asText({ name }: Program): Promise<Program> {
  const source = await compiling.call(({ explorer }) => explorer.editableText());
  if (!source) throw new Error("There is no HLO for this program until it can be read.");
  return { name: `${name.replace(/\/$|\.\w+$/, "")}.hlo`, source, shapes: new Map() };
}

/** A folder is saved as HLO. */
export async function saveProgram(program: Program): Promise<void> {
  const { name, source } = program.source instanceof Map ? await asText(program) : program;
  saveFile(name, source as BlobPart);
}

export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
