import {
  compatible,
  formatShape,
  minorToMajor,
  type Shape,
  sameNumbers,
  tupleShape,
  withExplicitLayout,
} from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import type { HloModule, ProgramShape } from "./ir/module.js";
import { ShapeChecker } from "./limits.js";

const asTuple = ({ parameters, result }: ProgramShape): Shape => tupleShape([...parameters, result]);

export const formatProgramShape = ({ parameters, result }: ProgramShape, layouts = false): string =>
  `${formatShape(tupleShape(parameters), { layouts })}->${formatShape(result, { layouts })}`;

/** The entry's signature with every layout spelled out. A named layout that a pass has outdated is passed over. */
export function entryLayout({ entry, entryComputationLayout: named }: HloModule): ProgramShape {
  const own = { parameters: entry.parameters().map((parameter) => parameter.shape), result: entry.root.shape };
  const { parameters, result } = named && compatible(asTuple(named), asTuple(own)) ? named : own;
  return { parameters: parameters.map(withExplicitLayout), result: withExplicitLayout(result) };
}

/** For compatible shapes. */
function sameLayouts(a: Shape, b: Shape): boolean {
  if (a.kind === "tuple" && b.kind === "tuple") return a.elements.every((e, i) => sameLayouts(e, b.elements[i]));
  return a === b || a.kind !== "array" || b.kind !== "array" || sameNumbers(minorToMajor(a), minorToMajor(b));
}

/** Records the layouts that a program names for its boundary, if they say more than its instructions do. */
export function setEntryLayout(module: HloModule, named: ProgramShape): void {
  const own = entryLayout(module);
  if (!compatible(asTuple(named), asTuple(own))) {
    const shapes = `${formatProgramShape(own)}, got ${formatProgramShape(named)}`;
    throw invalidArgument(`entry_computation_layout: expected the signature of ${module.entry.name}, ${shapes}`);
  }
  const shapes = new ShapeChecker();
  for (const shape of [...named.parameters, named.result]) shapes.check(shape);
  const explicit = { parameters: named.parameters.map(withExplicitLayout), result: withExplicitLayout(named.result) };
  if (!sameLayouts(asTuple(explicit), asTuple(own))) module.entryComputationLayout = explicit;
}
