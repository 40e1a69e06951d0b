import type { HloModule } from "@hloom/hlo";
import { invalidArgument } from "@hloom/status";
import { isBytecode, readBytecode } from "./bytecode/reader.js";
import { type JaxExport, looksLikeJaxExport, readJaxExport } from "./jax-export.js";
import { lowerModule } from "./lower/entry.js";
import { isKnownOperation } from "./lower/rules.js";
import { textOf } from "./mlir/ir.js";
import { entryFunction, type MlirModule, toModule } from "./mlir/module.js";
import { readSignature, type Signature, type StableHloInput } from "./signature.js";
import { parseText } from "./text/parser.js";
import { allPositions, type Positions, type VjpOrigins, withoutFloat0 } from "./vjp.js";

/** A program that has been read, and may still have symbolic dimensions. */
export interface StableHloProgram {
  readonly name: string;
  /** Flat, in the order of the HLO module's parameters. */
  readonly inputs: readonly StableHloInput[];
  /** For a jax.export file, each input's place in `(args, kwargs)`, such as `args[0]['w']`. */
  readonly treePaths?: readonly (string | undefined)[];
  /** One for each array of the result, depth first. */
  readonly outputNames: readonly (string | undefined)[];
  /** A new, verified module for inputs of these shapes. An input without symbolic dimensions needs none. */
  toHlo(inputShapes?: readonly (readonly number[] | undefined)[]): HloModule;
  /** Its VJP, where a jax.export file holds that. */
  readonly vjp?: () => StableHloProgram & VjpOrigins;
}

export interface StableHloOptions {
  /**
   * The platforms that the module was lowered for, in lower case, where the file does not say, as in TensorFlow's
   * XlaCallModule. With two or more, the first argument is the index of a platform, and is not among the inputs.
   */
  readonly platforms?: readonly string[];
}

/** Reads MLIR text, or the bytes of MLIR bytecode or of a serialized `jax.export`. */
export function readStableHlo(
  source: string | Uint8Array,
  { platforms = [] }: StableHloOptions = {},
): StableHloProgram {
  if (typeof source === "string") return toProgram(toModule(parseText(source, isKnownOperation)), platforms);
  if (!(source instanceof Uint8Array)) throw invalidArgument(`Expected a string or a Uint8Array, got ${typeof source}`);
  if (isBytecode(source)) return toProgram(readBytecode(source), platforms);
  if (looksLikeJaxExport(source)) {
    const exported = readJaxExport(source);
    return toProgram(readBytecode(exported.module), exported.platforms, exported);
  }
  const start = Array.from(source.subarray(0, 8), (byte) => byte.toString(16).padStart(2, "0")).join(" ");
  throw invalidArgument(
    `Expected MLIR bytecode or a jax.export file, found ${source.length} bytes${start && ` that start with ${start}`}. ` +
      "MLIR text is read from a string.",
  );
}

function toProgram(module: MlirModule, platforms: readonly string[], exported?: JaxExport): StableHloProgram {
  const signature = readSignature(module, entryFunction(module), platforms, exported);
  return withSignature(module, signature, allPositions(signature), exported);
}

function toVjp(exported: JaxExport, primal: Positions): StableHloProgram & VjpOrigins {
  const module = readBytecode(exported.module);
  const entry = entryFunction(module);
  const whole = readSignature(module, entry, exported.platforms, exported);
  const { signature, positions, origins } = withoutFloat0(whole, entry, primal);
  return { ...withSignature(module, signature, positions, exported), treePaths: undefined, ...origins };
}

function withSignature(
  module: MlirModule,
  signature: Signature,
  positions: Positions,
  exported?: JaxExport,
): StableHloProgram {
  const entry = entryFunction(module);
  const vjp = exported?.vjp;
  const name = textOf(module.attributes.get("sym_name")) || exported?.name || "main";
  return {
    name,
    inputs: signature.inputs,
    ...(exported && { treePaths: exported.inputs.map((input) => input.name) }),
    outputNames: signature.outputNames,
    toHlo: (inputShapes = []) => lowerModule(name, module, entry, signature, inputShapes),
    ...(vjp && { vjp: () => toVjp(vjp(), positions) }),
  };
}
