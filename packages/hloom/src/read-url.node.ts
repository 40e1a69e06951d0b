import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { HloomError, type StatusCode, withContext } from "@hloom/status";
import { download } from "./download.js";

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

export async function readUrl(url: URL): Promise<Uint8Array> {
  if (url.protocol !== "file:") return download(url);
  let place = url.href;
  try {
    place = fileURLToPath(url);
    return await readFile(place);
  } catch (error) {
    throw fileError(`Cannot read ${place}`, error);
  }
}
