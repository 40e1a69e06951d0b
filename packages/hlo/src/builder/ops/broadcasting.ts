import { formatShape, sameNumbers } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { XlaOp } from "../xla-op.js";
import { scalarLike, type Value } from "./constants.js";
import { broadcast, broadcastInDim } from "./data-movement.js";
import { type Dimensions, range, wrongCall } from "./support.js";

/** A plain value stands for a scalar of the dtype of the op beside it. */
export type OpOrValue = XlaOp | Value;

export function asOps(call: string, operands: readonly OpOrValue[]): XlaOp[] {
  const like = operands.find((operand) => operand instanceof XlaOp);
  if (!like) throw invalidArgument(`${call}: expected an XlaOp among the operands, got [${operands.map(String)}]`);
  return operands.map((operand) => (operand instanceof XlaOp ? operand : scalarLike(like, operand)));
}

/** Gives each scalar the dimensions of the first operand that has any. */
export function broadcastScalars(operands: readonly XlaOp[]): XlaOp[] {
  const dimensions = operands.find((operand) => operand.rank > 0)?.dimensions ?? [];
  return operands.map((operand) => (operand.rank === 0 ? broadcast(operand, dimensions) : operand));
}

/** XLA's implicit broadcasting: a scalar goes with anything, `mapping` lines up unequal ranks, and size 1 stretches. */
export function broadcastPair(call: string, lhs: OpOrValue, rhs: OpOrValue, mapping: Dimensions = []): XlaOp[] {
  const [x, y] = asOps(call, [lhs, rhs]);
  // Throws for an op of another builder, before a broadcast is added to that one.
  x.builder.getShape(y);
  if (mapping.length === 0 && sameNumbers(x.dimensions, y.dimensions)) return [x, y];
  const fail = (expected: string) =>
    wrongCall(
      x.builder,
      call,
      `expected ${expected}, got ${formatShape(x.shape)} and ${formatShape(y.shape)}${mapping.length > 0 ? ` with broadcast dimensions {${mapping}}` : ""}`,
    );
  if (x.dtype !== y.dtype) throw fail("operands of one dtype");
  const [low, high] = x.rank < y.rank ? [x, y] : [y, x];
  const all = range(high.rank);
  const axes = mapping.length === 0 && low.rank === high.rank ? all : mapping;
  if (axes.length !== low.rank) throw fail(`operands of one rank, a scalar, or ${low.rank} broadcast dimensions`);
  if (!axes.every((axis, i) => all.includes(axis) && (i === 0 || axis > axes[i - 1]))) {
    throw fail(`broadcast dimensions that increase and are under ${high.rank}`);
  }
  const sizes = [...high.dimensions];
  for (const [i, axis] of axes.entries()) {
    const size = low.dimensions[i];
    if (sizes[axis] === 1) sizes[axis] = size;
    else if (size !== 1 && size !== sizes[axis]) throw fail(`sizes that are equal or 1 in dimension ${axis}`);
  }
  return [x, y].map((operand) => broadcastInDim(operand, sizes, operand.rank === high.rank ? all : axes));
}
