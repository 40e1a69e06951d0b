import type { HostArray } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { isNpy, type ReadOptions, readNpy, UNNAMED } from "./npy.js";
import { isZip, readNpz } from "./npz.js";
import { isSafetensors, readSafetensors } from "./safetensors.js";

/** Reads a `.npy`, `.npz` or `.safetensors` file, known by its content. The one array of a `.npy` is named "arr_0". */
export function readArrays(bytes: Uint8Array, options: ReadOptions = {}): Map<string, HostArray> {
  if (isNpy(bytes)) return new Map([[UNNAMED, readNpy(bytes, options)]]);
  if (isZip(bytes)) return readNpz(bytes, options);
  if (isSafetensors(bytes)) return readSafetensors(bytes);
  throw invalidArgument(`Expected a .npy, .npz or .safetensors file, found ${describeContent(bytes)}`);
}

function describeContent(bytes: Uint8Array): string {
  if (bytes.length === 0) return "an empty file";
  if (bytes[0] === 0x80 && bytes[1] >= 2 && bytes[1] <= 5) return "a Python pickle";
  const start = new TextDecoder().decode(bytes.subarray(0, 24));
  if (start.startsWith("version https://git-lfs")) return "a Git LFS pointer. Fetch the file with git lfs pull";
  return `${bytes.length} bytes that start with ${JSON.stringify(start)}`;
}
