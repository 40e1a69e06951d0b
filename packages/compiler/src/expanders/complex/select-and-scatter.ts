import { type Computation, ComputationBuilder, dimensionsOf, dtypeOf, type Instruction, Term } from "@hloom/hlo";
import { arrayShape, type DType, elementCount } from "@hloom/shape";

/** The position of padding, which is never selected; a scatter drops it. */
const NOWHERE = -1;

/** A reducer over (value, position) that keeps the earlier of two wherever `select` says so. */
function chooser(select: Computation, dtype: DType): Computation {
  const builder = new ComputationBuilder();
  const [kept, keptAt, next, nextAt] = ([dtype, "s32", dtype, "s32"] as const).map(
    (type, number) => new Term(builder, builder.parameter(number, arrayShape(type))),
  );
  const isPreferred = new Term(builder, builder.inline(select, [kept.instruction, next.instruction]));
  const keeps = nextAt.is("EQ", NOWHERE).or(keptAt.is("NE", NOWHERE).and(isPreferred));
  const chosen = [next.unless(keeps, kept), nextAt.unless(keeps, keptAt)];
  return builder.build(select.name, builder.tuple(chosen.map(({ instruction }) => instruction)));
}

/** `select-and-scatter` has no variadic form, so it becomes the two ops that do: a reduce-window and a scatter. */
export function splitSelectAndScatter(op: Instruction<"select-and-scatter">, builder: ComputationBuilder): Instruction {
  const [operand, source, initial] = op.operands;
  const dimensions = dimensionsOf(op);
  const [count, windows] = [elementCount(dimensions), elementCount(dimensionsOf(source))];
  if (count === 0) return builder.broadcast(initial, dimensions, []);
  const selected = builder.add(
    { opcode: "reduce-window", window: op.window, toApply: chooser(op.select, dtypeOf(operand)) },
    [
      operand,
      builder.reshape(builder.iota("s32", [count], 0), dimensions),
      builder.splat(dtypeOf(operand), [], 0),
      builder.splat("s32", [], NOWHERE),
    ],
  );
  const scattered = builder.add(
    {
      opcode: "scatter",
      updateWindowDims: [],
      insertedWindowDims: [0],
      scatterDimsToOperandDims: [0],
      inputBatchingDims: [],
      scatterIndicesBatchingDims: [],
      indexVectorDim: 1,
      toApply: op.scatter,
    },
    [
      builder.broadcast(initial, [count], []),
      builder.reshape(builder.getTupleElement(selected, 1), [windows, 1]),
      builder.reshape(source, [windows]),
    ],
  );
  return builder.reshape(scattered, dimensions);
}
