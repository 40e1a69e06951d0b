import { type ArrayShape, arrayShape, formatShape, sameNumbers, tupleShape } from "@hloom/shape";
import type { Computation } from "../ir/computation.js";
import type { Window } from "../ir/opcodes.js";
import {
  arrayOperands,
  checkArray,
  checkAxes,
  checkLength,
  checkRange,
  checkShape,
  checkSignature,
  mismatch,
  type ShapeRule,
  tupleIfMany,
  withoutAxes,
} from "./checks.js";

const scalarOf = ({ dtype }: ArrayShape): ArrayShape => arrayShape(dtype);
const PRED = arrayShape("pred");

export function checkSameDimensions(arrays: readonly ArrayShape[]): void {
  for (const [i, array] of arrays.entries()) {
    checkShape(`operand ${i}`, array, arrayShape(array.dtype, arrays[0].dimensions));
  }
}

/** A reducer takes the accumulators and then the new elements, and gives the accumulators. */
export function checkReducer(role: string, reducer: Computation, inputs: readonly ArrayShape[]): void {
  const scalars = inputs.map(scalarOf);
  checkSignature(role, reducer, [...scalars, ...scalars], tupleIfMany(scalars));
}

/** How many times `window` fits along each of `sizes`. */
export function windowedSizes(sizes: readonly number[], window: Window): number[] {
  checkLength("window", window, sizes.length);
  return window.map(({ size, stride, paddingLow, paddingHigh, windowDilation, baseDilation }, axis) => {
    checkRange(`the size of window dimension ${axis}`, size, 1);
    checkRange(`the stride of window dimension ${axis}`, stride, 1);
    checkRange(`lhs_dilate of window dimension ${axis}`, baseDilation, 1);
    checkRange(`rhs_dilate of window dimension ${axis}`, windowDilation, 1);
    const base = paddingLow + paddingHigh + (sizes[axis] === 0 ? 0 : (sizes[axis] - 1) * baseDilation + 1);
    const extent = (size - 1) * windowDilation + 1;
    return extent > base ? 0 : Math.floor((base - extent) / stride) + 1;
  });
}

function reducedInputs(arrays: readonly ArrayShape[], reducer: Computation): readonly ArrayShape[] {
  if (arrays.length % 2) throw mismatch("the operands", "inputs and as many initial values", `${arrays.length} in all`);
  const inputs = arrays.slice(0, arrays.length / 2);
  checkSameDimensions(inputs);
  for (const [i, input] of inputs.entries()) {
    checkShape(`initial value ${i}`, arrays[inputs.length + i], scalarOf(input));
  }
  checkReducer("the reducer", reducer, inputs);
  return inputs;
}

export const reduceShape: ShapeRule<"reduce"> = ({ dimensions, toApply }, operands) => {
  const inputs = reducedInputs(arrayOperands(operands), toApply);
  checkAxes("dimensions", dimensions, inputs[0].dimensions.length);
  const sizes = withoutAxes(inputs[0].dimensions, dimensions);
  return tupleIfMany(inputs.map(({ dtype }) => arrayShape(dtype, sizes)));
};

export const reduceWindowShape: ShapeRule<"reduce-window"> = ({ window, toApply }, operands) => {
  const inputs = reducedInputs(arrayOperands(operands), toApply);
  const sizes = windowedSizes(inputs[0].dimensions, window);
  return tupleIfMany(inputs.map(({ dtype }) => arrayShape(dtype, sizes)));
};

export const selectAndScatterShape: ShapeRule<"select-and-scatter"> = ({ window, select, scatter }, operands) => {
  const [operand, source, initial] = arrayOperands(operands, 3);
  const scalar = scalarOf(operand);
  checkShape("the source", source, arrayShape(operand.dtype, windowedSizes(operand.dimensions, window)));
  checkShape("the initial value", initial, scalar);
  checkSignature("the select function", select, [scalar, scalar], PRED);
  checkReducer("the scatter function", scatter, [source]);
  return operand;
};

export const mapShape: ShapeRule<"map"> = ({ dimensions, toApply }, operands) => {
  const arrays = arrayOperands(operands);
  checkSameDimensions(arrays);
  const all = arrays[0].dimensions.map((_, axis) => axis);
  if (dimensions.length > 0 && !sameNumbers(dimensions, all))
    throw mismatch("dimensions", `{${all}}`, `{${dimensions}}`);
  const result = checkArray(`the result of ${toApply.name}`, toApply.root.shape);
  checkSignature("the mapped function", toApply, arrays.map(scalarOf), scalarOf(result));
  return arrayShape(result.dtype, arrays[0].dimensions);
};

export const sortShape: ShapeRule<"sort"> = ({ dimension, toApply }, operands) => {
  const arrays = arrayOperands(operands);
  checkSameDimensions(arrays);
  checkAxes("the dimension", [dimension], arrays[0].dimensions.length);
  const pairs = arrays.flatMap((array) => [scalarOf(array), scalarOf(array)]);
  checkSignature("the comparator", toApply, pairs, PRED);
  return tupleIfMany(arrays);
};

export const topkShape: ShapeRule<"topk"> = ({ k }, operands) => {
  const [operand] = arrayOperands(operands, 1);
  const length = operand.dimensions.at(-1);
  if (length === undefined) throw mismatch("the operand", "of rank 1 or more", formatShape(operand));
  checkRange("k", k, 0, length);
  const sizes = operand.dimensions.with(-1, k);
  return tupleShape([arrayShape(operand.dtype, sizes), arrayShape("s32", sizes)]);
};
