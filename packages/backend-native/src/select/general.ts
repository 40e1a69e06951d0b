/** Arithmetic on integer scalars, in general registers. */
import type { Arithmetic } from "@hloom/compiler/loop";
import { fitsInt32, RAX, RDX } from "../x86/assembler.js";
import type { FormName } from "../x86/forms.js";
import type { Convention, Virtual } from "../x86/machine-ir.js";
import type { Selector } from "./selector.js";
import { generalSize, LANE_BYTES, type Numbers } from "./values.js";

/** The form on registers, and the one with a constant. */
const ROWS: Partial<Record<Arithmetic, readonly [FormName, FormName?]>> = {
  sub: ["sub", "sub_imm"],
  mul: ["imul", "imul_imm"],
  and: ["and", "and_imm"],
  or: ["or", "or_imm"],
  xor: ["xor", "xor_imm"],
  shl: ["shlx", "shl_imm"],
  shr: ["sarx", "sar_imm"],
  shrU: ["shrx", "shr_imm"],
  not: ["not"],
  neg: ["neg"],
  clz: ["lzcnt"],
  popcnt: ["popcnt"],
};

/** A constant as an instruction can hold it. */
export function immediateOf(x: Numbers | undefined): number | undefined {
  if (x?.bits === undefined) return undefined;
  const value = BigInt.asIntN(8 * LANE_BYTES[x.type], x.bits);
  return fitsInt32(value) ? Number(value) : undefined;
}

const division = (op: Arithmetic, size: number): Convention => ({
  inputs: [RAX],
  output: op.startsWith("div") ? RAX : RDX,
  clobbers: [RAX, RDX],
  emit(assembler, divisor) {
    if (op.endsWith("U")) assembler.op("xor", 4, [RDX, RDX]);
    else assembler.op("cdq", size);
    assembler.op(op.endsWith("U") ? "div" : "idiv", size, divisor);
  },
});

function emit(s: Selector, op: Arithmetic, x: Numbers, y: Numbers | undefined): Virtual | undefined {
  const size = generalSize(x.type);
  const immediate = immediateOf(y);
  if (op === "add") return s.m.sum(size, x.parts[0], immediate ?? 0, immediate === undefined ? y?.parts[0] : undefined);
  // The divisor is copied, since a constant has no place to be read from.
  if (y && /^(div|rem)/.test(op)) return s.m.fixed(division(op, size), [...s.settle(x).parts, ...s.copy(y).parts]);
  const [name, withConstant] = ROWS[op] ?? [];
  if (withConstant && immediate !== undefined) return s.m.define(withConstant, size, x.parts, immediate);
  return name && s.m.define(name, size, [...x.parts, ...(y?.parts ?? [])]);
}

export function selectGeneral(s: Selector, op: Arithmetic, x: Numbers, y: Numbers | undefined): Numbers | undefined {
  const result = emit(s, op, x, y);
  return result && { type: x.type, lanes: 1, parts: [result] };
}
