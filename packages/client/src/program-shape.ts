import type { HloModule, InputOutputAlias, ProgramShape } from "@hloom/hlo";
import type { Executable, Port } from "@hloom/runtime";
import { type ArrayShape, compatible, leafShapes, type Shape, tupleShape, withExplicitLayout } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { checkCompatible, checkShape } from "./shape-tree.js";

export interface LayoutOptions {
  /** One for each parameter. Where a shape names no layout, the program's own holds, or else row-major. */
  readonly argumentLayouts?: readonly Shape[];
  readonly resultLayout?: Shape;
}

const asTuple = ({ parameters, result }: ProgramShape): Shape => tupleShape([...parameters, result]);

function overlay(own: Shape, wanted: Shape): Shape {
  if (own.kind === "tuple" && wanted.kind === "tuple")
    return tupleShape(own.elements.map((element, i) => overlay(element, wanted.elements[i])));
  return wanted.kind === "array" && wanted.layout ? wanted : own;
}

function chooseLayout(place: string, own: Shape, wanted: Shape = own): Shape {
  if (wanted === own) return withExplicitLayout(own);
  checkShape(place, wanted);
  checkCompatible(place, own, wanted);
  return withExplicitLayout(overlay(own, wanted));
}

/** The module's signature, with every layout chosen. */
export function chooseProgramShape(module: HloModule, { argumentLayouts, resultLayout }: LayoutOptions): ProgramShape {
  const { entry, entryComputationLayout: named } = module;
  const own = { parameters: entry.parameters().map(({ shape }) => shape), result: entry.root.shape };
  const { parameters, result } = named && compatible(asTuple(named), asTuple(own)) ? named : own;
  if (argumentLayouts && argumentLayouts.length !== parameters.length) {
    throw invalidArgument(
      `Expected a shape for each of the ${parameters.length} parameters of ${module.name}, got ${argumentLayouts.length}.`,
    );
  }
  return {
    parameters: parameters.map((shape, i) => chooseLayout(`The shape of parameter ${i}`, shape, argumentLayouts?.[i])),
    result: chooseLayout("The shape of the result", result, resultLayout),
  };
}

export const arraysOf = (shapes: readonly Shape[]): ArrayShape[] =>
  leafShapes(tupleShape(shapes)).map(({ shape }) => shape);

/** `given`, if it has the executable's arrays. By default each input is a parameter, and the outputs are one tuple. */
export function programShapeOf({ inputs, outputs }: Executable, given?: ProgramShape): ProgramShape {
  const shapesOf = (ports: readonly Port[]) => ports.map(({ shape }) => shape);
  const { parameters, result } = given ?? { parameters: shapesOf(inputs), result: tupleShape(shapesOf(outputs)) };
  if (given) {
    checkShape("programShape.parameters", tupleShape(parameters));
    checkShape("programShape.result", result);
    checkCompatible("programShape.parameters", tupleShape(shapesOf(inputs)), tupleShape(arraysOf(parameters)));
    checkCompatible("programShape.result", tupleShape(shapesOf(outputs)), tupleShape(arraysOf([result])));
  }
  return { parameters: parameters.map(withExplicitLayout), result: withExplicitLayout(result) };
}

/** For each of the module's input arrays, depth first, the alias that takes its memory. */
export function inputAliases({ entry, inputOutputAlias }: HloModule): (InputOutputAlias | undefined)[] {
  const aliases = new Map(
    inputOutputAlias.map((alias) => [`${alias.parameterNumber}{${alias.parameterIndex}}`, alias]),
  );
  return entry
    .parameters()
    .flatMap(({ number, shape }) => leafShapes(shape).map(({ index }) => aliases.get(`${number}{${index}}`)));
}
