import { ComputationBuilder, type HloModule, type InputOutputAlias, type Instruction } from "@hloom/hlo";
import type { HostArray, Shape, ShapeIndex } from "@hloom/shape";

/**
 * A module in which the inputs of `bound`, by flat position, are constants, and each other input is a parameter of its
 * own. The constants share the arrays' memory.
 */
export function bakeConstants(module: HloModule, bound: ReadonlyMap<number, HostArray>): HloModule {
  if (bound.size === 0) return module;
  const builder = new ComputationBuilder();
  /** The new number of each array that stays an input, by its old number and its index in a tuple. */
  const numbers = new Map<string, number>();
  let position = 0;
  const rebuild = (parameter: Instruction<"parameter">, shape: Shape, index: ShapeIndex): Instruction => {
    if (shape.kind === "token") return builder.add({ opcode: "after-all" }, []);
    if (shape.kind === "tuple")
      return builder.tuple(shape.elements.map((element, i) => rebuild(parameter, element, [...index, i])));
    const literal = bound.get(position++);
    const number = numbers.size;
    if (!literal) numbers.set(`${parameter.number}{${index}}`, number);
    const leaf = builder.add(literal ? { opcode: "constant", literal } : { opcode: "parameter", number }, [], shape);
    return Object.assign(leaf, { name: parameter.name });
  };
  const args = module.entry.parameters().map((parameter) => rebuild(parameter, parameter.shape, []));
  const inputOutputAlias = module.inputOutputAlias.flatMap((alias): InputOutputAlias[] => {
    const parameterNumber = numbers.get(`${alias.parameterNumber}{${alias.parameterIndex}}`);
    return parameterNumber === undefined ? [] : [{ ...alias, parameterNumber, parameterIndex: [] }];
  });
  return {
    name: module.name,
    entry: builder.build(module.entry.name, builder.inline(module.entry, args)),
    inputOutputAlias,
  };
}
