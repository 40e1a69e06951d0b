import { decodeMessage, encodeMessage } from "@hloom/proto";
import { xla } from "@hloom/proto/xla";
import { expect, test } from "vitest";
import { arrayShape, DTYPES, hostArray, isComplex, type Literal, TOKEN_SHAPE, tupleShape } from "../src/index.js";
import { literalFromProto, literalToProto, shapeFromProto, shapeToProto } from "../src/proto/index.js";

const encode = (literal: Literal) => encodeMessage(xla.LiteralProto, literalToProto(literal));
const decode = (bytes: ArrayLike<number>) =>
  literalFromProto(decodeMessage("LiteralProto", xla.LiteralProto, Uint8Array.from(bytes)));

test.each(DTYPES)("a literal of %s survives the wire", (dtype) => {
  const array = hostArray(dtype, [3], isComplex(dtype) ? [-1, 0, 1, 2, 3, 4] : [-1, 0, 1]);
  const literal = [array, [hostArray(dtype, [0], [])]];
  expect(decode(encode(literal))).toEqual(literal);
});

test("64-bit integers keep every bit", () => {
  const literal = [hostArray("s64", [2], [-(2n ** 63n), 2n ** 53n + 1n]), hostArray("u64", [], [2n ** 64n - 2n])];
  expect(decode(encode(literal))).toEqual(literal);
});

test("floats may be packed or not", () => {
  const f32Pair = [0x0a, 5, 0x10, 11, 0x1a, 1, 2];
  const [one, two] = [
    [0, 0, 0x80, 0x3f],
    [0, 0, 0, 0x40],
  ];
  const expected = hostArray("f32", [2], [1, 2]);
  expect(decode([...f32Pair, 0x42, 8, ...one, ...two])).toEqual(expected);
  expect(decode([...f32Pair, 0x45, ...one, 0x45, ...two])).toEqual(expected);
});

test("a proto's data is in the order of its layout", () => {
  const matrix = hostArray("s32", [2, 3], [1, 2, 3, 4, 5, 6]);
  const proto = literalToProto(matrix, arrayShape("s32", [2, 3], { minorToMajor: [0, 1] }));
  expect(proto.s32s).toEqual([1, 4, 2, 5, 3, 6]);
  expect(literalFromProto(proto)).toEqual(matrix);
});

test("a literal with less data than its shape claims is refused", () => {
  expect(() => literalFromProto({ shape: shapeToProto(arrayShape("s32", [2 ** 40])), s32s: [1] })).toThrow("got 4");
});

test("a tuple literal whose elements are not of its shape is refused", () => {
  const proto = literalToProto([hostArray("f32", [1], [1])]);
  const shape = shapeToProto(tupleShape([arrayShape("f32", [4])]));
  expect(() => literalFromProto({ ...proto, shape })).toThrow("element 0 of a tuple literal to be f32[4], got f32[1]");
});

test("a shape survives, with its layouts and tokens", () => {
  const shape = tupleShape([arrayShape("bf16", [2, 3], { minorToMajor: [0, 1] }), TOKEN_SHAPE, arrayShape("pred")]);
  expect(shapeFromProto(shapeToProto(shape))).toEqual(shape);
});

test.each([
  [{ elementType: xla.PrimitiveType.S1 }, "s1 is not implemented"],
  [{ elementType: xla.PrimitiveType.F32, dimensions: [2], isDynamicDimension: [true] }, "dynamic dimensions"],
  [{ elementType: xla.PrimitiveType.F32, dimensions: [-1] }, "negative"],
  [{ elementType: xla.PrimitiveType.F32, dimensions: [2], layout: { minorToMajor: [1] } }, "layout"],
])("the shape %j is refused", (proto, reason) => {
  expect(() => shapeFromProto(proto)).toThrow(reason);
});
