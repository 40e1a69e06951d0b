import type { Arithmetic, Comparison, ValueType } from "@hloom/compiler/loop";
import { internalError } from "@hloom/status";
import type { FunctionBody } from "./function-body.js";
import { CONVERSIONS, OP, SCALAR_OPS, SCALAR_TYPES } from "./opcodes.js";

/** Pushes one operand. */
export type Push = () => void;

/** The minima and maxima as a choice: the second operand wins if `compare` holds of the two, taken in `order`. */
export const EXTREMA: Partial<Record<Arithmetic | Comparison, { compare: Comparison; order: readonly number[] }>> = {
  min: { compare: "lt", order: [1, 0] },
  pmin: { compare: "lt", order: [1, 0] },
  minU: { compare: "ltU", order: [1, 0] },
  max: { compare: "lt", order: [0, 1] },
  pmax: { compare: "lt", order: [0, 1] },
  maxU: { compare: "ltU", order: [0, 1] },
};

export function scalarOp(
  f: FunctionBody,
  op: Arithmetic | Comparison,
  type: ValueType,
  operands: readonly Push[],
): void {
  const [x, y] = operands;
  const apply = (name: Arithmetic | Comparison, ...pushes: Push[]): void => scalarOp(f, name, type, pushes);
  const zero = (): void => void f.constant(type, 0);
  const code = type === "bool" && op === "not" ? OP.i32Eqz : SCALAR_OPS[SCALAR_TYPES[type]][op];
  const extremum = EXTREMA[op];
  if (code !== undefined) {
    for (const push of operands) push();
    f.op(code);
  } else if (op === "neg") apply("sub", zero, x);
  else if (op === "not") apply("xor", x, () => f.constant(type, -1));
  else if (op === "abs") {
    apply("neg", x);
    x();
    apply("lt", x, zero);
    f.op(OP.select);
  } else if (extremum) {
    y();
    x();
    apply(extremum.compare, ...extremum.order.map((i) => operands[i]));
    f.op(OP.select);
  } else throw internalError(`Wasm has no ${op} for ${type}`);
}

/** Converts the top of the stack. A scalar i8 or i16 is an i32 whose upper bits mean nothing. */
export function convertScalar(f: FunctionBody, from: ValueType, to: ValueType, unsigned: boolean): void {
  if (from === "i8" || from === "i16") {
    if (unsigned) f.constant("i32", from === "i8" ? 0xff : 0xffff).op(OP.i32And);
    else f.op(from === "i8" ? OP.i32Extend8S : OP.i32Extend16S);
  }
  const [source, target] = [SCALAR_TYPES[from], SCALAR_TYPES[to]];
  if (source !== target) f.code.bytes(CONVERSIONS[`${source}>${target}`][Number(unsigned)]);
}
