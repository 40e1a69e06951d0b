import { type ArrayShape, arrayShape, byteSize, elementCount, formatShape } from "@hloom/shape";
import {
  arrayOperands,
  checkAxes,
  checkDType,
  checkLength,
  checkOperandCount,
  checkRange,
  checkShape,
  declaredArray,
  mismatch,
  type ShapeRule,
} from "./checks.js";
import { INTEGER } from "./dtype-classes.js";

export const bitcastShape: ShapeRule<"bitcast"> = (_, operands, declared) => {
  const [operand] = arrayOperands(operands, 1);
  const result = declaredArray(declared);
  if (byteSize(result) !== byteSize(operand)) {
    throw mismatch("the result", `${byteSize(operand)} bytes, like ${formatShape(operand)}`, formatShape(result));
  }
  return result;
};

export const broadcastShape: ShapeRule<"broadcast"> = ({ dimensions }, operands, declared) => {
  const [operand] = arrayOperands(operands, 1);
  const sizes = declaredArray(declared).dimensions;
  checkLength("dimensions", dimensions, operand.dimensions.length);
  checkAxes("dimensions", dimensions, sizes.length);
  for (const [from, to] of dimensions.entries()) {
    if (sizes[to] === operand.dimensions[from]) continue;
    const expected = `${operand.dimensions[from]}, like dimension ${from} of ${formatShape(operand)}`;
    throw mismatch(`dimension ${to} of the result`, expected, sizes[to]);
  }
  return arrayShape(operand.dtype, sizes);
};

export const reshapeShape: ShapeRule<"reshape"> = (_, operands, declared) => {
  const [operand] = arrayOperands(operands, 1);
  const result = declaredArray(declared);
  const count = elementCount(operand.dimensions);
  if (elementCount(result.dimensions) !== count) {
    throw mismatch("the result", `of ${count} elements, like ${formatShape(operand)}`, formatShape(result));
  }
  return arrayShape(operand.dtype, result.dimensions);
};

export const transposeShape: ShapeRule<"transpose"> = ({ permutation }, operands) => {
  const [{ dtype, dimensions }] = arrayOperands(operands, 1);
  checkLength("the permutation", permutation, dimensions.length);
  checkAxes("the permutation", permutation, dimensions.length);
  const sizes = permutation.map((axis) => dimensions[axis]);
  return arrayShape(dtype, sizes);
};

export const reverseShape: ShapeRule<"reverse"> = ({ dimensions }, operands) => {
  const [operand] = arrayOperands(operands, 1);
  checkAxes("dimensions", dimensions, operand.dimensions.length);
  return operand;
};

export const iotaShape: ShapeRule<"iota"> = ({ iotaDimension }, operands, declared) => {
  checkOperandCount(operands, 0);
  const result = declaredArray(declared);
  checkAxes("iota_dimension", [iotaDimension], result.dimensions.length);
  return result;
};

export const concatenateShape: ShapeRule<"concatenate"> = ({ dimension }, operands) => {
  const arrays = arrayOperands(operands);
  const { dtype, dimensions } = arrays[0];
  checkAxes("the dimension", [dimension], dimensions.length);
  let total = 0;
  for (const [i, array] of arrays.entries()) {
    const size = array.dimensions[dimension] ?? dimensions[dimension];
    checkShape(`operand ${i}`, array, arrayShape(dtype, dimensions.with(dimension, size)));
    total += size;
  }
  return arrayShape(dtype, dimensions.with(dimension, total));
};

export const sliceShape: ShapeRule<"slice"> = ({ slice }, operands) => {
  const [{ dtype, dimensions }] = arrayOperands(operands, 1);
  checkLength("slice", slice, dimensions.length);
  const sizes = slice.map(({ start, limit, stride }, axis) => {
    checkRange(`the start in dimension ${axis}`, start, 0, dimensions[axis]);
    checkRange(`the limit in dimension ${axis}`, limit, start, dimensions[axis]);
    checkRange(`the stride in dimension ${axis}`, stride, 1);
    return Math.ceil((limit - start) / stride);
  });
  return arrayShape(dtype, sizes);
};

export const padShape: ShapeRule<"pad"> = ({ padding }, operands) => {
  const [{ dtype, dimensions }, value] = arrayOperands(operands, 2);
  checkShape("the padding value", value, arrayShape(dtype));
  checkLength("padding", padding, dimensions.length);
  const sizes = padding.map(({ low, high, interior }, axis) => {
    checkRange(`the interior padding of dimension ${axis}`, interior, 0);
    const size = low + high + dimensions[axis] + Math.max(dimensions[axis] - 1, 0) * interior;
    checkRange(`the padded size of dimension ${axis}`, size, 0);
    return size;
  });
  return arrayShape(dtype, sizes);
};

function checkStartIndices(indices: readonly ArrayShape[], operand: ArrayShape): void {
  const rank = operand.dimensions.length;
  if (indices.length !== rank) throw mismatch("the number of start indices", rank, indices.length);
  for (const [i, index] of indices.entries()) {
    checkDType(`start index ${i}`, index, INTEGER);
    checkShape(`start index ${i}`, index, arrayShape(indices[0].dtype));
  }
}

export function checkSliceSizes(what: string, sizes: readonly number[], operand: ArrayShape): void {
  checkLength(what, sizes, operand.dimensions.length);
  for (const [axis, size] of sizes.entries()) checkRange(`entry ${axis} of ${what}`, size, 0, operand.dimensions[axis]);
}

export const dynamicSliceShape: ShapeRule<"dynamic-slice"> = ({ dynamicSliceSizes }, operands) => {
  const [operand, ...indices] = arrayOperands(operands);
  checkStartIndices(indices, operand);
  checkSliceSizes("dynamic_slice_sizes", dynamicSliceSizes, operand);
  return arrayShape(operand.dtype, dynamicSliceSizes);
};

export const dynamicUpdateSliceShape: ShapeRule<"dynamic-update-slice"> = (_, operands) => {
  const [operand, update, ...indices] = arrayOperands(operands);
  checkOperandCount(operands, 2 + operand.dimensions.length);
  checkStartIndices(indices, operand);
  checkShape("the update", update, arrayShape(operand.dtype, update.dimensions));
  checkSliceSizes("the update's dimensions", update.dimensions, operand);
  return operand;
};

export const getDimensionSizeShape: ShapeRule<"get-dimension-size"> = ({ dimension }, operands) => {
  checkAxes("the dimension", [dimension], arrayOperands(operands, 1)[0].dimensions.length);
  return arrayShape("s32");
};
