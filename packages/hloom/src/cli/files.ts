import { randomUUID } from "node:crypto";
import { realpath, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { invalidArgument, withContext } from "@hloom/status";
import { type Program, readProgram } from "../frontends.js";
import { fileError, readUrl } from "../read-url.node.js";
import type { ProgramFlags } from "./options.js";
import { withProgress } from "./progress.js";

export function urlOf(place: string): URL {
  if (!/^(https?|file):\/\//i.test(place)) return pathToFileURL(place);
  if (!URL.canParse(place)) throw invalidArgument(`Expected a path or a URL, got ${place}.`);
  return new URL(place);
}

/** The bytes at a path or a URL. */
export const readSource = async (place: string): Promise<Uint8Array> => readUrl(urlOf(place));

export async function openProgram(place: string, { feeds, fetches, signature }: ProgramFlags): Promise<Program> {
  const url = urlOf(place);
  return withProgress("Reading the program", () => readProgram(url, { feeds, fetches, signature })).catch((error) => {
    // A failure to read says where already.
    throw /^Cannot (read|fetch) /.test(error?.message) ? error : withContext(place, error);
  });
}

/** Afterwards `path` holds either all of `bytes` or what it held before. */
export async function writeAtomically(path: string, bytes: Uint8Array): Promise<void> {
  // A rename would replace a symbolic link, and not the file that it names.
  const target = await realpath(path).catch(() => path);
  const temporary = join(dirname(target), `.hloom-${randomUUID()}.tmp`);
  try {
    await writeFile(temporary, bytes, { flag: "wx", flush: true });
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    throw fileError(`Cannot write ${path}`, error);
  }
}
