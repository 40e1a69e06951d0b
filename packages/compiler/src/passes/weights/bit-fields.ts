/** Elements of under a byte, side by side in words along the depth. */
import { type Computation, ComputationBuilder, dimensionsOf, type Instruction } from "@hloom/hlo";
import { arrayShape, FLOAT_FORMATS } from "@hloom/shape";

export const WORD_BITS = 32;
const HALF_BITS = WORD_BITS / 2;
const MANTISSA_BITS = FLOAT_FORMATS.f32.mantissaBits;
/** The exponent of an f32 whose last bit is worth 1. */
const WHOLE_EXPONENT = 127 + MANTISSA_BITS;

export interface Fields {
  readonly bits: number;
  /** A `biased` field is a signed one with its sign bit flipped, which makes it its value plus half its range. */
  readonly encoding: "unsigned" | "signed" | "biased";
}

const biasOf = ({ bits, encoding }: Fields): number => (encoding === "biased" ? 2 ** (bits - 1) : 0);

/** Between `signed` fields and `biased` ones, either way. */
function flipBiases(builder: ComputationBuilder, words: Instruction, fields: Fields): Instruction {
  let biases = 0;
  for (let at = 0; at < WORD_BITS; at += fields.bits) biases |= biasOf(fields) << at;
  return biases === 0 ? words : builder.binary("xor", words, builder.splatLike(words, biases));
}

function bitwiseOr(): Computation {
  const builder = new ComputationBuilder();
  const [x, y] = [0, 1].map((number) => builder.parameter(number, arrayShape("s32", [])));
  return builder.build("or", builder.binary("or", x, y));
}

/** Each element's `position * step + first`, by its position in a word. */
function shiftCounts(
  builder: ComputationBuilder,
  sizes: readonly number[],
  axis: number,
  first: number,
  step: number,
): Instruction {
  const scaled = builder.binary("multiply", builder.iota("s32", sizes, axis), builder.splat("s32", sizes, step));
  return builder.binary("add", scaled, builder.splat("s32", sizes, first));
}

/** From integers as `[batch, depth, columns]` to `[batch, words, columns]`. Their source repeats its layout with each `group`. */
export function toWords(builder: ComputationBuilder, codes: Instruction, fields: Fields, group: number): Instruction {
  const { bits } = fields;
  const perWord = WORD_BITS / bits;
  // Most formats keep a column's weights together.
  const wide = builder.transpose(builder.convert(codes, "s32"), [0, 2, 1]);
  const [batch, columns, depth] = dimensionsOf(wide);
  // With a loop over the groups, each loop within reads at a constant stride.
  const run = group % perWord === 0 ? group : depth;
  const sizes = [batch, columns, depth / run, run / perWord, perWord];
  const masked = builder.binary("and", builder.reshape(wide, sizes), builder.splat("s32", sizes, 2 ** bits - 1));
  const shifted = builder.binary("shift-left", masked, shiftCounts(builder, sizes, 4, 0, bits));
  const zero = builder.splat("s32", [], 0);
  const joined = builder.add({ opcode: "reduce", dimensions: [4], toApply: bitwiseOr() }, [shifted, zero]);
  const words = builder.reshape(flipBiases(builder, joined, fields), [batch, columns, depth / perWord]);
  return builder.transpose(words, [0, 2, 1]);
}

/** From panels of words to panels of their fields, as s32. */
export function fieldsAsIntegers(builder: ComputationBuilder, packed: Instruction, fields: Fields): Instruction {
  const { bits, encoding } = fields;
  const [batch, count, words, width] = dimensionsOf(packed);
  const sizes = [batch, count, words, WORD_BITS / bits, width];
  const spare = WORD_BITS - bits;
  const counts = shiftCounts(builder, sizes, 3, spare, -bits);
  const word = builder.broadcast(flipBiases(builder, packed, fields), sizes, [0, 1, 2, 4]);
  const atTop = builder.binary("shift-left", word, counts);
  const down = encoding === "unsigned" ? "shift-right-logical" : "shift-right-arithmetic";
  const codes = builder.binary(down, atTop, builder.splatLike(atTop, spare));
  return builder.reshape(codes, [batch, count, (words * WORD_BITS) / bits, width]);
}

/**
 * The same as f32, for fields that are not `signed`, with a mask and a subtraction each where two shifts and a conversion
 * would queue for the same units. Half a word is put under an exponent of all ones. A mask keeps one field, and as much of
 * that exponent as makes the field's last bit worth 1.
 */
export function fieldsAsFloats(builder: ComputationBuilder, packed: Instruction, fields: Fields): Instruction {
  const { bits } = fields;
  const [batch, count, words, width] = dimensionsOf(packed);
  const offsets = Array.from({ length: HALF_BITS / bits }, (_, i) => i * bits);
  const sizes = [batch, count, words, 2, offsets.length, width];
  const apply = (opcode: "or" | "shift-right-logical", x: Instruction, y: number): Instruction =>
    builder.binary(opcode, x, builder.splatLike(x, y));
  const atEachField = (field: number): Instruction =>
    builder.concatenate(
      offsets.map((at) =>
        builder.splat("s32", sizes.with(4, 1), ((WHOLE_EXPONENT - at) << MANTISSA_BITS) | (field << at)),
      ),
      4,
    );
  const word = builder.broadcast(packed, sizes.with(3, 1), [0, 1, 2, 5]);
  const halves = builder.concatenate([word, apply("shift-right-logical", word, HALF_BITS)], 3);
  const masked = builder.binary("and", apply("or", halves, 0xff << MANTISSA_BITS), atEachField(2 ** bits - 1));
  const [biased, zero] = [masked, atEachField(biasOf(fields))].map((codes) => builder.bitcastConvert(codes, "f32"));
  return builder.reshape(builder.binary("subtract", biased, zero), [batch, count, (words * WORD_BITS) / bits, width]);
}
