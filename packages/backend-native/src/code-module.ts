import { HloomError } from "@hloom/status";
import type { InstructionSet } from "./cpu-features.js";

/** The kernels of an executable. The code runs at any address that is a multiple of 64. */
export interface CodeModule {
  /** What the processor must have. */
  readonly requires: readonly InstructionSet[];
  /** Where each kernel starts in `image`. */
  readonly entries: readonly number[];
  /** Constants, and then instructions. */
  readonly image: Uint8Array;
}

const NEWLINE = 10;

/** A line of JSON, and then the image. */
export function encodeModule({ image, ...header }: CodeModule): Uint8Array {
  const line = new TextEncoder().encode(`${JSON.stringify(header)}\n`);
  const bytes = new Uint8Array(line.length + image.length);
  bytes.set(line);
  bytes.set(image, line.length);
  return bytes;
}

export function decodeModule(bytes: Uint8Array): CodeModule {
  const end = bytes.indexOf(NEWLINE);
  if (end < 0) throw new HloomError("DATA_LOSS", "The native code has no header");
  return { ...JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), image: bytes.subarray(end + 1) };
}
