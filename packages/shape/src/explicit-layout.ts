import { arrayShape, minorToMajor, type Shape, tupleShape } from "./shape.js";

/** The same shape, with the row-major layout spelled out for each array that names none. */
export function withExplicitLayout(shape: Shape): Shape {
  if (shape.kind === "tuple") return tupleShape(shape.elements.map(withExplicitLayout));
  if (shape.kind === "token" || shape.layout) return shape;
  return arrayShape(shape.dtype, shape.dimensions, { minorToMajor: minorToMajor(shape) });
}
