import { bytesOf, byteWidth, type DType, flattenLiteral, type HostArray, hostArrayFromBytes } from "@hloom/shape";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ComputationBuilder, parseHlo, printHlo } from "../src/index.js";

function constantOf(text: string): HostArray {
  const { root } = parseHlo(text).entry;
  if (root.opcode !== "constant") throw new Error("Expected a constant");
  return flattenLiteral(root.literal)[0];
}

const parse = (shape: string, literal: string) => constantOf(`m { c = ${shape} constant(${literal}) }`);
const hex = (array: HostArray) => Buffer.from(bytesOf(array)).reverse().toString("hex");

function print(array: HostArray): string {
  const builder = new ComputationBuilder();
  return printHlo({ name: "m", entry: builder.build("m", builder.constant(array)), inputOutputAlias: [] });
}

test.each([
  ["f32", "-0", "80000000"],
  ["f32", "0.1", "3dcccccd"],
  ["f32", "1e-45", "00000001"],
  ["f32", "3.40282347e+38", "7f7fffff"],
  ["f32", "-inf", "ff800000"],
  ["f32", "nan", "7fc00000"],
  ["f32", "-nan(0x1)", "ff800001"],
  // Each of these rounds, as an f64, to the point just between two f32s.
  ["f32", "7.038531e-26", "15ae43fd"],
  ["f32", "16777217", "4b800000"],
  ["f32", "16777217.0000000001", "4b800001"],
  ["f32", "-16777218.9999999999", "cb800001"],
  ["f64", "0.1", "3fb999999999999a"],
  ["f64", "5e-324", "0000000000000001"],
  ["f64", "9007199254740993", "4340000000000000"],
  ["f16", "65504", "7bff"],
  ["bf16", "3.39e+38", "7f7f"],
  ["f8e4m3fn", "-nan", "ff"],
  ["f8e5m2", "inf", "7c"],
  ["c64", "(1, -inf)", "ff8000003f800000"],
  ["s64", "-9223372036854775808", "8000000000000000"],
  ["u32", "4294967295", "ffffffff"],
  ["s4", "-8", "f8"],
  ["pred", "1", "01"],
])("%s %s has the bits %s", (dtype, literal, bits) => {
  expect(hex(parse(`${dtype}[]`, literal))).toBe(bits);
});

test("values are in logical order, whatever the layout", () => {
  expect(parse("s32[2,2]{0,1}", "{ /*i0=0*/ {1, 2}, {3, 4} }").data).toEqual(new Int32Array([1, 2, 3, 4]));
});

test.each(["{}", "{ {}, {} }"])("an empty array may be written %s", (literal) => {
  expect(parse("f32[2,0]", literal).shape).toEqual([2, 0]);
});

test.each([
  ["f32[3]", "{1, 2}", "expected 3 entries in dimension 0 of f32[3], found 2"],
  ["f32[2,1]", "{{1}, {2, 3}}", "in dimension 1 of f32[2,1], found more"],
  ["f32[2]", "{1 2}", 'expected "," or "}"'],
  ["f32[99999999999]", "{1}", "the text ends sooner"],
  ["s8[]", "128", "from -128 to 127"],
  ["u64[]", "-1", "from 0 to 18446744073709551615"],
  ["s32[]", "1.5", "an integer"],
  ["f16[]", "1e5", "within the range of f16"],
  ["f8e4m3fn[]", "inf", "has no value inf"],
])("%s %s is refused", (shape, literal, reason) => {
  expect(() => parse(shape, literal)).toThrow(reason);
});

test.each<DType>(["f8e4m3fn", "f8e5m2", "f16", "bf16"])("every %s survives printing", (dtype) => {
  const bytes = new Uint8Array(Uint16Array.from({ length: 2 ** (8 * byteWidth(dtype)) }, (_, i) => i).buffer);
  const array = hostArrayFromBytes(dtype, [bytes.length / byteWidth(dtype)], bytes);
  expect(hex(constantOf(print(array))) === hex(array)).toBe(true);
});

test.each<DType>(["f32", "f64", "c64", "c128", "s16", "u32", "s64", "u64"])("any %s survives printing", (dtype) => {
  const property = fc.property(fc.uint8Array({ minLength: 192, maxLength: 192 }), (bytes) => {
    const array = hostArrayFromBytes(dtype, [3, 64 / byteWidth(dtype)], bytes);
    expect(hex(constantOf(print(array)))).toBe(hex(array));
  });
  fc.assert(property, { seed: 1 });
});

test("floats are printed so that XLA does not read them as integers and lose them", () => {
  expect(print(parse("f32[3]", "{-0, 1e20, 0.1}"))).toContain("{-0.0, 1e+20, 0.1}");
});
