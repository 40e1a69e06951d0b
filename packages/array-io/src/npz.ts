import type { HostArray } from "@hloom/shape";
import { HloomError, invalidArgument, withContext } from "@hloom/status";
import { type Zippable, zipSync } from "fflate";
import { startsWith } from "./elements.js";
import { type ReadOptions, readNpyExpecting, writeNpy } from "./npy.js";
import { extractEntry, listZip, type ZipEntry } from "./zip.js";

// Writing stops at the limits of plain zip.
const MAX_ENTRIES = 0xffff;
const MAX_BYTES = 0xffff_ffff;
const BYTES_PER_ENTRY = 76; // Its two headers, less its name.

export const isZip = (bytes: Uint8Array): boolean =>
  startsWith(bytes, [0x50, 0x4b, 3, 4]) || startsWith(bytes, [0x50, 0x4b, 5, 6]);

/** Reads what `numpy.savez` or `numpy.savez_compressed` wrote, in the order of the file. */
export function readNpz(bytes: Uint8Array, options: ReadOptions = {}): Map<string, HostArray> {
  if (!isZip(bytes))
    throw invalidArgument('This is not a .npz file: it does not start with "PK", as a zip archive does');
  const arrays = new Map<string, HostArray>();
  for (const entry of arrayEntries(bytes)) {
    const name = entry.name.slice(0, -".npy".length);
    try {
      const array = readNpyExpecting(extractEntry(entry), () => options.dtypeOf?.(name, arrays.size));
      arrays.set(name, array);
    } catch (error) {
      throw withContext(`Array "${name}" of the .npz file`, error);
    }
  }
  return arrays;
}

function arrayEntries(bytes: Uint8Array): ZipEntry[] {
  // Finder adds a folder of its own to an archive that it makes.
  const entries = listZip(bytes).filter(({ name }) => !name.endsWith("/") && !name.startsWith("__MACOSX/"));
  const names = new Set<string>();
  for (const { name } of entries) {
    if (!name.endsWith(".npy")) throw invalidArgument(`This zip archive is not a .npz file: it holds "${name}"`);
    if (names.has(name)) throw invalidArgument(`The .npz file holds "${name}" twice`);
    names.add(name);
  }
  return entries;
}

/** Writes an uncompressed `.npz` file. The same arrays always give the same bytes. */
export function writeNpz(arrays: ReadonlyMap<string, HostArray>): Uint8Array {
  const files: Zippable = {};
  let size = 0;
  for (const [name, array] of arrays) {
    try {
      const contents = writeNpy(array);
      files[`${name}.npy`] = contents;
      size += contents.length + BYTES_PER_ENTRY + 2 * new TextEncoder().encode(`${name}.npy`).length;
    } catch (error) {
      throw withContext(`Array "${name}"`, error);
    }
  }
  if (arrays.size > MAX_ENTRIES || size > MAX_BYTES) {
    const found = `${arrays.size} arrays of ${size} bytes`;
    const message = `A .npz file is written with at most ${MAX_ENTRIES} arrays and 4 GiB, got ${found}. Use .safetensors`;
    throw new HloomError("RESOURCE_EXHAUSTED", message);
  }
  return zipSync(files, { level: 0, mtime: new Date(1980, 0, 2) });
}
