import { type Computation, ComputationBuilder, dimensionsOf, dtypeOf, type Instruction, type Window } from "@hloom/hlo";
import { arrayShape, type DType } from "@hloom/shape";
import { checkLength, type OpContext, type Rules } from "./op-context.js";
import { toWindow } from "./window.js";

/** A reducer may accumulate in wider types than its inputs have, which HLO leaves to explicit converts. */
export function promote(op: OpContext, values: readonly Instruction[], reducer: Computation): Instruction[] {
  const parameters = checkLength("the reducer's arguments", reducer.parameters(), 2 * values.length);
  return values.map((value, i) => op.builder.convert(value, dtypeOf(parameters[i])));
}

/** The `count` inputs and then their initial values. */
function reductionOperands(op: OpContext, count: number, reducer: Computation): Instruction[] {
  return [0, count].flatMap((start) => promote(op, op.operands.slice(start, start + count), reducer));
}

/** `comparator` for operands that were promoted to `dtype`. Narrowing them again is exact. */
function onWiderScalars(op: OpContext, comparator: Computation, dtype: DType): Computation {
  const dtypes = comparator.parameters().map(dtypeOf);
  if (dtypes.every((own) => own === dtype)) return comparator;
  const builder = new ComputationBuilder();
  const args = dtypes.map((own, i) => builder.convert(builder.parameter(i, arrayShape(dtype)), own));
  return builder.build(op.scope.module.uniqueName("select"), builder.inline(comparator, args));
}

export function reduceWindow(op: OpContext, count: number, window: Window, toApply: Computation): Instruction {
  return op.builder.add({ opcode: "reduce-window", window, toApply }, reductionOperands(op, count, toApply));
}

const staticWindow = ({ attributes }: OpContext, sizes: readonly number[]): Window =>
  toWindow({
    sizes,
    strides: attributes.integers("window_strides", []),
    padding: attributes.integers("padding", []),
    baseDilations: attributes.integers("base_dilations", []),
    windowDilations: attributes.integers("window_dilations", []),
  });

export const reductionRules: Rules = {
  map: (op) => {
    const dimensions = op.attributes.integers("dimensions");
    return op.builder.add({ opcode: "map", dimensions, toApply: op.scalarComputation() }, op.operands);
  },
  reduce: (op) => {
    const toApply = op.scalarComputation();
    const dimensions = op.attributes.integers("dimensions").toSorted((a, b) => a - b);
    return op.builder.add({ opcode: "reduce", dimensions, toApply }, reductionOperands(op, op.pairCount(), toApply));
  },
  reduce_window: (op) =>
    reduceWindow(
      op,
      op.pairCount(),
      staticWindow(op, op.attributes.integers("window_dimensions")),
      op.scalarComputation(),
    ),
  select_and_scatter: (op) => {
    const { builder } = op;
    const [operand, source, init] = op.tensors(3);
    const window = staticWindow(
      op,
      op.attributes.integers(
        "window_dimensions",
        dimensionsOf(operand).map(() => 1),
      ),
    );
    const scatter = op.scalarComputation(1);
    const operands = [operand, source, init].flatMap((value) => promote(op, [value], scatter));
    const select = onWiderScalars(op, op.scalarComputation(0), dtypeOf(operands[0]));
    return builder.add({ opcode: "select-and-scatter", window, select, scatter }, operands);
  },
  sort: (op) => {
    const dimension = op.attributes.integer("dimension", -1);
    const rank = dimensionsOf(op.tensors(op.operands.length || 1)[0]).length;
    return op.builder.add(
      {
        opcode: "sort",
        dimension: dimension < 0 ? dimension + rank : dimension,
        isStable: op.attributes.boolean("is_stable", false),
        toApply: op.scalarComputation(),
      },
      op.operands,
    );
  },
};
