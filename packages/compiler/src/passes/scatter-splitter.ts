import {
  type Computation,
  type ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  rewrite,
} from "@hloom/hlo";
import { elementCount, isSmallFloat } from "@hloom/shape";
import { identityOf, monoidOf } from "../monoid.js";

/** Fixed, and not the number of threads, so that the result is the same on every machine and run. */
const PARTS = 8;
/** With fewer, a part is shorter than a task. */
const MIN_UPDATES = 2 ** 16;
/** Filling and summing the parts' own results then costs little beside the updates. */
const MIN_UPDATES_PER_RESULT = 4 * PARTS;

function split(scatter: Instruction<"scatter">, builder: ComputationBuilder): Instruction | undefined {
  const { toApply, updateWindowDims, indexVectorDim } = scatter;
  const monoid = monoidOf(toApply);
  if (!monoid || scatter.operands.length !== 3 || scatter.inputBatchingDims.length > 0) return undefined;
  const [operand, indices, updates] = scatter.operands;
  const [sizes, dtype, [count]] = [dimensionsOf(operand), dtypeOf(operand), dimensionsOf(updates)];
  const isLong =
    elementCount(dimensionsOf(updates)) >= Math.max(MIN_UPDATES, MIN_UPDATES_PER_RESULT * elementCount(sizes));
  if (!isLong || isSmallFloat(dtype) || updateWindowDims.includes(0) || indexVectorDim === 0 || count < PARTS)
    return undefined;

  const whole = count - (count % PARTS);
  const inParts = (x: Instruction): Instruction =>
    builder.reshape(builder.sliceInDimension(x, 0, 0, whole), [PARTS, whole / PARTS, ...dimensionsOf(x).slice(1)]);
  const shifted = (dimensions: readonly number[]): number[] => dimensions.map((i) => i + 1);
  const identity = builder.splat(dtype, [], identityOf(monoid, dtype));
  const parts = builder.add(
    {
      opcode: "scatter",
      toApply,
      updateWindowDims: shifted(updateWindowDims),
      insertedWindowDims: shifted(scatter.insertedWindowDims),
      scatterDimsToOperandDims: shifted(scatter.scatterDimsToOperandDims),
      inputBatchingDims: [0],
      scatterIndicesBatchingDims: [0],
      indexVectorDim: indexVectorDim + 1,
    },
    [builder.broadcast(identity, [PARTS, ...sizes], []), inParts(indices), inParts(updates)],
  );
  const total = builder.binary(
    monoid,
    operand,
    builder.add({ opcode: "reduce", dimensions: [0], toApply }, [parts, identity]),
  );
  if (whole === count) return total;
  const rest = [indices, updates].map((x) => builder.sliceInDimension(x, 0, whole, count));
  return builder.append({ ...scatter, operands: [total, ...rest] });
}

/** A segment sum or a histogram of many values into few becomes a batch of them, which threads share, and their sum. */
export function splitScatters(computation: Computation): boolean {
  return rewrite(computation, (op, builder) => (op.opcode === "scatter" ? split(op, builder) : undefined));
}
