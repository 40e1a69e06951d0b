import { BINARY_OPCODES, cloneInstruction, dimensionsOf, dtypeOf, UNARY_OPCODES } from "@hloom/hlo";
import { arrayShape, isFloat, sameNumbers } from "@hloom/shape";
import { identityOf } from "../../monoid.js";
import { isScalar, isSplatOf, splatSource, splatValue } from "../../queries.js";
import { type Rule, rule } from "./rule.js";

export const ARITHMETIC_RULES: readonly Rule[] = [
  rule(["add", "multiply", "maximum", "minimum", "or", "xor"], "x ∘ identity → x", (op) => {
    const [x, y] = op.operands;
    if (dtypeOf(op) === "pred" && (op.opcode === "maximum" || op.opcode === "minimum")) return undefined;
    const identity = identityOf(op.opcode, dtypeOf(op));
    if (isSplatOf(y, identity)) return x;
    return isSplatOf(x, identity) ? y : undefined;
  }),

  rule("subtract", "x - 0 → x", ({ operands: [x, y] }) => (isSplatOf(y, 0) ? x : undefined)),

  rule("divide", "x / 2^n → x * 2^-n", ({ operands: [x, y] }, builder) => {
    if (isSplatOf(y, 1)) return x;
    const divisor = Number(splatValue(y));
    const exponent = Math.round(Math.log2(Math.abs(divisor)));
    // The reciprocal must be exact, which in these types and this range it is.
    const exact =
      ["f32", "f64"].includes(dtypeOf(x)) && Math.abs(exponent) < 100 && 2 ** exponent === Math.abs(divisor);
    return exact ? builder.binary("multiply", x, builder.splatLike(x, 1 / divisor)) : undefined;
  }),

  rule("power", "x^1, x^2, x^-1 → x, x * x, 1 / x", ({ operands: [x, y] }, builder) => {
    if (isSplatOf(y, 1)) return x;
    if (isSplatOf(y, 2)) return builder.binary("multiply", x, x);
    return isSplatOf(y, -1) && isFloat(dtypeOf(x)) ? builder.binary("divide", builder.splatLike(x, 1), x) : undefined;
  }),

  rule("select", "select(known, x, y) → x or y", ({ operands: [condition, x, y] }) => {
    const known = splatValue(condition);
    if (known !== undefined) return known ? x : y;
    return x === y ? x : undefined;
  }),

  rule(["convert", "bitcast-convert"], "a conversion to the same type → x", (op) =>
    dtypeOf(op) === dtypeOf(op.operands[0]) ? op.operands[0] : undefined,
  ),

  rule(
    [...UNARY_OPCODES, ...BINARY_OPCODES, "compare", "convert", "select"],
    "f(broadcast(x), …) → broadcast(f(x, …))",
    (op, builder) => {
      if (isScalar(op) || !op.operands.every(({ opcode }) => opcode === "broadcast")) return undefined;
      const widest = op.operands.find((operand) => !splatSource(operand)) ?? op.operands[0];
      if (widest.opcode !== "broadcast") return undefined;
      const alike = op.operands.every(
        (operand) =>
          splatSource(operand) ||
          (operand.opcode === "broadcast" && sameNumbers(operand.dimensions, widest.dimensions)),
      );
      if (!alike) return undefined;
      const sizes = dimensionsOf(widest.operands[0]);
      const operands = op.operands.map(({ operands: [source] }) =>
        isScalar(source) ? builder.broadcast(source, sizes, []) : source,
      );
      const narrow = builder.append({ ...cloneInstruction(op, operands), shape: arrayShape(dtypeOf(op), sizes) });
      return builder.broadcast(narrow, dimensionsOf(op), widest.dimensions);
    },
  ),
];
