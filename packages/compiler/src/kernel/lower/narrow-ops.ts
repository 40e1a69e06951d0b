/** The ops that pay in lanes of 8 and 16 bits, where wrapping is free. The others extend their operands to words. */
import type { Opcode } from "@hloom/hlo";
import { bitWidth, type DType, isSigned } from "@hloom/shape";
import type { ScalarOp } from "../graph/expr.js";
import { widest } from "../loop/builder.js";
import type { Lanes, Value } from "../loop/ir.js";
import { INTEGER_RULES } from "./integer-ops.js";
import type { Representation } from "./representation.js";
import { compare } from "./scalar-ops.js";

/** Their rules for words hold in any width. */
const SAME_RULE = new Set<Opcode>([
  "abs",
  "add",
  "and",
  "maximum",
  "minimum",
  "negate",
  "not",
  "or",
  "sign",
  "subtract",
  "xor",
]);

const SHIFTS = { "shift-left": "shl", "shift-right-arithmetic": "shr", "shift-right-logical": "shrU" } as const;

function convert(forms: Representation, from: DType, to: DType, x: Value, lanes: Lanes): Value | undefined {
  const { b } = forms;
  const type = forms.narrowLaneType(to, lanes);
  if (!type || from === to) return undefined;
  if (from === "pred") return b.select(x, b.constant(type, 1), 0);
  if (to === "pred") return b.compare("ne", x, 0);
  return b.convert(isSigned(from) ? "convert" : "convertU", x, type);
}

/** `op` on vectors whose dtype `from` has narrow lanes; nothing if it has none, or if the op is better done in words. */
export function lowerNarrowOp(
  forms: Representation,
  op: ScalarOp,
  from: DType,
  to: DType,
  operands: readonly Value[],
): Value | undefined {
  const { b } = forms;
  const lanes = widest(operands);
  const dtype = op.opcode === "select" ? to : from;
  const type = forms.narrowLaneType(dtype, lanes);
  if (!type || (dtype === "pred" && op.opcode !== "convert")) return undefined;
  const [x, y, z] = operands.map((value) => (value.type === "bool" ? value : forms.widened(dtype, value, lanes)));
  switch (op.opcode) {
    case "convert":
      return convert(forms, from, to, x, lanes);
    case "bitcast-convert":
      return to !== "pred" && forms.narrowLaneType(to, lanes) ? x : undefined;
    case "compare":
      return compare(forms, op, dtype, [x, y]);
    case "select":
      return b.select(x, y, z);
    case "multiply":
      // No instruction set multiplies bytes.
      return b.convert("convert", b.mul(b.convert("convertU", x, "i16"), b.convert("convertU", y, "i16")), type);
    case "shift-left":
    case "shift-right-arithmetic":
    case "shift-right-logical": {
      const count = b.constantBits(y);
      return count !== undefined && count < bitWidth(dtype) ? b.op(SHIFTS[op.opcode], x, Number(count)) : undefined;
    }
    case "multiply-add":
      return undefined;
    default:
      return SAME_RULE.has(op.opcode) ? INTEGER_RULES[op.opcode]?.(forms, dtype, x, y) : undefined;
  }
}
