// The entry `@hloom/array-io/url`: what a URL holds, be it on a server or, in Node, in a file.
import { openBlob, readBytes } from "#files";
import type { Progress, ReadOptions } from "./download.js";

export { fileError } from "./file-error.js";
export type { Progress, ReadOptions };

export async function readUrl(url: URL, options: ReadOptions = {}): Promise<Uint8Array> {
  const bytes = await readBytes(url, options);
  options.onProgress?.({ loaded: bytes.length, total: bytes.length });
  return bytes;
}

/** A file is read only where the blob is. */
export const openUrl = (url: URL, options: Pick<ReadOptions, "signal"> = {}): Promise<Blob> => openBlob(url, options);
