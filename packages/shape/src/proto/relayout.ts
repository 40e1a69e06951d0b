import { byteWidth } from "../dtype.js";
import { type ArrayShape, minorToMajor, rowMajorStrides } from "../shape.js";

/** Reorders an array's bytes between row-major and the layout of `shape`. Returns `bytes` if those are the same. */
export function relayout(bytes: Uint8Array, shape: ArrayShape, to: "row-major" | "layout"): Uint8Array {
  const order = minorToMajor(shape);
  if (order.every((axis, i) => axis === order.length - 1 - i)) return bytes;
  const width = byteWidth(shape.dtype);
  const strides = rowMajorStrides(shape.dimensions).map((stride) => stride * width);
  const index = order.map(() => 0);
  const result = new Uint8Array(bytes.length);
  for (let physical = 0, logical = 0; physical < bytes.length; physical += width) {
    const from = to === "layout" ? logical : physical;
    const into = to === "layout" ? physical : logical;
    for (let i = 0; i < width; i++) result[into + i] = bytes[from + i];
    for (const axis of order) {
      logical += strides[axis];
      if (++index[axis] < shape.dimensions[axis]) break;
      logical -= strides[axis] * shape.dimensions[axis];
      index[axis] = 0;
    }
  }
  return result;
}
