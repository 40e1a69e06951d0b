import { type Computation, ComputationBuilder, dtypeOf, type Instruction } from "@hloom/hlo";
import { arrayShape, componentType, type DType, isComplex, leafShapes, tupleShape } from "@hloom/shape";
import { addition } from "../addition.js";
import { isComplexArray, join, type Splitter } from "./splitter.js";
import { onParts, operandsOfPart } from "./structural.js";

export type Variadic = Instruction<"reduce" | "reduce-window" | "scatter" | "sort">;

const partTypes = (dtype: DType): DType[] =>
  isComplex(dtype) ? [componentType(dtype), componentType(dtype)] : [dtype];

/**
 * `original` with two parameters and two results for each complex one; the complex ops are still inside. A reducer
 * takes all its left values and then all its right ones, while a comparator takes them in turns.
 */
function withPairedSignature(original: Computation, dtypes: readonly DType[], inTurns: boolean): Computation {
  const builder = new ComputationBuilder();
  const count = dtypes.flatMap(partTypes).length;
  const [left, right] = [0, 1].map((side) => {
    let position = 0;
    const parameter = (dtype: DType) => {
      const number = inTurns ? 2 * position + side : side * count + position;
      position++;
      return builder.parameter(number, arrayShape(dtype));
    };
    return dtypes.map((dtype) => join(builder, partTypes(dtype).map(parameter)));
  });
  const result = builder.inline(
    original,
    inTurns ? left.flatMap((value, i) => [value, right[i]]) : [...left, ...right],
  );
  if (inTurns) return builder.build(original.name, result);
  const values = result.shape.kind === "tuple" ? dtypes.map((_, i) => builder.getTupleElement(result, i)) : [result];
  const parts = values.flatMap((value) =>
    isComplexArray(value) ? [builder.unary("real", value), builder.unary("imag", value)] : [value],
  );
  return builder.build(original.name, builder.tuple(parts));
}

function isAddition({ root }: Computation): boolean {
  const [lhs, rhs] = root.operands;
  return root.opcode === "add" && lhs.opcode === "parameter" && rhs.opcode === "parameter" && lhs !== rhs;
}

/** The parts of a sum do not meet, so it is two plain real sums, which backends have fast kernels for. */
function expandSum(op: Variadic, builder: ComputationBuilder, splitter: Splitter): Instruction {
  const parts = [0, 1].map((part) => {
    const toApply = addition(componentType(dtypeOf(op)));
    return onParts({ ...op, toApply }, operandsOfPart(op, part, builder, splitter), builder);
  });
  return join(builder, parts);
}

/** Gives each complex operand two places. `expand` removes the complex ops from the new computation. */
export function expandVariadic(
  op: Variadic,
  builder: ComputationBuilder,
  splitter: Splitter,
  expand: (computation: Computation) => void,
): Instruction {
  if (op.opcode !== "sort" && isComplexArray(op) && isAddition(op.toApply)) return expandSum(op, builder, splitter);
  const leaves = leafShapes(op.shape).map(({ shape }) => shape);
  const toApply = withPairedSignature(
    op.toApply,
    leaves.map(({ dtype }) => dtype),
    op.opcode === "sort",
  );
  expand(toApply);
  const operands = op.operands.flatMap((operand) => splitter.partsOf(builder, operand));
  const shape = tupleShape(
    leaves.flatMap(({ dtype, dimensions }) => partTypes(dtype).map((type) => arrayShape(type, dimensions))),
  );
  const paired = builder.append({ ...op, toApply, operands, shape });
  let index = 0;
  const results = leaves.map(({ dtype }) =>
    join(
      builder,
      partTypes(dtype).map(() => builder.getTupleElement(paired, index++)),
    ),
  );
  return op.shape.kind === "tuple" ? builder.tuple(results) : results[0];
}
