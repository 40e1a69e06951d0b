/** The instruction for each operation and type. What has none is in `expansions.ts`, or goes a lane at a time. */
import type { Arithmetic } from "@hloom/compiler/loop";
import type { FormName } from "../x86/forms.js";
import { expand, simplify } from "./expansions.js";
import { selectGeneral } from "./general.js";
import { laneByLane, laneReader, splat } from "./lanes.js";
import { isLoaded } from "./machine-builder.js";
import type { Selector } from "./selector.js";
import { isFloat, isGeneral, type LaneType, type Numbers } from "./values.js";

/** `ss` and `sd` are for a scalar, where that differs. */
type Row = Partial<Record<LaneType | "ss" | "sd", FormName>>;

const floats = (
  stem: `v${"add" | "sub" | "mul" | "div" | "sqrt" | "min" | "max" | `fmadd${132 | 213 | 231}`}`,
): Row => ({
  f32: `${stem}ps`,
  f64: `${stem}pd`,
  ss: `${stem}ss`,
  sd: `${stem}sd`,
});
const integers = (stem: `vp${"add" | "sub" | "abs" | `${"min" | "max"}${"s" | "u"}`}`): Row => ({
  i8: `${stem}b`,
  i16: `${stem}w`,
  i32: `${stem}d`,
  i64: `${stem}q`,
});
const bitwise = (name: FormName): Row => ({ i8: name, i16: name, i32: name, i64: name, f32: name, f64: name });
const ROUND: Row = { f32: "vroundps", f64: "vroundpd" };

const ROWS: Partial<Record<Arithmetic, Row>> = {
  add: { ...integers("vpadd"), ...floats("vadd") },
  sub: { ...integers("vpsub"), ...floats("vsub") },
  mul: { i16: "vpmullw", i32: "vpmulld", i64: "vpmullq", ...floats("vmul") },
  div: floats("vdiv"),
  sqrt: floats("vsqrt"),
  min: integers("vpmins"),
  max: integers("vpmaxs"),
  minU: integers("vpminu"),
  maxU: integers("vpmaxu"),
  pmin: floats("vmin"),
  pmax: floats("vmax"),
  abs: integers("vpabs"),
  and: bitwise("vandps"),
  or: bitwise("vorps"),
  xor: bitwise("vxorps"),
  shl: { i32: "vpsllvd", i64: "vpsllvq" },
  shr: { i32: "vpsravd", i64: "vpsravq" },
  shrU: { i32: "vpsrlvd", i64: "vpsrlvq" },
  clz: { i32: "vplzcntd", i64: "vplzcntq" },
  floor: ROUND,
  ceil: ROUND,
  trunc: ROUND,
  nearest: ROUND,
};

const CONSTANT_SHIFTS: Partial<Record<Arithmetic, Row>> = {
  shl: { i16: "vpsllw_imm", i32: "vpslld_imm", i64: "vpsllq_imm" },
  shr: { i16: "vpsraw_imm", i32: "vpsrad_imm", i64: "vpsraq_imm" },
  shrU: { i16: "vpsrlw_imm", i32: "vpsrld_imm", i64: "vpsrlq_imm" },
};

/** With the bit that suppresses the inexact flag. */
const ROUNDING_MODES: Partial<Record<Arithmetic, number>> = { nearest: 8, floor: 9, ceil: 10, trunc: 11 };

const [FMADD_132, FMADD_213, FMADD_231] = [floats("vfmadd132"), floats("vfmadd213"), floats("vfmadd231")];

const formIn = (row: Row | undefined, x: Numbers): FormName | undefined =>
  (x.lanes === 1 ? row?.[x.type === "f64" ? "sd" : "ss"] : undefined) ?? row?.[x.type];

const isComputed = (x: Numbers): boolean => x.bits === undefined && isLoaded(x.parts[0]);
const isSpare = (x: Numbers): boolean => x.isLastUse === true && isComputed(x);

/** The three forms differ in which operand they write over, and which may be in memory. */
export function multiplyAdd(s: Selector, x: Numbers, y: Numbers, addend: Numbers): Numbers {
  if (isSpare(addend) || !(isSpare(x) || isSpare(y))) return s.map(formIn(FMADD_231, x) as FormName, [addend, x, y]);
  if (!isSpare(x)) return multiplyAdd(s, y, x, addend);
  if (isComputed(y)) return s.map(formIn(FMADD_213, x) as FormName, [x, y, addend]);
  return s.map(formIn(FMADD_132, x) as FormName, [x, addend, y]);
}

export function dotBytes(s: Selector, unsigned: Numbers, signed: Numbers, sum: Numbers): Numbers {
  if (sum.lanes > 1) return s.map("vpdpbusd", [sum, unsigned, signed]);
  return laneReader(s, dotBytes(s, splat(s, unsigned, 2), splat(s, signed, 2), splat(s, sum, 2)))(0);
}

/** The operands in the order of the instruction. */
function arranged(s: Selector, op: Arithmetic, x: Numbers, y: Numbers | undefined): readonly Numbers[] {
  if (!y) return op === "sqrt" && x.lanes === 1 ? Array(2).fill(s.settle(x)) : [x];
  // These give their second operand unless the comparison holds.
  if (op === "pmin" || op === "pmax") return [y, x];
  return [x, y.lanes < x.lanes ? splat(s, y, x.lanes) : y];
}

export function selectArithmetic(s: Selector, op: Arithmetic, x: Numbers, y: Numbers | undefined): Numbers {
  const simpler = isFloat(x.type) ? undefined : simplify(s, op, x, y);
  if (simpler) return simpler;
  if (isGeneral(x)) {
    const result = selectGeneral(s, op, x, y);
    if (result) return result;
  } else {
    const shift = CONSTANT_SHIFTS[op]?.[x.type];
    if (y?.bits !== undefined && s.m.has(shift)) return s.map(shift, [x], Number(y.bits & 255n));
    const name = formIn(ROWS[op], x);
    if (s.m.has(name)) return s.map(name, arranged(s, op, x, y), ROUNDING_MODES[op]);
  }
  return expand(s, op, x, y) ?? laneByLane(s, x.type, y ? [x, y] : [x], ([a, b]) => selectArithmetic(s, op, a, b));
}
