/** Gathering from an array that fits a few registers, such as the levels of a codebook. */
import { byteWidth, elementCount } from "@hloom/shape";
import type { ArrayRef } from "../graph/expr.js";
import type { VectorUnit } from "../lane-counts.js";
import type { LoopBuilder } from "../loop/builder.js";
import type { Lanes, Value } from "../loop/ir.js";
import { BYTES_IN_WORD } from "./byte-words.js";
import { memoryType } from "./representation.js";

/** Each takes three instructions for a vector, where a gather takes about as many for each lane. */
const MAX_REGISTERS = 4;

/** The lanes of the vectors that can gather from `array` in registers. Those are filled ahead of the loops, so it is an input. */
export function shortTableLanes({ isInput, part, dtype, dimensions }: ArrayRef, unit: VectorUnit): Lanes | undefined {
  if (!unit.features.permutes || !isInput || part || byteWidth(dtype) > BYTES_IN_WORD) return undefined;
  const [length, lanes] = [elementCount(dimensions), unit.vectorBytes / BYTES_IN_WORD];
  return length > 1 && length <= MAX_REGISTERS * lanes ? lanes : undefined;
}

/** The elements at `positions`, as they are stored. */
export function gatherInRegisters(b: LoopBuilder, { buffer, dtype, dimensions }: ArrayRef, positions: Value): Value {
  const [length, { lanes }] = [elementCount(dimensions), positions];
  const load = (first: number, count: Lanes): Value =>
    b.load(
      { buffer, element: memoryType(dtype), address: b.bufferStart(buffer), offset: first * byteWidth(dtype) },
      count,
    );
  const from = (first: number): Value => {
    const end = first + lanes;
    const part = end <= length ? load(first, lanes) : b.pack(lanes, (i) => load(Math.min(first + i, length - 1), 1));
    const found = b.permute(part, positions);
    return end < length ? b.select(b.compare("lt", positions, end), found, from(end)) : found;
  };
  return from(0);
}
