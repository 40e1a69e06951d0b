import { signatureOf } from "@hloom/compiler";
import type { HloModule } from "@hloom/hlo";
import type { SavedExecutable } from "@hloom/runtime/serialization";
import { leafShapes } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { type ArraySpec, fixedShape, specOf, withParameterPaths } from "@hloom/tree";
import type { GraphProgram } from "./graph/graph-program.js";
import type { InputShapes } from "./options.js";

/** A program in any format, read but not yet given its shapes. */
export interface Program {
  readonly inputs: readonly ArraySpec[];
  readonly outputNames: readonly (string | undefined)[];
  /** The file that it came from, if that has code, which may save compiling it. */
  readonly saved?: SavedExecutable;
  /** Of a TensorFlow graph, which may be more than its HLO. */
  readonly graph?: GraphProgram;
  /** The weights that came with it, which are bound unless the option `weights` gives others. */
  readonly weights?: URL;
  /** Two `.npz` files that came with it: its other inputs, and what JAX gave for them. */
  readonly sample?: { readonly inputs: URL; readonly outputs: URL };
  toHlo(inputShapes: InputShapes): HloModule;
  /** Its vector-Jacobian product, where its file holds that. */
  vjp?(): Program;
}

/** The VJP of this order: the program itself for 0, its VJP for 1, and the VJP of that for 2. */
export function vjpOf(program: Program, order = 0): Program {
  let current = program;
  for (let found = 0; found < order; found++) {
    if (!current.vjp) {
      throw invalidArgument(
        `vjp: the program has ${found ? `VJPs up to order ${found}` : "no VJP"}. ` +
          `Give a jax.export file that was written by serialize(vjp_order=${order}).`,
      );
    }
    current = current.vjp();
  }
  return current;
}

export const programOf = (module: HloModule): Program => ({
  inputs: signatureOf(module).inputs.map(specOf),
  outputNames: [],
  toHlo: () => module,
});

/** The inputs of a program, each with its path where its name does not spell that. */
export function inputsWithPaths(program: Program): readonly ArraySpec[] {
  const { inputs, outputNames } = program;
  // Only a program that was read as HLO is without output names, and it has its module at hand.
  if (outputNames.length > 0 || !inputs.every(fixedShape)) return inputs;
  return withParameterPaths(inputs, () =>
    program
      .toHlo(inputs.map(fixedShape))
      .entry.parameters()
      .flatMap(({ shape, metadata }) =>
        leafShapes(shape).map(() => (shape.kind === "array" && metadata?.opName) || ""),
      ),
  );
}
