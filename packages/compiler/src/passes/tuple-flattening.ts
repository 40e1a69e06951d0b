import { type Computation, ComputationBuilder, cloneInstruction, type HloModule, type Instruction } from "@hloom/hlo";
import {
  type ArrayShape,
  flattenLiteral,
  type HostArray,
  leafShapes,
  type Shape,
  type ShapeIndex,
  tupleShape,
} from "@hloom/shape";
import { getOrCreate, lookUp } from "../maps.js";

const arraysIn = (shape: Shape): ArrayShape[] => leafShapes(shape).map((leaf) => leaf.shape);
const flatShape = (shape: Shape): Shape => tupleShape(arraysIn(shape));

function elementsOf(builder: ComputationBuilder, value: Instruction): Instruction[] {
  return value.shape.kind === "tuple" ? value.shape.elements.map((_, i) => builder.getTupleElement(value, i)) : [value];
}

/** Copies `computation` into `builder` with each value as the list of its arrays, and returns those of its root. */
function flattenInto(
  builder: ComputationBuilder,
  computation: Computation,
  parameters: readonly Instruction[][],
): Instruction[] {
  const arrays = new Map<Instruction, Instruction[]>();
  const offsets = new Map<Shape, number[]>();
  const startsIn = (shape: Shape): number[] => {
    return getOrCreate(offsets, shape, () => {
      const starts = [0];
      for (const element of shape.kind === "tuple" ? shape.elements : [])
        starts.push(starts[starts.length - 1] + arraysIn(element).length);
      return starts;
    });
  };

  const flatten = (instruction: Instruction): Instruction[] => {
    const operands = instruction.operands.map((operand) => lookUp(arrays, operand));
    const rebuild = (
      flatOperands: Instruction[],
      called?: (computation: Computation) => Computation,
    ): Instruction[] => {
      const clone = cloneInstruction(instruction, flatOperands, called);
      if (called || clone.shape.kind !== "array") clone.shape = flatShape(clone.shape);
      return elementsOf(builder, builder.append(clone));
    };
    switch (instruction.opcode) {
      case "parameter":
        return parameters[instruction.number];
      case "tuple":
      case "copy":
        return operands.flat();
      case "opt-barrier":
        return instruction.plan ? rebuild(operands[0]) : operands.flat();
      case "after-all":
        return [];
      case "get-tuple-element": {
        const starts = startsIn(instruction.operands[0].shape);
        return operands[0].slice(starts[instruction.index], starts[instruction.index + 1]);
      }
      case "constant":
        return flattenLiteral(instruction.literal).map((literal) =>
          Object.assign(builder.constant(literal), { uniqueId: instruction.uniqueId }),
        );
      case "while":
        return elementsOf(
          builder,
          builder.append({
            ...instruction,
            operands: [builder.tuple(operands[0])],
            shape: flatShape(instruction.shape),
            condition: flattenCallee(instruction.condition, false),
            body: flattenCallee(instruction.body, true),
          }),
        );
      case "conditional":
        return rebuild([operands[0][0], ...operands.slice(1).map((list) => builder.tuple(list))], (called) =>
          flattenCallee(called, true),
        );
      default:
        return rebuild(operands.flat());
    }
  };

  for (const instruction of computation.instructions) {
    builder.metadata = instruction.metadata;
    arrays.set(instruction, flatten(instruction));
  }
  builder.metadata = undefined;
  return lookUp(arrays, computation.root);
}

function flattenCallee(computation: Computation, returnsTuple: boolean): Computation {
  const builder = new ComputationBuilder();
  const [{ shape, uniqueId }] = computation.parameters();
  const state = Object.assign(builder.parameter(0, flatShape(shape)), { uniqueId });
  const results = flattenInto(builder, computation, [elementsOf(builder, state)]);
  return builder.build(computation.name, returnsTuple ? builder.tuple(results) : results[0]);
}

/**
 * Leaves only flat tuples, and those only at the edges: the entry takes arrays and returns a tuple, and each loop or
 * branch has a computation of its own, from a tuple to a tuple. The inputs in `constants`, by flat position, become constants.
 */
export function flattenTuples(module: HloModule, constants: ReadonlyMap<number, HostArray>): void {
  const builder = new ComputationBuilder();
  const declared = module.entry.parameters();
  let [position, number] = [0, 0];
  const parameters = declared.map(({ uniqueId, shape }) =>
    arraysIn(shape).map((array) => {
      const bound = constants.get(position++);
      const input = Object.assign(bound ? builder.constant(bound) : builder.parameter(number++, array), { uniqueId });
      // Deferred weights may be narrower than their input.
      return builder.convert(input, array.dtype);
    }),
  );
  const positions = new Map<Shape, Map<string, number>>();
  const leafAt = (shape: Shape, index: ShapeIndex): number =>
    getOrCreate(positions, shape, () => new Map(leafShapes(shape).map((leaf, i) => [`${leaf.index}`, i]))).get(
      `${index}`,
    ) ?? -1;
  module.inputOutputAlias = module.inputOutputAlias.flatMap(
    ({ outputIndex, parameterNumber, parameterIndex, kind }) => {
      const parameter = parameters[parameterNumber][leafAt(declared[parameterNumber].shape, parameterIndex)];
      if (parameter?.opcode !== "parameter") return [];
      return [
        {
          outputIndex: [leafAt(module.entry.root.shape, outputIndex)],
          parameterNumber: parameter.number,
          parameterIndex: [],
          kind,
        },
      ];
    },
  );
  module.entry = builder.build(module.entry.name, builder.tuple(flattenInto(builder, module.entry, parameters)));
}
