// The entry `@hloom/function/export-folder`: the manifest of a folder that `hloom.export` wrote in Python.
import { type ReadOptions, readUrl } from "@hloom/array-io/url";
import { HloomError, invalidArgument, unimplemented } from "@hloom/status";
import type { Program } from "./program.js";

const MANIFEST = "hloom.json";
const LATEST_VERSION = 1;

/** One function of the folder. */
export interface ExportedFunction extends Pick<Program, "weights" | "sample"> {
  readonly program: URL;
}

type Fields = Readonly<Record<string, unknown>>;

const isRecord = (value: unknown): value is Fields => typeof value === "object" && value !== null;

/** With the folder's query, which may hold an access token. */
function fileIn(folder: URL, name: string): URL {
  const file = new URL(folder);
  file.pathname = `${folder.pathname.replace(/\/(hloom\.json)?$/, "")}/${encodeURIComponent(name)}`;
  return file;
}

/** Nothing where there is no such file, or a server answers for it with a page. */
async function manifestIn(folder: URL, { signal }: ReadOptions): Promise<string | undefined> {
  const bytes = await readUrl(fileIn(folder, MANIFEST), { signal }).catch((error) => {
    if (folder.pathname.endsWith(`/${MANIFEST}`)) throw error;
  });
  const text = bytes ? new TextDecoder().decode(bytes) : undefined;
  return text && !/^\s*</.test(text) ? text : undefined;
}

/**
 * Finds the function `name` of the export at `url`, which is its folder or its manifest. An export of one function
 * needs no name. Gives nothing if the folder holds no export.
 */
export async function findExported(
  url: URL,
  name: string | undefined,
  options: ReadOptions = {},
): Promise<ExportedFunction | undefined> {
  const text = await manifestIn(url, options);
  if (text === undefined) return undefined;
  const damaged = (why: string) => new HloomError("DATA_LOSS", `${fileIn(url, MANIFEST)} is damaged: ${why}.`);
  let manifest: unknown;
  try {
    manifest = JSON.parse(text);
  } catch (error) {
    throw damaged((error as Error).message);
  }
  if (!isRecord(manifest) || manifest.format !== "hloom-export") throw damaged('expected the format "hloom-export"');
  const { version, programs, weights } = manifest;
  if (typeof version === "number" && version > LATEST_VERSION)
    throw unimplemented(`The export at ${url} has version ${version}, and ${LATEST_VERSION} is read. Update hloom.`);
  if (!isRecord(programs)) throw damaged("it lists no programs");

  const names = Object.keys(programs);
  const chosen = name ?? (names.length === 1 ? names[0] : undefined);
  if (chosen === undefined || !names.includes(chosen)) {
    const listed = names.map((one) => JSON.stringify(one)).join(", ");
    throw invalidArgument(
      `signature: expected one of the export's functions, ${listed}, got ${JSON.stringify(name) ?? "none"}.`,
    );
  }
  const file = (value: unknown): URL => {
    if (typeof value === "string" && !/^\.*$|[/\\]/.test(value)) return fileIn(url, value);
    throw damaged(`expected the name of a file in its folder, found ${JSON.stringify(value)}`);
  };
  const { program, inputs, outputs } = isRecord(programs[chosen]) ? programs[chosen] : ({} as Fields);
  return {
    program: file(program),
    ...(weights !== undefined && { weights: file(weights) }),
    ...(inputs !== undefined && { sample: { inputs: file(inputs), outputs: file(outputs) } }),
  };
}
