// A VJP in a `jax.export` file is flat. This names its arrays after those of the function that it differentiates.
import type { ArraySpec } from "./array-spec.js";
import { spell } from "./input-paths.js";
import { inputLayout, outputLayout } from "./layout.js";

interface Names {
  readonly inputs: readonly ArraySpec[];
  readonly outputNames: readonly (string | undefined)[];
}

interface FlatVjp {
  /** The function's inputs, and then the cotangents. */
  readonly inputs: readonly Omit<ArraySpec, "name">[];
  /** The output that each cotangent is for. */
  readonly cotangents: readonly number[];
  /** The input that each of its outputs is for. */
  readonly gradients: readonly number[];
}

/** It takes one more argument, nested as the function's result is, and its own result is nested as the arguments are. */
export function vjpNames({ inputs, outputNames }: Names, vjp: FlatVjp): Names {
  const { paths } = inputLayout(inputs);
  let root = "cotangent";
  for (let n = 2; paths.some(([argument]) => argument === root); n++) root = `cotangent${n}`;
  const results = outputLayout(
    outputNames.map((name, i) => ({ name: name ?? `result[${i}]`, dtype: "f32", shape: [] })),
  );
  const cotangents = vjp.cotangents.map((output, i) => ({
    ...vjp.inputs[inputs.length + i],
    name: spell([root, ...results.paths[output]]),
  }));
  return {
    inputs: [...inputs, ...cotangents],
    outputNames: vjp.gradients.map((input) => spell(["result", ...paths[input]])),
  };
}
