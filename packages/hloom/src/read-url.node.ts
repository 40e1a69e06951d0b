import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { type StatusCode, withContext } from "@hloom/status";
import { download } from "./download.js";

const CODES: Record<string, StatusCode> = {
  ENOENT: "NOT_FOUND",
  ENOTDIR: "NOT_FOUND",
  EACCES: "PERMISSION_DENIED",
  EISDIR: "INVALID_ARGUMENT",
};

export async function readUrl(url: URL): Promise<Uint8Array> {
  if (url.protocol !== "file:") return download(url);
  const path = fileURLToPath(url);
  return readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw withContext(`Cannot read ${path}`, error, CODES[error.code ?? ""] ?? "UNAVAILABLE");
  });
}
