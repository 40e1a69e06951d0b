import { int64FromBigInt, int64ToBigInt } from "@hloom/proto";
import type { xla } from "@hloom/proto/xla";
import { invalidArgument } from "@hloom/status";
import { bitWidth, type DType } from "../dtype.js";
import { withExplicitLayout } from "../explicit-layout.js";
import {
  bytesOf,
  type HostArray,
  hostArrayFromBytes,
  hostArrayFromLowBits,
  isTupleLiteral,
  type Literal,
  literalShape,
} from "../literal.js";
import { type ArrayShape, byteSize, compatible, formatShape, type Shape } from "../shape.js";
import { relayout } from "./relayout.js";
import { shapeFromProto, shapeToProto } from "./shape-proto.js";

/** The tag of each float field when its numbers are written one by one. */
const UNPACKED_TAGS = { f32: [0x45], f64: [0x49], c64: [0x65], c128: [0x91, 0x01] };

const isPackedFloat = (dtype: DType): dtype is keyof typeof UNPACKED_TAGS => dtype in UNPACKED_TAGS;

/** `shape` may give the layouts to write the data in, and say which empty tuples are tokens. */
export function literalToProto(literal: Literal, shape: Shape = literalShape(literal)): xla.ILiteralProto {
  const proto = { shape: shapeToProto(withExplicitLayout(shape)) };
  if (!isTupleLiteral(literal)) {
    if (shape.kind === "array" && compatible(shape, literalShape(literal))) {
      return { ...proto, ...writeData(literal, shape) };
    }
  } else if (shape.kind === "tuple" && shape.elements.length === literal.length) {
    return { ...proto, tupleLiterals: literal.map((element, i) => literalToProto(element, shape.elements[i])) };
  } else if (shape.kind === "token" && literal.length === 0) return proto;
  throw invalidArgument(`expected a literal of shape ${formatShape(shape)}, got ${formatShape(literalShape(literal))}`);
}

function writeData(array: HostArray, shape: ArrayShape): xla.ILiteralProto {
  const { dtype } = array;
  const bytes = relayout(bytesOf(array), shape, "layout");
  const { data } = hostArrayFromBytes(dtype, array.shape, bytes);
  const field = `${dtype}s`;
  if (isPackedFloat(dtype)) return { [field]: bytes.length > 0 ? [bytes] : [] };
  if (dtype === "pred") return { preds: Array.from(bytes, Boolean) };
  if (data instanceof BigInt64Array || data instanceof BigUint64Array)
    return { [field]: Array.from(data, int64FromBigInt) };
  if (dtype === "s32" || dtype === "u32") return { [field]: Array.from(data) };
  return { [field]: bitWidth(dtype) < 8 ? bytes.map((byte) => byte % 2 ** bitWidth(dtype)) : bytes };
}

/** The literal in row-major order, whatever its layout in the proto, and in memory of its own. */
export function literalFromProto(proto: xla.ILiteralProto): Literal {
  const shape = shapeFromProto(proto.shape);
  if (shape.kind === "token") return [];
  if (shape.kind === "tuple") {
    const elements = proto.tupleLiterals ?? [];
    if (elements.length !== shape.elements.length)
      throw invalidArgument(`a literal of shape ${formatShape(shape)} has ${elements.length} elements`);
    return elements.map((element, i) => {
      const found = shapeFromProto(element.shape);
      if (compatible(shape.elements[i], found)) return literalFromProto(element);
      const shapes = `${formatShape(shape.elements[i])}, got ${formatShape(found)}`;
      throw invalidArgument(`expected element ${i} of a tuple literal to be ${shapes}`);
    });
  }
  const { dtype, dimensions } = shape;
  const stored = readData(proto, dtype);
  if (stored.length !== byteSize(shape)) {
    throw invalidArgument(
      `a literal of shape ${formatShape(shape)} needs ${byteSize(shape)} bytes, got ${stored.length}`,
    );
  }
  const bytes = relayout(stored, shape, "row-major");
  return hostArrayFromLowBits(dtype, dimensions, bytes);
}

function readData(proto: xla.ILiteralProto, dtype: DType): Uint8Array {
  if (isPackedFloat(dtype)) {
    const tag = UNPACKED_TAGS[dtype];
    const unpacked = (proto.$unknowns ?? []).filter((field) => tag.every((byte, i) => field[i] === byte));
    return concatenate([...(proto[`${dtype}s`] ?? []), ...unpacked.map((field) => field.subarray(tag.length))]);
  }
  if (dtype === "pred") return Uint8Array.from(proto.preds ?? [], Number);
  if (dtype === "s32" || dtype === "u32") return new Uint8Array(new Int32Array(proto[`${dtype}s`] ?? []).buffer);
  if (dtype === "s64" || dtype === "u64") {
    return new Uint8Array(BigInt64Array.from(proto[`${dtype}s`] ?? [], int64ToBigInt).buffer);
  }
  return new Uint8Array(proto[`${dtype}s`] ?? []);
}

function concatenate(runs: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(runs.reduce((sum, run) => sum + run.length, 0));
  let offset = 0;
  for (const run of runs) {
    bytes.set(run, offset);
    offset += run.length;
  }
  return bytes;
}
