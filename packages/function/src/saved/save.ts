import { type Backend, bindConstants, compileModule, signatureOf } from "@hloom/compiler";
import type { Executable, Port } from "@hloom/runtime";
import { serializeExecutable } from "@hloom/runtime/serialization";
import { invalidArgument } from "@hloom/status";
import { fixedShape, formatSpec } from "@hloom/tree";
import { bindProgram } from "../bound-program.js";
import type { BindOptions, FunctionOptions } from "../options.js";
import type { Program } from "../program.js";
import { RELEASE } from "../release.js";
import { stopBetweenPasses } from "../static-program.js";
import { bakeConstants } from "./bake-constants.js";
import { moduleToSource, withoutMetadata } from "./source.js";

export interface SaveTarget {
  readonly backend: Backend;
  /** The least that a device's `capabilities` must be to run `executable`. */
  requirementsOf(executable: Executable): Record<string, number>;
}

export interface SaveProgramOptions extends BindOptions, Pick<FunctionOptions, "customCalls"> {
  /** Leaves out the metadata of the ops, which names the files that they came from. */
  readonly stripSourcePaths?: boolean;
  /** A saved executable keeps no state, so a SavedModel whose results depend on any is refused without this. */
  readonly variables?: "reset";
}

const renamed = (ports: readonly Port[], names: readonly (string | undefined)[]): Port[] =>
  ports.map(({ name, shape }, i) => ({ name: names[i] ?? name, shape }));

export async function saveProgram(
  program: Program,
  target: SaveTarget,
  options: SaveProgramOptions = {},
): Promise<Uint8Array> {
  const { graph } = program;
  const refusesState = options.variables !== "reset";
  const frozen: Program = graph ? { ...program, toHlo: (shapes) => graph.toFrozenHlo(shapes, refusesState) } : program;
  const { allInputs: inputs, constants, toHlo } = await bindProgram(frozen, options);
  const open = inputs.findIndex((input) => !fixedShape(input));
  if (open >= 0) {
    throw invalidArgument(
      `Input ${open} (${inputs[open].name}): a saved executable needs fixed shapes, found ${formatSpec(inputs[open])}. Pass inputShapes.`,
    );
  }
  const unbound = toHlo();
  const { bound } = bindConstants(signatureOf(unbound).inputs, constants);
  const baked = bakeConstants(unbound, bound);
  // Before compiling, since a callback's thunk keeps its line.
  const module = options.stripSourcePaths ? withoutMetadata(baked) : baked;
  const compiled = await compileModule(module, target.backend, {
    customCalls: options.customCalls,
    onPass: stopBetweenPasses(options.signal),
  });
  const inputNames = inputs.filter((_, i) => !bound.has(i)).map(({ name, path }) => path ?? name);
  return serializeExecutable(
    {
      ...compiled,
      inputs: renamed(compiled.inputs, inputNames),
      outputs: renamed(compiled.outputs, program.outputNames),
    },
    {
      requirements: target.requirementsOf(compiled),
      producer: RELEASE,
      source: moduleToSource(module),
    },
  );
}
