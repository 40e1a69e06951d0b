import { signatureOf } from "@hloom/compiler";
import { type HloModule, parseHlo, UnknownOpsError } from "@hloom/hlo";
import { isKnownCallTarget } from "@hloom/interpreter";
import type { CustomCalls } from "@hloom/linalg";
import { HloomError, invalidArgument, unimplemented } from "@hloom/status";
import { readUrl } from "#read-url";
import type { ArraySpec } from "./array-spec.js";
import { FORMATS, refuseForeign } from "./foreign-formats.js";
import {
  checkTensorFlowOptions,
  filesAt,
  filesBeside,
  filesIn,
  fromGraphDef,
  fromSavedModel,
  GRAPH_DEF_TEXT,
  hasSavedModel,
  looksLikeGraphDef,
  looksLikeSavedModel,
  refuseTensorFlowOptions,
  type TensorFlowOptions,
} from "./tensorflow.js";
import { withUnusedPlaced } from "./tree/unused-inputs.js";

/** Program text, the bytes of a file, or where to get them. A SavedModel is a folder's URL, or its files by path. */
export type ProgramSource = string | Uint8Array | ArrayBuffer | URL | ReadonlyMap<string, Uint8Array | Blob>;

export interface FrontendOptions extends TensorFlowOptions {
  /** JavaScript routines for the program's custom calls, by target name. */
  readonly customCalls?: CustomCalls;
}

/** A program in any format, read but not yet given its shapes. */
export interface Program {
  readonly inputs: readonly ArraySpec[];
  readonly outputNames: readonly (string | undefined)[];
  toHlo(inputShapes: readonly (readonly number[] | undefined)[]): HloModule;
}

