import { randomUUID } from "node:crypto";
import { openAsBlob } from "node:fs";
import { readdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { fileError, readUrl } from "@hloom/array-io/url";
import type { Program } from "@hloom/function";
import { invalidArgument, withContext } from "@hloom/status";
import type { Command } from "commander";
import type { FrontDoor } from "./front-door.js";
import type { ProgramFlags } from "./options.js";
import { withProgress } from "./progress.js";

export function urlOf(place: string): URL {
  if (!/^(https?|file):\/\//i.test(place)) return pathToFileURL(place);
  if (!URL.canParse(place)) throw invalidArgument(`Expected a path or a URL, got ${place}.`);
  return new URL(place);
}

/** The bytes at a path or a URL. */
export const readSource = async (place: string): Promise<Uint8Array> => readUrl(urlOf(place));

export async function openProgram(
  door: FrontDoor,
  place: string,
  { feeds, fetches, signature, vjp }: ProgramFlags,
): Promise<Program> {
  const url = urlOf(place);
  return withProgress("Reading the program", () => door.readProgram(url, { feeds, fetches, signature, vjp })).catch(
    (error) => {
      // A failure to read says where already.
      throw /^Cannot (read|fetch) /.test(error?.message) ? error : withContext(place, error);
    },
  );
}

/** What tells a file from all others, whatever link or spelling leads to it. */
const identityOf = (path: string): Promise<string | undefined> =>
  stat(path, { bigint: true }).then(
    ({ dev, ino }) => `${dev}:${ino}`,
    () => undefined,
  );

const OF_AN_EXPORT =
  /^(hloom|model\.safetensors\.index)\.json$|^model-\d+-of-\d+\.safetensors$|\.(mlirbc|(in|out)puts\.npz)$/;

/** The local files at `place`, which may be a SavedModel's folder or its graph, or an export's folder or its manifest. */
async function filesOf(place: string): Promise<string[]> {
  const url = urlOf(place);
  if (url.protocol !== "file:") return [];
  const path = fileURLToPath(url);
  // A TF.js model's shards lie beside it.
  if (/(?<!hloom)\.json$/i.test(path)) {
    const beside = await readdir(dirname(path)).catch(() => []);
    return [
      path,
      ...beside.filter((name) => /\.bin$|shard\d+of\d+$/.test(name)).map((name) => join(dirname(path), name)),
    ];
  }
  const folder = /(saved_model\.pb(txt)?|hloom\.json)$/.test(path) ? dirname(path) : path;
  const variables = await readdir(join(folder, "variables")).catch(() => []);
  const inside = ["saved_model.pb", "saved_model.pbtxt", ...variables.map((name) => join("variables", name))];
  const files = await readdir(folder).catch((): string[] => []);
  if (files.includes("hloom.json")) inside.push(...files.filter((name) => OF_AN_EXPORT.test(name)));
  return [path, ...inside.map((name) => join(folder, name))];
}

interface FileFlags {
  readonly out?: string;
  readonly profile?: string;
  readonly weights?: string;
  readonly constants?: readonly string[];
  readonly inputs?: readonly string[];
}

const isSavedExecutable = async (path: string): Promise<boolean> =>
  (await (await openAsBlob(path)).slice(1, 6).text()) === "HLOOM";

/**
 * A command writes over no file that it reads. But results may replace inputs, as the next state does the last, and a
 * saved executable may be compiled again in place, since it keeps its HLO.
 */
export async function refuseOverwriting(command: Command): Promise<void> {
  const { out, profile, weights, constants = [], inputs = [] } = command.opts<FileFlags>();
  const isSavedAgain = command.name() === "compile" && (await isSavedExecutable(out as string).catch(() => false));
  const model = [isSavedAgain ? undefined : command.args[0], weights, ...constants];
  for (const [flag, target, sources] of [
    ["--out", out, model],
    ["--profile", profile, [...model, ...inputs]],
  ] as const) {
    const identity = target === undefined ? undefined : await identityOf(target);
    if (!identity) continue;
    for (const file of (await Promise.all(sources.map((place) => (place ? filesOf(place) : [])))).flat()) {
      if ((await identityOf(file)) === identity)
        throw invalidArgument(`${flag}: ${target} is a file that this command reads, and would be lost. Name another.`);
    }
  }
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
