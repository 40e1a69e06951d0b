import { int64ToNumber } from "@hloom/proto";
import { xla } from "@hloom/proto/xla";
import { invalidArgument, unimplemented } from "@hloom/status";
import { DTYPES, type DType, isDType } from "../dtype.js";
import { arrayShape, formatShape, type Shape, TOKEN_SHAPE, tupleShape } from "../shape.js";

export function shapeToProto(shape: Shape): xla.IShapeProto {
  if (shape.kind === "token") return { elementType: xla.PrimitiveType.TOKEN };
  if (shape.kind === "tuple") {
    return { elementType: xla.PrimitiveType.TUPLE, tupleShapes: shape.elements.map(shapeToProto) };
  }
  return {
    elementType: xla.PrimitiveType[shape.dtype.toUpperCase() as Uppercase<DType>],
    dimensions: [...shape.dimensions],
    layout: shape.layout && { minorToMajor: [...shape.layout.minorToMajor] },
    isDynamicDimension: shape.dimensions.map(() => false),
  };
}

/** Of a layout, only the order of the dimensions is kept. */
export function shapeFromProto(proto: xla.IShapeProto | null | undefined): Shape {
  if (!proto?.elementType) throw invalidArgument("expected a shape with an element type, found none");
  if (proto.elementType === xla.PrimitiveType.TOKEN) return TOKEN_SHAPE;
  if (proto.elementType === xla.PrimitiveType.TUPLE) return tupleShape((proto.tupleShapes ?? []).map(shapeFromProto));
  const dtype = xla.PrimitiveType[proto.elementType]?.toLowerCase() ?? `number ${proto.elementType}`;
  if (!isDType(dtype)) {
    throw unimplemented(`the element type ${dtype} is not implemented. Those that are: ${DTYPES.join(", ")}`);
  }
  if (proto.isDynamicDimension?.includes(true)) {
    throw unimplemented("dynamic dimensions are not implemented. Export the program with static shapes");
  }
  const dimensions = (proto.dimensions ?? []).map(int64ToNumber);
  const shape = arrayShape(dtype, dimensions);
  if (dimensions.some((size) => size < 0))
    throw invalidArgument(`expected no negative size, got ${formatShape(shape)}`);
  const minorToMajor = (proto.layout?.minorToMajor ?? []).map(int64ToNumber);
  if (minorToMajor.length === 0) return shape;
  const sorted = minorToMajor.toSorted((a, b) => a - b);
  if (sorted.length !== dimensions.length || sorted.some((axis, i) => axis !== i)) {
    throw invalidArgument(
      `expected the layout of ${formatShape(shape)} to name each dimension once, got {${minorToMajor}}`,
    );
  }
  return arrayShape(dtype, dimensions, { minorToMajor });
}