const MLIR_TEXT = /^[ \t\uFEFF]*(#\w+ = |module( @| attributes|[ \t]*\{)|"builtin\.module"|"?func\.func\b)/m;
const HLO_TEXT = /^[ \t\uFEFF]*(HloModule|ENTRY)\b|\bROOT\s+%?[\w.-]+\s*=|\bparameter\(\d/m;
const PAGE = /^\s*[<[{]/;
const SNIFFED_BYTES = 4096;

function fromHlo(module: HloModule): Program {
  const inputs = signatureOf(module).inputs.map(({ name, shape }) => ({
    name,
    dtype: shape.dtype,
    shape: shape.dimensions,
  }));
  return { inputs, outputNames: [], toHlo: () => module };
}

async function fromStableHlo(source: string | Uint8Array): Promise<Program> {
  const program = (await import("@hloom/stablehlo")).readStableHlo(source);
  const inputs = program.inputs.map(({ name, dtype, shape }, i) => ({ name: name ?? `arg${i}`, dtype, shape }));
  return {
    inputs: withUnusedPlaced(inputs, program.treePaths),
    outputNames: program.outputNames,
    toHlo: (shapes) => program.toHlo(shapes),
  };
}

async function fromText(text: string, options: FrontendOptions): Promise<Program> {
  if (GRAPH_DEF_TEXT.test(text)) return fromGraphDef(text, options);
  const [hlo, mlir] = [HLO_TEXT, MLIR_TEXT].map((pattern) => pattern.exec(text)?.index ?? Number.POSITIVE_INFINITY);
  if (Math.min(hlo, mlir) < Number.POSITIVE_INFINITY) refuseTensorFlowOptions(options);
  if (mlir < hlo) return fromStableHlo(text);
  if (hlo < Number.POSITIVE_INFINITY) return fromHlo(parseHlo(text));
  if (text.trim() === "") throw invalidArgument(`The program is empty. ${FORMATS}`);
  refuseForeign(text.slice(0, SNIFFED_BYTES));
  const hint = /^[^\n]{1,250}\.\w+$/.test(text) ? " A string is the program itself; to read a file, pass its URL." : "";
  throw invalidArgument(
    `Text that starts with ${JSON.stringify(text.slice(0, 40))} is not a program.${hint} ${FORMATS}`,
  );
}

async function fromBytes(bytes: Uint8Array, options: FrontendOptions, url?: URL): Promise<Program> {
  const start = bytes.subarray(0, SNIFFED_BYTES);
  const head = String.fromCharCode(...start);
  const other = (read: () => Program | Promise<Program>) => {
    refuseTensorFlowOptions(options);
    return read();
  };
  if (head.startsWith("\x89HLOOM"))
    return other(async () => (await import("./saved-program.js")).readSavedProgram(bytes));
  if (head.startsWith("ML\xefR")) return other(() => fromStableHlo(bytes));
  if (looksLikeSavedModel(head)) return fromSavedModel(filesBeside(bytes, url), options);
  // Of the control characters, text has only white space, and the escape of a coloured log line.
  if (start.every((byte) => byte >= 0x20 || (byte >= 0x09 && byte <= 0x0d) || byte === 0x1b))
    return fromText(new TextDecoder().decode(bytes), options);
  refuseForeign(head);
  if (/^(\xff\xfe|\xfe\xff)/.test(head))
    throw invalidArgument("This looks like UTF-16 text. Save the program as UTF-8.");
  const proto = await import("@hloom/hlo/proto");
  if (proto.looksLikeHloProto(bytes)) return other(() => fromHlo(proto.decodeHloModule(bytes)));
  if (looksLikeGraphDef(head)) return fromGraphDef(bytes, options, url === undefined);
  if ((await import("@hloom/stablehlo")).looksLikeJaxExport(bytes)) return other(() => fromStableHlo(bytes));
  const kind =
    start[0] === 0x08 || start[0] === 0x0a
      ? "another protocol buffer, such as an ONNX model or a TensorFlow MetaGraphDef"
      : "binary data of an unknown kind";
  throw invalidArgument(`This looks like ${kind}. ${FORMATS}`);
}

/** A folder's URL need not end in a slash, and a server answers for a folder with an error or with a page. */
async function fromUrl(url: URL, options: FrontendOptions): Promise<Program> {
  if (url.protocol === "data:" || url.protocol === "blob:") return fromBytes(await readUrl(url), options);
  const folder = filesAt(url);
  const isSavedModel = () => hasSavedModel(folder);
  if (url.pathname.endsWith("/") && (await isSavedModel())) return fromSavedModel(folder, options);
  let bytes: Uint8Array;
  try {
    bytes = await readUrl(url);
  } catch (error) {
    if (await isSavedModel()) return fromSavedModel(folder, options);
    if (!(error instanceof HloomError)) throw error;
    const isFolder = url.protocol === "file:" ? error.code === "INVALID_ARGUMENT" : url.pathname.endsWith("/");
    const hint = "A folder must be a SavedModel, with a saved_model.pb in it.";
    throw isFolder
      ? new HloomError(error.code, `${error.message.replace(/\.$/, "")}. ${hint}`, { cause: error })
      : error;
  }
  if (url.protocol !== "file:" && PAGE.test(String.fromCharCode(...bytes.subarray(0, 64))) && (await isSavedModel()))
    return fromSavedModel(folder, options);
  return fromBytes(bytes, options, url);
}

async function fromSource(source: ProgramSource, options: FrontendOptions): Promise<Program> {
  checkTensorFlowOptions(options);
  if (typeof source === "string") return fromText(source, options);
  if (source instanceof URL) return fromUrl(source, options);
  if (source instanceof Map) return fromSavedModel(filesIn(source), options);
  if (source instanceof ArrayBuffer) return fromBytes(new Uint8Array(source), options);
  if (ArrayBuffer.isView(source))
    return fromBytes(new Uint8Array(source.buffer, source.byteOffset, source.byteLength), options);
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

/** Tells the format from the content, and loads only the frontend that it needs. */
export async function readProgram(source: ProgramSource, options: FrontendOptions = {}): Promise<Program> {
  const { customCalls = {} } = options;
  const program = await fromSource(source, options).catch((error) => {
    throw withUnknownCalls(error, customCalls);
  });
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
