import { dimensionsOf, dtypeOf, type Instruction, type PaddingDimension } from "@hloom/hlo";
import { copyLiteral, type HostArray, rowMajorStrides, zeros } from "@hloom/shape";
import { writer } from "../elements.js";
import { conversion } from "../elementwise/convert.js";
import { copyBox, offsetOf, pick } from "../indexing.js";

/** A new array of `shape`, read from `operand` by `strides`. */
function strided(operand: HostArray, shape: readonly number[], strides: readonly number[], offset = 0): HostArray {
  const array = zeros(operand.dtype, shape);
  copyBox(shape, { array: operand, strides, offset }, { array, strides: rowMajorStrides(shape) });
  return array;
}

export function broadcast(operand: HostArray, shape: readonly number[], mapping: readonly number[]): HostArray {
  const strides = shape.map(() => 0);
  for (const [from, stride] of rowMajorStrides(operand.shape).entries()) {
    if (operand.shape[from] !== 1) strides[mapping[from]] = stride;
  }
  return strided(operand, shape, strides);
}

export function transpose(operand: HostArray, permutation: readonly number[]): HostArray {
  if (permutation.every((from, to) => from === to)) return operand;
  return strided(operand, pick(operand.shape, permutation), pick(rowMajorStrides(operand.shape), permutation));
}

export const inversePermutation = (permutation: readonly number[]): number[] =>
  permutation.map((_, i) => permutation.indexOf(i));

export function reverse(operand: HostArray, dimensions: readonly number[]): HostArray {
  const strides = rowMajorStrides(operand.shape);
  const corner = operand.shape.map((size, i) => (dimensions.includes(i) ? size - 1 : 0));
  const steps = strides.map((stride, i) => (dimensions.includes(i) ? -stride : stride));
  return strided(operand, operand.shape, steps, offsetOf(corner, strides));
}

export function slice(instruction: Instruction<"slice">, [operand]: readonly HostArray[]): HostArray {
  const strides = rowMajorStrides(operand.shape);
  const starts = instruction.slice.map(({ start }) => start);
  const steps = instruction.slice.map(({ stride }, i) => stride * strides[i]);
  return strided(operand, dimensionsOf(instruction), steps, offsetOf(starts, strides));
}

/** Where a box of `sizes` starts, once it is moved to lie inside `operand`. */
function clampedOffset(operand: HostArray, starts: readonly HostArray[], sizes: readonly number[]): number {
  const index = starts
    .flatMap(({ data }) => Array.from<number | bigint, number>(data, Number))
    .map((start, i) => Math.min(Math.max(start, 0), operand.shape[i] - sizes[i]));
  return offsetOf(index, rowMajorStrides(operand.shape));
}

export function dynamicSlice(
  { dynamicSliceSizes: sizes }: Instruction<"dynamic-slice">,
  [operand, ...starts]: readonly HostArray[],
): HostArray {
  return strided(operand, sizes, rowMajorStrides(operand.shape), clampedOffset(operand, starts, sizes));
}

export function dynamicUpdateSlice([operand, update, ...starts]: readonly HostArray[]): HostArray {
  const array = copyLiteral(operand);
  copyBox(
    update.shape,
    { array: update, strides: rowMajorStrides(update.shape) },
    { array, strides: rowMajorStrides(array.shape), offset: clampedOffset(operand, starts, update.shape) },
  );
  return array;
}

export function concatenate(instruction: Instruction<"concatenate">, operands: readonly HostArray[]): HostArray {
  const array = zeros(dtypeOf(instruction), dimensionsOf(instruction));
  const strides = rowMajorStrides(array.shape);
  let offset = 0;
  for (const operand of operands) {
    copyBox(operand.shape, { array: operand, strides: rowMajorStrides(operand.shape) }, { array, strides, offset });
    offset += operand.shape[instruction.dimension] * strides[instruction.dimension];
  }
  return array;
}

export function pad(operand: HostArray, value: HostArray, padding: readonly PaddingDimension[]): HostArray {
  const axes = padding.map(({ low, high, interior }, i) => {
    const step = interior + 1;
    const size = low + high + Math.max((operand.shape[i] - 1) * step + 1, 0);
    // Negative padding cuts off the elements before `first` and from `end` on.
    const first = Math.max(Math.ceil(-low / step), 0);
    const end = Math.min(Math.ceil((size - low) / step), operand.shape[i]);
    return { size, step, first, count: Math.max(end - first, 0), start: low + first * step };
  });
  const column = (key: keyof (typeof axes)[number]) => axes.map((axis) => axis[key]);
  const array = broadcast(value, column("size"), []);
  const [from, to] = [rowMajorStrides(operand.shape), rowMajorStrides(array.shape)];
  copyBox(
    column("count"),
    { array: operand, strides: from, offset: offsetOf(column("first"), from) },
    { array, strides: axes.map(({ step }, i) => step * to[i]), offset: offsetOf(column("start"), to) },
  );
  return array;
}

export function iota(instruction: Instruction<"iota">): HostArray {
  const shape = dimensionsOf(instruction);
  if (shape.length === 0 || shape.includes(0)) return zeros(dtypeOf(instruction), shape);
  const line = zeros(dtypeOf(instruction), [shape[instruction.iotaDimension]]);
  const [write, convert] = [writer(line), conversion("u32", line.dtype)];
  for (let i = 0; i < line.shape[0]; i++) write(i, convert(i));
  return broadcast(line, shape, [instruction.iotaDimension]);
}
