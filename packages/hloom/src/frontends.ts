import { type ReadOptions, readUrl, UrlReader } from "@hloom/array-io/url";
import { type Program, programOf, type UnreadProgram, vjpOf } from "@hloom/function";
import { parseHlo, UnknownOpsError } from "@hloom/hlo";
import { isKnownCallTarget } from "@hloom/interpreter/core";
import type { CustomCalls } from "@hloom/linalg";
import type { StableHloProgram, VjpOrigins } from "@hloom/stablehlo";
import { HloomError, invalidArgument, throwIfAborted, unimplemented } from "@hloom/status";
import type { OpenFile } from "@hloom/tf2xla";
import { vjpNames, withUnusedPlaced } from "@hloom/tree";
import { FORMATS, refuseForeign } from "./foreign-formats.js";
import {
  adviceOnFolder,
  checkTensorFlowOptions,
  filesAt,
  filesBeside,
  fromFiles,
  fromGraphDef,
  fromSavedModel,
  fromTfjs,
  GRAPH_DEF_TEXT,
  hasFilesBeside,
  hasSavedModel,
  isTfjs,
  looksLikeGraphDef,
  looksLikeSavedModel,
  refuseTensorFlowOptions,
  type TensorFlowOptions,
} from "./tensorflow.js";

/** Program text, the bytes of a file, or where to get them. A SavedModel or a TF.js model is a URL, or its files by path. */
export type ProgramSource = string | Uint8Array | ArrayBuffer | URL | ReadonlyMap<string, Uint8Array | Blob>;

export interface FrontendOptions extends TensorFlowOptions, ReadOptions {
  /** JavaScript routines for the program's custom calls, by target name. */
  readonly customCalls?: CustomCalls;
  /** Takes the VJP of this order from a `jax.export` file, in place of its function. */
  readonly vjp?: number;
}

