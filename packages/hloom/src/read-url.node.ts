import { constants, openAsBlob } from "node:fs";
import { access, readFile, stat } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { HloomError, type StatusCode, withContext } from "@hloom/status";
import { download, downloadBlob } from "./download.js";

const FAULTS = new Map<string | undefined, readonly [StatusCode, string]>([
  ["ENOENT", ["NOT_FOUND", "there is no such file or folder"]],
  ["ENOTDIR", ["NOT_FOUND", "a part of the path is not a folder"]],
  ["EACCES", ["PERMISSION_DENIED", "permission is denied"]],
  ["EISDIR", ["INVALID_ARGUMENT", "expected a file, found a folder"]],
  ["ENOSPC", ["RESOURCE_EXHAUSTED", "the disk is full"]],
]);

export function fileError(context: string, cause: unknown): HloomError {
  const [code, reason] = FAULTS.get((cause as NodeJS.ErrnoException).code) ?? [];
  return code ? new HloomError(code, `${context}: ${reason}.`, { cause }) : withContext(context, cause, "UNAVAILABLE");
}

async function atPath<T>(url: URL, read: (path: string) => Promise<T>): Promise<T> {
  let place = url.href;
  try {
    place = fileURLToPath(url);
    return await read(place);
  } catch (error) {
    throw fileError(`Cannot read ${place}`, error);
  }
}

export const readUrl = (url: URL): Promise<Uint8Array> =>
  url.protocol === "file:" ? atPath(url, (path) => readFile(path)) : download(url);

/** A file is read only where the blob is. */
export function openUrl(url: URL): Promise<Blob> {
  if (url.protocol !== "file:") return downloadBlob(url);
  return atPath(url, async (path) => {
    // `openAsBlob` does not say why it fails.
    await access(path, constants.R_OK);
    if (!(await stat(path)).isFile()) throw new HloomError("INVALID_ARGUMENT", "expected a regular file.");
    return openAsBlob(path);
  });
}
