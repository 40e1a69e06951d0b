import { leafShapes } from "@hloom/shape";
import { type ArraySpec, fixedShape } from "../array-spec.js";
import type { Program } from "../frontends.js";
import { isMangled, parsePath } from "./paths.js";

/** The inputs of a program, each with its path where its name does not spell that. */
export function inputsWithPaths(program: Program): readonly ArraySpec[] {
  const { inputs, outputNames } = program;
  // Only a program that was read as HLO is without output names, and it has its module at hand.
  const isHlo = outputNames.length === 0 && inputs.some(isMangled) && inputs.every(fixedShape);
  if (!isHlo) return inputs;
  const paths = program
    .toHlo(inputs.map(fixedShape))
    .entry.parameters()
    .flatMap(({ shape, metadata }) => leafShapes(shape).map(() => (shape.kind === "array" && metadata?.opName) || ""));
  return inputs.map((input, i) => ((parsePath(paths[i])?.length ?? 0) > 1 ? { ...input, path: paths[i] } : input));
}
