import { arrayShape, type DType, LIMITS, type Shape, TOKEN_SHAPE, tupleShape } from "@hloom/shape";
import { invalidArgument, unimplemented } from "@hloom/status";
import type { TensorType, Type } from "./ir.js";

const ELEMENT_TYPES: Readonly<Record<DType, string>> = {
  pred: "i1",
  s2: "i2",
  s4: "i4",
  s8: "i8",
  s16: "i16",
  s32: "i32",
  s64: "i64",
  u2: "ui2",
  u4: "ui4",
  u8: "ui8",
  u16: "ui16",
  u32: "ui32",
  u64: "ui64",
  f4e2m1fn: "f4E2M1FN",
  f6e2m3fn: "f6E2M3FN",
  f6e3m2fn: "f6E3M2FN",
  f8e3m4: "f8E3M4",
  f8e4m3: "f8E4M3",
  f8e4m3b11fnuz: "f8E4M3B11FNUZ",
  f8e4m3fn: "f8E4M3FN",
  f8e4m3fnuz: "f8E4M3FNUZ",
  f8e5m2: "f8E5M2",
  f8e5m2fnuz: "f8E5M2FNUZ",
  f8e8m0fnu: "f8E8M0FNU",
  f16: "f16",
  bf16: "bf16",
  f32: "f32",
  f64: "f64",
  c64: "complex<f32>",
  c128: "complex<f64>",
};

const DTYPES_BY_ELEMENT = new Map<string, DType>([
  ...Object.entries(ELEMENT_TYPES).map(([dtype, element]) => [element, dtype as DType] as const),
  ...([2, 4, 8, 16, 32, 64] as const).map((bits) => [`si${bits}`, `s${bits}`] as const),
  ["index", "s64"],
]);

export const elementTypeOf = (dtype: DType): string => ELEMENT_TYPES[dtype];

export const findDType = (element: string): DType | undefined => DTYPES_BY_ELEMENT.get(element);

export function toDType(element: string): DType {
  const dtype = findDType(element);
  if (dtype) return dtype;
  throw unimplemented(`The element type ${element} is not one of ${Object.values(ELEMENT_TYPES).join(", ")}`);
}

export function tensorType(element: string, dimensions: TensorType["dimensions"]): TensorType {
  if (!dimensions || dimensions.length <= LIMITS.rank) return { kind: "tensor", element, dimensions };
  throw invalidArgument(`Expected a tensor of rank at most ${LIMITS.rank}, found rank ${dimensions.length}`);
}

/** Aliases let a small file name a tuple that no walk would finish. */
export function tupleType(elements: readonly Type[]): Type {
  const size = elements.reduce((sum, type) => sum + (type.kind === "tuple" ? type.size : 1), 1);
  const depth = elements.reduce((most, type) => Math.max(most, type.kind === "tuple" ? type.depth : 0), 0) + 1;
  if (size <= LIMITS.tupleSize && depth <= LIMITS.tupleDepth) return { kind: "tuple", elements, size, depth };
  throw invalidArgument(
    `Expected a tuple of at most ${LIMITS.tupleSize} elements and ${LIMITS.tupleDepth} levels, found ${size} and ${depth}`,
  );
}

/** Nothing when a dimension is dynamic. */
export function staticDimensions(type: Type): readonly number[] | undefined {
  if (type.kind !== "tensor") return undefined;
  return type.dimensions?.every((size) => size !== null) ? type.dimensions : undefined;
}

export function isDynamic(type: Type): boolean {
  return type.kind === "tuple" ? type.elements.some(isDynamic) : type.kind === "tensor" && !staticDimensions(type);
}

export function toShape(type: Type): Shape {
  if (type.kind === "token") return TOKEN_SHAPE;
  if (type.kind === "tuple") return tupleShape(type.elements.map(toShape));
  const dimensions = staticDimensions(type);
  if (type.kind === "tensor" && dimensions) return arrayShape(toDType(type.element), dimensions);
  if (type.kind === "tensor") throw unimplemented(`The size of ${formatType(type)} is not known at compile time`);
  // A buffer, a future, or a type of a later version.
  if (type.kind === "named" && /^(?:memref|!stablehlo\.future|vhlo\.)/.test(type.name)) {
    throw unimplemented(`The type ${type.name} is not implemented`);
  }
  throw invalidArgument(`Expected a tensor, a tuple or a token, found ${formatType(type)}`);
}

/** Whether `shape` is one of those that `type` stands for. */
export function fits(shape: Shape, type: Type): boolean {
  if (type.kind === "tensor") {
    if (toDType(type.element) !== (shape.kind === "array" && shape.dtype) || shape.kind !== "array") return false;
    return fitsDimensions(shape.dimensions, type.dimensions ?? shape.dimensions);
  }
  if (type.kind !== "tuple" || shape.kind !== "tuple") return type.kind === shape.kind;
  return shape.elements.length === type.elements.length && shape.elements.every((e, i) => fits(e, type.elements[i]));
}

/** Whether two types can stand for one shape. A type that has no meaning here agrees with any. */
export function agree(a: Type, b: Type): boolean {
  if (a === b || a.kind === "named" || b.kind === "named") return true;
  if (a.kind === "tuple" && b.kind === "tuple") {
    return a.elements.length === b.elements.length && a.elements.every((e, i) => agree(e, b.elements[i]));
  }
  if (a.kind !== "tensor" || b.kind !== "tensor") return a.kind === b.kind;
  if (findDType(a.element) !== findDType(b.element)) return false;
  const [own, other] = [a.dimensions, b.dimensions];
  if (!own || !other) return true;
  return own.length === other.length && own.every((size, i) => size === other[i] || size === null || other[i] === null);
}

export const fitsDimensions = (sizes: readonly number[], pattern: readonly (number | null)[]): boolean =>
  sizes.length === pattern.length && pattern.every((size, i) => size === null || size === sizes[i]);

/** For messages and attributes. What is nested too deep to read is left out. */
export function formatType(type: Type, depth = 0): string {
  const list = (types: readonly Type[]) => (depth > 2 ? "..." : types.map((t) => formatType(t, depth + 1)).join(", "));
  switch (type.kind) {
    case "tensor":
      return `tensor<${(type.dimensions ?? ["*"]).map((size) => `${size ?? "?"}x`).join("")}${type.element}>`;
    case "function":
      return `(${list(type.inputs)}) -> (${list(type.results)})`;
    case "tuple":
      return `tuple<${list(type.elements)}>`;
    case "token":
      return "!stablehlo.token";
    case "named":
      return type.name;
  }
}
