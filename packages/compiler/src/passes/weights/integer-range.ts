import { dtypeOf, type Instruction, type Opcode } from "@hloom/hlo";
import { bitWidth, type DType, FLOAT_FORMATS, integerRange, isFloat, isInteger } from "@hloom/shape";
import { splatValue } from "../../queries.js";

/** Inclusive. */
export type Range = readonly [least: number, greatest: number];

/** Unpacking takes a few ops, and a search that branches must stay small. */
const MAX_DEPTH = 10;

const MOVES_ELEMENTS = new Set<Opcode>([
  "broadcast",
  "dynamic-slice",
  "gather",
  "reshape",
  "reverse",
  "slice",
  "transpose",
]);

/** The whole numbers that `dtype` holds exactly, with none missing between them. */
function exactRange(dtype: DType): Range | undefined {
  if (dtype === "pred") return [0, 1];
  if (isInteger(dtype)) return [Number(integerRange(dtype)[0]), Number(integerRange(dtype)[1])];
  if (!isFloat(dtype) || bitWidth(dtype) < 16) return undefined;
  const most = 2 ** (FLOAT_FORMATS[dtype as keyof typeof FLOAT_FORMATS].mantissaBits + 1);
  return [-most, most];
}

export const isWithin = (inner: Range, outer: Range): boolean => inner[0] >= outer[0] && inner[1] <= outer[1];

function union(ranges: readonly (Range | undefined)[]): Range | undefined {
  return ranges.reduce((a, b) => a && b && [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
}

function ofIntegers(opcode: Opcode, x: Range, y: Range, bits: number): Range | undefined {
  const [isNatural, known] = [x[0] >= 0, y[0] === y[1] && y[0] >= 0 ? y[0] : undefined];
  const shiftedDown = ([least, greatest]: Range, count: number): Range => [
    Math.floor(least / 2 ** count),
    Math.floor(greatest / 2 ** count),
  ];
  switch (opcode) {
    case "and":
      return isNatural || y[0] >= 0
        ? [0, Math.min(...[x, y].filter(([least]) => least >= 0).map((r) => r[1]))]
        : undefined;
    case "or":
    case "xor":
      return isNatural && y[0] >= 0 && Math.max(x[1], y[1]) < 2 ** 31
        ? [0, 2 ** (32 - Math.clz32(Math.max(x[1], y[1]))) - 1]
        : undefined;
    case "shift-left":
      return known !== undefined && known < bits ? [x[0] * 2 ** known, x[1] * 2 ** known] : undefined;
    case "shift-right-logical":
      if (known === undefined) return isNatural ? [0, x[1]] : undefined;
      return shiftedDown(isNatural ? x : [0, 2 ** bits - 1], Math.min(known, bits));
    case "shift-right-arithmetic":
      // It takes the top bit of an unsigned number for a sign too.
      return known !== undefined && known < bits && x[1] < 2 ** (bits - 1) ? shiftedDown(x, known) : undefined;
    case "divide":
      return isNatural && known ? [Math.floor(x[0] / known), Math.floor(x[1] / known)] : undefined;
    case "remainder":
      return isNatural && known ? [0, known - 1] : undefined;
    default:
      return undefined;
  }
}

/** What a comparison with a constant says of its other operand, where it holds and where it does not. */
function assumptions(test: Instruction, range: (value: Instruction) => Range | undefined): [Range, Range] | undefined {
  if (test.opcode !== "compare") return undefined;
  const [x, limit] = test.operands.map((operand) => range(operand));
  if (!x || !limit || limit[0] !== limit[1] || test.direction === "EQ" || test.direction === "NE") return undefined;
  const firstAbove = limit[0] + Number(test.direction === "LE" || test.direction === "GT");
  const sides: [Range, Range] = [
    [x[0], Math.min(x[1], firstAbove - 1)],
    [Math.max(x[0], firstAbove), x[1]],
  ];
  if (sides.some(([least, greatest]) => least > greatest)) return undefined;
  return test.direction.startsWith("L") ? sides : [sides[1], sides[0]];
}

/** `assumed` holds at one position only, and so is not carried past an op that moves elements. */
function derive(op: Instruction, depth: number, assumed?: [Instruction, Range]): Range | undefined {
  const { opcode, operands } = op;
  const rangeOf = (operand: Instruction, given = assumed) => search(operand, depth + 1, given);
  const known = splatValue(op);
  if (known !== undefined) {
    const value = Number(known);
    return Number.isSafeInteger(value) && !Object.is(value, -0) ? [value, value] : undefined;
  }
  if (MOVES_ELEMENTS.has(opcode)) return search(operands[0], depth + 1);
  if (opcode === "concatenate" || opcode === "pad") return union(operands.map((part) => search(part, depth + 1)));
  if (opcode === "convert") return rangeOf(operands[0]);
  if (opcode === "select") {
    const [test, ...choices] = operands;
    const sides = assumptions(test, rangeOf);
    return union(choices.map((choice, i) => rangeOf(choice, sides && [test.operands[0], sides[i]])));
  }
  if (operands.length !== 2 || op.shape.kind !== "array") return undefined;
  const [x, y] = operands.map((operand) => rangeOf(operand));
  if (!x || !y) return undefined;
  // Neither gives -0 unless an operand is that.
  if (opcode === "add") return [x[0] + y[0], x[1] + y[1]];
  if (opcode === "subtract") return [x[0] - y[1], x[1] - y[0]];
  return isInteger(dtypeOf(op)) ? ofIntegers(opcode, x, y, bitWidth(dtypeOf(op))) : undefined;
}

function search(value: Instruction, depth: number, assumed?: [Instruction, Range]): Range | undefined {
  if (value === assumed?.[0]) return assumed[1];
  const exact = value.shape.kind === "array" ? exactRange(value.shape.dtype) : undefined;
  if (!exact) return undefined;
  const derived = depth < MAX_DEPTH ? derive(value, depth, assumed) : undefined;
  if (derived?.every(Number.isSafeInteger) && isWithin(derived, exact)) return derived;
  return isFloat(dtypeOf(value)) ? undefined : exact;
}

/** The range of the elements of `value`, if all are whole numbers and none is -0. No array is read to find it. */
export const integerRangeOf = (value: Instruction): Range | undefined => search(value, 0);

/** Whole numbers, each an element of `array` plus `offset`, modulo 2^32. */
export interface OffsetIntegers {
  readonly array: Instruction;
  readonly offset: number;
}

/** For a `value` that has an integer range: the integers that it is converted from, so that packing needs no floats. */
export function integersBehind(value: Instruction): OffsetIntegers {
  let [array, offset] = [value, 0];
  while (isFloat(dtypeOf(array))) {
    const { opcode, operands } = array;
    const [x, y] = opcode === "add" && splatValue(operands[0]) !== undefined ? operands.toReversed() : operands;
    const term = opcode === "add" || opcode === "subtract" ? splatValue(y) : undefined;
    if (term !== undefined) offset = (offset + (opcode === "add" ? 1 : -1) * (Number(term) | 0)) | 0;
    else if (opcode !== "convert") return { array: value, offset: 0 };
    array = x;
  }
  return { array, offset };
}
