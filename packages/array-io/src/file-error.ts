import { HloomError, type StatusCode, withContext } from "@hloom/status";

const FAULTS = new Map<string | undefined, readonly [StatusCode, string]>([
  ["ENOENT", ["NOT_FOUND", "there is no such file or folder"]],
  ["ENOTDIR", ["NOT_FOUND", "a part of the path is not a folder"]],
  ["EACCES", ["PERMISSION_DENIED", "permission is denied"]],
  ["EISDIR", ["INVALID_ARGUMENT", "expected a file, found a folder"]],
  ["ENOSPC", ["RESOURCE_EXHAUSTED", "the disk is full"]],
]);

/** An error of Node's file system, in plain words and under the code that suits it. */
export function fileError(context: string, cause: unknown): HloomError {
  const [code, reason] = FAULTS.get((cause as { code?: string }).code) ?? [];
  return code ? new HloomError(code, `${context}: ${reason}.`, { cause }) : withContext(context, cause, "UNAVAILABLE");
}
