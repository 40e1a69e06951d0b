import { constants, openAsBlob } from "node:fs";
import { access, readdir, readFile, stat } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { HloomError, throwIfAborted } from "@hloom/status";
import { download, downloadBlob, type ReadOptions } from "./download.js";
import { fileError } from "./file-error.js";

async function atPath<T>(url: URL, { signal }: ReadOptions, read: (path: string) => Promise<T>): Promise<T> {
  let place = url.href;
  try {
    place = fileURLToPath(url);
    return await read(place);
  } catch (error) {
    if (signal) throwIfAborted(`Reading ${place}`, signal);
    throw fileError(`Cannot read ${place}`, error);
  }
}

export const readBytes = (url: URL, options: ReadOptions): Promise<Uint8Array> =>
  url.protocol === "file:"
    ? atPath(url, options, (path) => readFile(path, { signal: options.signal }))
    : download(url, options);

export function openBlob(url: URL, options: ReadOptions): Promise<Blob> {
  if (url.protocol !== "file:") return downloadBlob(url, options);
  return atPath(url, options, async (path) => {
    // `openAsBlob` does not say why it fails.
    await access(path, constants.R_OK);
    if (!(await stat(path)).isFile()) throw new HloomError("INVALID_ARGUMENT", "expected a regular file.");
    return openAsBlob(path);
  });
}

/** The names in a local folder. For anything else there are none. */
export const listFolder = async (url: URL): Promise<string[]> =>
  url.protocol === "file:" ? readdir(url).catch(() => []) : [];
