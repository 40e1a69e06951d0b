import type { Instruction } from "@hloom/hlo";
import { type HostArray, isFloat, type Literal, rowMajorStrides, zeros } from "@hloom/shape";
import { copier, reader, totalOrderKeys } from "../elements.js";
import type { Evaluator } from "../evaluator.js";
import { offsetsOf } from "../indexing.js";
import { comparator } from "../scalar-function.js";

/** A stable merge sort. The built-in one wants a three-way answer, and is unspecified if the order is not strict. */
function sorted(items: Int32Array, precedes: (lhs: number, rhs: number) => boolean): Int32Array {
  let from = items.slice();
  let to = items.slice();
  for (let run = 1; run < items.length; run *= 2) {
    for (let start = 0; start < items.length; start += 2 * run) {
      const middle = Math.min(start + run, items.length);
      const end = Math.min(middle + run, items.length);
      for (let i = start, left = start, right = middle; i < end; i++) {
        const takeRight = left === middle || (right < end && precedes(from[right], from[left]));
        to[i] = from[takeRight ? right++ : left++];
      }
    }
    [from, to] = [to, from];
  }
  return from;
}

export function sort(op: Instruction<"sort">, operands: readonly HostArray[], evaluator: Evaluator): Literal {
  const { shape } = operands[0];
  const strides = rowMajorStrides(shape);
  const results = operands.map(({ dtype }) => zeros(dtype, shape));
  const copiers = operands.map((operand, i) => copier(operand, results[i]));
  const precedes = comparator(op.toApply, operands, evaluator);
  for (const base of offsetsOf(shape.with(op.dimension, Math.min(shape[op.dimension], 1)), strides)) {
    const line = offsetsOf([shape[op.dimension]], [strides[op.dimension]], base);
    const order = sorted(line, precedes);
    for (const copy of copiers) for (let i = 0; i < line.length; i++) copy(order[i], line[i]);
  }
  return op.shape.kind === "tuple" ? results : results[0];
}

/** Floats are ranked in their total order, and of equal elements the earlier comes first. */
export function topK(operand: HostArray, k: number, largest: boolean): Literal {
  const length = operand.shape[operand.shape.length - 1];
  const values = zeros(operand.dtype, operand.shape.with(-1, k));
  const indices = zeros("s32", values.shape);
  const key = isFloat(operand.dtype) ? totalOrderKeys(operand) : reader<number | bigint>(operand);
  const copy = copier(operand, values);
  for (let row = 0; row * k < indices.data.length; row++) {
    const order = sorted(offsetsOf([length], [1], row * length), (a, b) =>
      largest ? key(a) > key(b) : key(a) < key(b),
    );
    for (let i = 0; i < k; i++) {
      copy(order[i], row * k + i);
      indices.data[row * k + i] = order[i] - row * length;
    }
  }
  return [values, indices];
}