const MLIR_TEXT = /^[ \t\uFEFF]*(#\w+ = |module( @| attributes|[ \t]*\{)|"builtin\.module"|"?func\.func\b)/m;
const HLO_TEXT = /^[ \t\uFEFF]*(HloModule|ENTRY)\b|\bROOT\s+%?[\w.-]+\s*=|\bparameter\(\d/m;
const PAGE = /^\s*[<[{]/;
const SNIFFED_BYTES = 4096;

/** The start of a file, with a character for each byte. */
const headOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, SNIFFED_BYTES));

/** Of the control characters, text has only white space, and the escape of a coloured log line. */
const isText = (bytes: Uint8Array): boolean =>
  bytes.subarray(0, SNIFFED_BYTES).every((byte) => byte >= 0x20 || (byte >= 0x09 && byte <= 0x0d) || byte === 0x1b);

async function fromStableHlo(source: string | Uint8Array): Promise<Program> {
  const program = (await import("@hloom/stablehlo")).readStableHlo(source);
  const inputs = program.inputs.map(({ name, dtype, shape }, i) => ({ name: name ?? `arg${i}`, dtype, shape }));
  return named(program, { inputs: withUnusedPlaced(inputs, program.treePaths), outputNames: program.outputNames });
}

function named({ toHlo, vjp }: StableHloProgram, names: Pick<Program, "inputs" | "outputNames">): Program {
  const withNames = (flat: StableHloProgram & VjpOrigins) => named(flat, vjpNames(names, flat));
  return { ...names, toHlo, ...(vjp && { vjp: () => withNames(vjp()) }) };
}

async function fromText(text: string, options: FrontendOptions, folder?: OpenFile): Promise<Program> {
  if (isTfjs(text)) return fromTfjs(text, folder, options);
  if (GRAPH_DEF_TEXT.test(text)) return fromGraphDef(text, options);
  const [hlo, mlir] = [HLO_TEXT, MLIR_TEXT].map((pattern) => pattern.exec(text)?.index ?? Number.POSITIVE_INFINITY);
  if (Math.min(hlo, mlir) < Number.POSITIVE_INFINITY) refuseTensorFlowOptions(options);
  if (mlir < hlo) return fromStableHlo(text);
  if (hlo < Number.POSITIVE_INFINITY) return programOf(parseHlo(text));
  if (text.trim() === "") throw invalidArgument(`The program is empty. ${FORMATS}`);
  refuseForeign(text.slice(0, SNIFFED_BYTES));
  const hint = /^[^\n]{1,250}\.\w+$/.test(text) ? " A string is the program itself; to read a file, pass its URL." : "";
  throw invalidArgument(
    `Text that starts with ${JSON.stringify(text.slice(0, 40))} is not a program.${hint} ${FORMATS}`,
  );
}

async function fromBytes(bytes: Uint8Array, options: FrontendOptions, folder?: OpenFile): Promise<Program> {
  const head = headOf(bytes);
  const other = (read: () => Program | Promise<Program>) => {
    refuseTensorFlowOptions(options);
    return read();
  };
  if (head.startsWith("\x89HLOOM"))
    return other(async () => (await import("@hloom/function/saved")).readSavedProgram(bytes));
  if (head.startsWith("ML\xefR")) return other(() => fromStableHlo(bytes));
  if (looksLikeSavedModel(head)) return fromSavedModel(filesBeside(bytes, folder), options);
  if (isText(bytes)) return fromText(new TextDecoder().decode(bytes), options, folder);
  refuseForeign(head);
  if (/^(\xff\xfe|\xfe\xff)/.test(head))
    throw invalidArgument("This looks like UTF-16 text. Save the program as UTF-8.");
  const proto = await import("@hloom/hlo/proto");
  if (proto.looksLikeHloProto(bytes)) return other(() => programOf(proto.decodeHloModule(bytes)));
  if (looksLikeGraphDef(head)) return fromGraphDef(bytes, options, folder === undefined);
  if ((await import("@hloom/stablehlo")).looksLikeJaxExport(bytes)) return other(() => fromStableHlo(bytes));
  const kind =
    bytes[0] === 0x08 || bytes[0] === 0x0a
      ? "another protocol buffer, such as an ONNX model or a TensorFlow MetaGraphDef"
      : "binary data of an unknown kind";
  throw invalidArgument(`This looks like ${kind}. ${FORMATS}`);
}

const withKey = (
  content: string | Uint8Array,
  options: FrontendOptions,
  read: () => Promise<Program>,
): UnreadProgram => {
  const { feeds, fetches, signature, vjp } = options;
  const isWhole = typeof content === "string" || !hasFilesBeside(headOf(content));
  return { key: isWhole ? { content, readerOptions: { feeds, fetches, signature, vjp } } : undefined, read };
};

const openBytes = (bytes: Uint8Array, options: FrontendOptions, folder?: OpenFile): UnreadProgram =>
  withKey(bytes, options, () => fromBytes(bytes, options, folder));

/** A function of what `hloom.export` wrote, if that is what `url` has. */
async function openExport(url: URL, { signature, ...options }: FrontendOptions): Promise<UnreadProgram | undefined> {
  const found = await (await import("@hloom/function/export-folder")).findExported(url, signature, options);
  if (!found) return undefined;
  const { program, ...beside } = found;
  // Progress is that of the weights, where there are any.
  const { key, read } = openBytes(
    await readUrl(program, beside.weights ? { signal: options.signal } : options),
    options,
  );
  return { key: beside.weights ? undefined : key, read: async () => ({ ...(await read()), ...beside }) };
}

/** A folder's URL need not end in a slash, and a server answers for a folder with an error or with a page. */
async function openAt(url: URL, options: FrontendOptions): Promise<UnreadProgram> {
  if (url.protocol === "data:" || url.protocol === "blob:") return openBytes(await readUrl(url, options), options);
  const reader = new UrlReader(options);
  const finishing = ({ read }: UnreadProgram): UnreadProgram => ({
    read: async () => {
      const program = await read();
      reader.finish();
      return program;
    },
  });
  const folder = filesAt(url, reader);
  const openFolder = async () =>
    (await openExport(url, options)) ??
    ((await hasSavedModel(folder)) ? finishing({ read: () => fromSavedModel(folder, options) }) : undefined);
  const asFolder = /\/(hloom\.json)?$/.test(url.pathname) && (await openFolder());
  if (asFolder) return asFolder;
  let bytes: Uint8Array;
  try {
    bytes = await reader.read(url);
  } catch (error) {
    const found = await openFolder();
    if (found) return found;
    if (!(error instanceof HloomError)) throw error;
    const isFolder = url.protocol === "file:" ? error.code === "INVALID_ARGUMENT" : url.pathname.endsWith("/");
    throw isFolder
      ? new HloomError(error.code, `${error.message.replace(/\.$/, "")}. ${await adviceOnFolder(url)}`, {
          cause: error,
        })
      : error;
  }
  const isPage = url.protocol !== "file:" && isText(bytes) && PAGE.test(headOf(bytes));
  const behindPage = isPage && !/\.json$/.test(url.pathname) && (await openFolder());
  if (behindPage) return behindPage;
  const file = openBytes(bytes, options, filesAt(new URL(`.${url.search}`, url), reader));
  if (!file.key) return finishing(file);
  reader.finish();
  return file;
}

async function open(source: ProgramSource, options: FrontendOptions): Promise<UnreadProgram> {
  checkTensorFlowOptions(options);
  if (typeof source === "string") return withKey(source, options, () => fromText(source, options));
  if (source instanceof URL) return openAt(source, options);
  if (source instanceof Map) return { read: () => fromFiles(source, options) };
  if (source instanceof ArrayBuffer) return openBytes(new Uint8Array(source), options);
  if (ArrayBuffer.isView(source))
    return openBytes(new Uint8Array(source.buffer, source.byteOffset, source.byteLength), options);
  throw invalidArgument(`Expected a program as text, bytes or a URL, got ${source === null ? "null" : typeof source}.`);
}

/** A frontend stops at unknown ops, before a backend could list the unknown custom calls. The user needs both. */
function withUnknownCalls(error: unknown, customCalls: CustomCalls): unknown {
  if (!(error instanceof UnknownOpsError)) return error;
  const lines = error.customCalls
    .filter(({ target }) => !isKnownCallTarget(target, customCalls))
    .map(({ target, place }) => `\n  custom call "${target}" at ${place}`);
  return lines.length > 0 ? unimplemented(`${error.message}\nNor are these custom calls:${lines.join("")}`) : error;
}

function withFullErrors(program: Program, customCalls: CustomCalls): Program {
  return {
    ...program,
    toHlo: (shapes) => {
      try {
        return program.toHlo(shapes);
      } catch (error) {
        throw withUnknownCalls(error, customCalls);
      }
    },
  };
}

const isProgram = (source: ProgramSource | Program): source is Program =>
  typeof (source as Program | undefined)?.toHlo === "function";

/** Gets the program's file. Reading it tells the format from the content, and loads only the frontend that it needs. */
export async function openSource(source: ProgramSource | Program, options: FrontendOptions): Promise<UnreadProgram> {
  if (isProgram(source)) return { read: async () => vjpOf(source, options.vjp) };
  const { customCalls = {}, signal } = options;
  const fail = (error: unknown): never => {
    // A probe for a SavedModel that was stopped looks like one that found none.
    if (signal) throwIfAborted("Reading the program", signal);
    throw withUnknownCalls(error, customCalls);
  };
  const { key, read } = await open(source, options).catch(fail);
  return { key, read: async () => withFullErrors(vjpOf(await read().catch(fail), options.vjp), customCalls) };
}

/** Reads a program in any format, and compiles nothing. */
export const readProgram = async (source: ProgramSource, options: FrontendOptions = {}): Promise<Program> =>
  (await openSource(source, options)).read();
