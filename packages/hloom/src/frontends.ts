import { signatureOf } from "@hloom/compiler";
import { type HloModule, parseHlo, UnknownOpsError } from "@hloom/hlo";
import { isKnownCallTarget } from "@hloom/interpreter";
import type { CustomCalls } from "@hloom/linalg";
import { invalidArgument, unimplemented } from "@hloom/status";
import { readUrl } from "#read-url";
import type { ArraySpec } from "./array-spec.js";

/** Program text, the bytes of a file, or where to get them. */
export type ProgramSource = string | Uint8Array | ArrayBuffer | URL;

export interface FrontendOptions {
  /** JavaScript routines for the program's custom calls, by target name. */
  readonly customCalls?: CustomCalls;
}

/** A program in any format, read but not yet given its shapes. */
export interface Program {
  readonly inputs: readonly ArraySpec[];
  readonly outputNames: readonly (string | undefined)[];
  toHlo(inputShapes: readonly (readonly number[] | undefined)[]): HloModule;
}

const FORMATS =
  "hloom reads HLO text, StableHLO text and bytecode, jax.export files, and HloModuleProto, HloProto and HloSnapshot.";

/** What a file that is no program looks like, by how it starts. */
const FOREIGN: readonly (readonly [RegExp, string])[] = [
  [/^.NUMPY/s, "a NumPy .npy array"],
  [/^PK[^a-z]{2}/i, "a zip archive, such as an .npz, .keras or PyTorch file"],
  [/^.HDF/s, "an HDF5 file"],
  [/^.{4}TFL3/s, "a TensorFlow Lite model"],
  [/^.{4}\0{4}\{/s, "a .safetensors file of weights"],
  [/^GGUF/, "a GGUF model"],
  [/^\0asm/, "a WebAssembly module"],
  [/^\s*<(!doctype|html)/i, "an HTML page"],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer"],
  [/^\s*(\{\s*"|\[\s*[{["])/, "JSON"],
  [/^\s*\{\s*lambda/, "a jaxpr"],
];

const MLIR_TEXT = /^\s*(#\w+ = |module\b|"builtin\.module"|"?func\.func\b)/m;
const HLO_TEXT = /^\s*(HloModule|ENTRY)\b|\bROOT\b|\bparameter\(\d/m;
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
  return { inputs, outputNames: program.outputNames, toHlo: (shapes) => program.toHlo(shapes) };
}

function refuseForeign(head: string): void {
  const [, kind] = FOREIGN.find(([pattern]) => pattern.test(head)) ?? [];
  if (kind) throw invalidArgument(`This looks like ${kind}, and not like a program. ${FORMATS}`);
}

async function fromText(text: string): Promise<Program> {
  const [hlo, mlir] = [HLO_TEXT, MLIR_TEXT].map((pattern) => pattern.exec(text)?.index ?? Number.POSITIVE_INFINITY);
  if (mlir < hlo) return fromStableHlo(text);
  if (hlo < Number.POSITIVE_INFINITY) return fromHlo(parseHlo(text));
  if (text.trim() === "") throw invalidArgument(`The program is empty. ${FORMATS}`);
  refuseForeign(text.slice(0, SNIFFED_BYTES));
  const hint = /^[^\n]{1,250}\.\w+$/.test(text) ? " A string is the program itself; to read a file, pass its URL." : "";
  throw invalidArgument(
    `Text that starts with ${JSON.stringify(text.slice(0, 40))} is not a program.${hint} ${FORMATS}`,
  );
}

async function fromBytes(bytes: Uint8Array): Promise<Program> {
  const start = bytes.subarray(0, SNIFFED_BYTES);
  const head = String.fromCharCode(...start);
  if (head.startsWith("ML\xefR")) return fromStableHlo(bytes);
  // Of the control characters, text has only white space, and the escape of a coloured log line.
  if (start.every((byte) => byte >= 0x20 || (byte >= 0x09 && byte <= 0x0d) || byte === 0x1b))
    return fromText(new TextDecoder().decode(bytes));
  refuseForeign(head);
  if (/^(\xff\xfe|\xfe\xff)/.test(head))
    throw invalidArgument("This looks like UTF-16 text. Save the program as UTF-8.");
  const proto = await import("@hloom/hlo/proto");
  if (proto.looksLikeHloProto(bytes)) return fromHlo(proto.decodeHloModule(bytes));
  if ((await import("@hloom/stablehlo")).looksLikeJaxExport(bytes)) return fromStableHlo(bytes);
  const kind =
    start[0] === 0x08 || start[0] === 0x0a
      ? "another protocol buffer, such as a TensorFlow graph or an ONNX model"
      : "binary data of an unknown kind";
  throw invalidArgument(`This looks like ${kind}. ${FORMATS}`);
}

async function fromSource(source: ProgramSource): Promise<Program> {
  if (typeof source === "string") return fromText(source);
  if (source instanceof URL) return fromBytes(await readUrl(source));
  if (source instanceof ArrayBuffer) return fromBytes(new Uint8Array(source));
  if (ArrayBuffer.isView(source)) return fromBytes(new Uint8Array(source.buffer, source.byteOffset, source.byteLength));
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
export async function readProgram(source: ProgramSource, { customCalls = {} }: FrontendOptions = {}): Promise<Program> {
  const program = await fromSource(source).catch((error) => {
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
