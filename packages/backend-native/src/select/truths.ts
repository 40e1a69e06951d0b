/** Comparisons, and what is done with their results, in each of the forms that a `Truth` has. */
import type { Comparison } from "@hloom/compiler/loop";
import type { Condition, FormName } from "../x86/forms.js";
import { Virtual } from "../x86/machine-ir.js";
import { immediateOf } from "./general.js";
import { splat } from "./lanes.js";
import type { Selector } from "./selector.js";
import {
  generalSize,
  integerOfSize,
  isFloat,
  isGeneral,
  LANE_BYTES,
  type Mask,
  type Numbers,
  type Part,
  signBitOf,
  type Truth,
  type Word,
} from "./values.js";

export type Logic = "and" | "or" | "xor";

const CONDITIONS: Record<Comparison, Condition> = { eq: "e", ne: "ne", lt: "l", le: "le", ltU: "b", leU: "be" };
const PREDICATES: Record<Comparison, number> = { eq: 0, lt: 1, le: 2, ne: 4, ltU: 1, leU: 2 };
const SUFFIXES: Record<number, "b" | "w" | "d" | "q"> = { 1: "b", 2: "w", 4: "d", 8: "q" };
/** Of the lanes of a mask that is kept in a variable, or made from nothing. */
const WORD_BYTES = 4;

export const asWord = (word: Numbers): Word => ({ type: "bool", form: "word", lanes: 1, word });

const asMask = (lanes: number, parts: readonly Part[], laneBytes: number): Mask => ({
  type: "bool",
  form: "mask",
  lanes,
  parts,
  laneBytes,
});

/** With AVX2, a mask as the integers that it is made of. A scalar's is in a vector register too. */
const lanesOf = ({ lanes, parts, laneBytes }: Mask): Numbers => ({
  type: integerOfSize(laneBytes),
  lanes: Math.max(lanes, 2),
  parts,
});

const maskRegister = ({ parts }: Mask): Virtual => parts[0] as Virtual;

export function constantTruth(s: Selector, lanes: number, holds: boolean): Truth {
  if (lanes === 1) return asWord(s.constant("i32", 1, BigInt(holds)));
  const parts = s.m.hasAvx512 ? [s.m.lowBits(holds ? lanes : 0)] : s.constant("i32", lanes, -BigInt(holds)).parts;
  return asMask(lanes, parts, WORD_BYTES);
}

function compareIntoRegister(s: Selector, op: Comparison, x: Numbers, y: Numbers): Virtual {
  const laneBytes = LANE_BYTES[x.type];
  const { width } = s.layoutOf(x);
  const name: FormName = isFloat(x.type)
    ? `vcmp${x.type === "f32" ? "ps" : "pd"}_k`
    : `vpcmp${op.endsWith("U") ? "u" : ""}${SUFFIXES[laneBytes]}`;
  return x.parts
    .map((part, i) => s.m.define(name, width, [part, y.parts[i]], PREDICATES[op]))
    .reduce((low, high, i) => s.m.define("korq", 8, [low, s.m.define("kshiftlq", 8, [high], (i * width) / laneBytes)]));
}

/** AVX2 compares integers only by `=` and signed `>`. */
function compareIntoLanes(s: Selector, op: Comparison, x: Numbers, y: Numbers): Numbers {
  const suffix = SUFFIXES[LANE_BYTES[x.type]];
  if (isFloat(x.type)) return s.map(x.type === "f32" ? "vcmpps" : "vcmppd", [x, y], PREDICATES[op]);
  if (op === "eq") return s.map(`vpcmpeq${suffix}`, [x, y]);
  if (op === "lt") return s.map(`vpcmpgt${suffix}`, [y, x]);
  if (op === "ne") return s.op("not", compareIntoLanes(s, "eq", x, y));
  if (op === "le") return s.op("not", compareIntoLanes(s, "lt", y, x));
  const sign = signBitOf(x.type);
  const signed = (z: Numbers) => (z.bits === undefined ? s.op("xor", z, sign) : s.like(z, z.bits ^ sign));
  return compareIntoLanes(s, op === "ltU" ? "lt" : "le", signed(x), signed(y));
}

export function compare(s: Selector, op: Comparison, x: Numbers, y: Numbers): Truth {
  if (!isGeneral(x)) {
    const parts = s.m.hasAvx512 ? [compareIntoRegister(s, op, x, y)] : compareIntoLanes(s, op, x, y).parts;
    return asMask(x.lanes, parts, LANE_BYTES[x.type]);
  }
  const test = (): Condition => {
    const [size, immediate] = [generalSize(x.type), immediateOf(y)];
    if (immediate === undefined) s.m.test("cmp", size, [...x.parts, ...y.parts]);
    else s.m.test("cmp_imm", size, x.parts, immediate);
    return CONDITIONS[op];
  };
  return { type: "bool", form: "flags", lanes: 1, test };
}

/** Sets the flags by whether any lane holds. */
export function conditionOf(s: Selector, truth: Truth): Condition {
  if (truth.form === "flags") return truth.test();
  if (truth.form === "word") s.m.test("test_imm", 4, truth.word.parts, 1);
  else if (s.m.hasAvx512) s.m.test("ktestq", 8, [maskRegister(truth), s.m.lowBits(truth.lanes)]);
  else {
    const { width } = s.layoutOf(lanesOf(truth));
    const merged = truth.parts.reduce((x, y) => s.m.define("vorps", width, [x, y]));
    const bytes = Math.min(truth.lanes * truth.laneBytes, width);
    s.m.test("test_imm", 4, [s.m.define("vpmovmskb", width, [merged])], 2 ** bytes - 1);
  }
  return "ne";
}

export const any = (s: Selector, truth: Truth): Truth => ({
  type: "bool",
  form: "flags",
  lanes: 1,
  test: () => conditionOf(s, truth),
});

/** 0 or 1, as i32. */
export function wordsOf(s: Selector, truth: Truth): Numbers {
  if (truth.form === "word") return truth.word;
  if (truth.lanes > 1) return s.choose(truth, s.constant("i32", truth.lanes, 1n), 0);
  const byte = s.m.define(`set${conditionOf(s, truth)}`, 4, []);
  return s.convert({ type: "i8", lanes: 1, parts: [byte] }, "i32", true);
}

/** As a mask of `lanes`, which a scalar fills. With AVX2 it has lanes of `laneBytes`. */
export function maskOf(s: Selector, truth: Truth, lanes: number, laneBytes = WORD_BYTES): Mask {
  if (truth.form === "mask" && truth.lanes === lanes) {
    if (s.m.hasAvx512) return truth;
    return asMask(lanes, s.convert(lanesOf(truth), integerOfSize(laneBytes)).parts, laneBytes);
  }
  const ones = s.op("neg", s.convert(wordsOf(s, truth), "i64", true));
  if (s.m.hasAvx512) return asMask(lanes, [s.m.define("kmovq_in", 8, ones.parts)], laneBytes);
  return asMask(lanes, splat(s, s.convert(ones, integerOfSize(laneBytes)), Math.max(lanes, 2)).parts, laneBytes);
}

export function logic(s: Selector, op: Logic, x: Truth, y: Truth): Truth {
  if (x.form !== "mask" || y.form !== "mask") return asWord(s.op(op, wordsOf(s, x), wordsOf(s, y)));
  const { lanes, laneBytes } = x;
  if (s.m.hasAvx512) return asMask(lanes, [s.m.define(`k${op}q`, 8, [...x.parts, ...y.parts])], laneBytes);
  return asMask(lanes, s.op(op, lanesOf(x), lanesOf(maskOf(s, y, lanes, laneBytes))).parts, laneBytes);
}

export function not(s: Selector, x: Truth): Truth {
  if (x.form !== "mask") return asWord(s.op("xor", wordsOf(s, x), 1));
  return { ...x, parts: s.m.hasAvx512 ? [s.m.define("knotq", 8, x.parts)] : s.op("not", lanesOf(x)).parts };
}

/** Registers of its own, in the form that a variable has. */
export function copyTruth(s: Selector, truth: Truth): Word | Mask {
  const { lanes } = truth;
  if (lanes === 1) return asWord(s.copy(wordsOf(s, truth)));
  const mask = maskOf(s, truth, lanes);
  const parts = s.m.hasAvx512 ? [s.m.move(new Virtual("mask", 8), mask.parts[0])] : s.copy(lanesOf(mask)).parts;
  return asMask(lanes, parts, WORD_BYTES);
}

export function choose(s: Selector, condition: Truth, onTrue: Numbers, onFalse: Numbers): Numbers {
  const { type, lanes } = onTrue;
  if (isGeneral(onTrue)) {
    const name = `cmov${conditionOf(s, condition)}` as const;
    return { type, lanes, parts: [s.m.define(name, generalSize(type), [...onFalse.parts, ...onTrue.parts])] };
  }
  const laneBytes = LANE_BYTES[type];
  const mask = maskOf(s, condition, lanes, laneBytes);
  if (!s.m.hasAvx512) {
    const ones = { type, lanes, parts: mask.parts };
    if (onFalse.bits === 0n) return s.map("vandps", [ones, onTrue]);
    return onTrue.bits === 0n ? s.map("vandnps", [ones, onFalse]) : s.map("vpblendvb", [onFalse, onTrue, ones]);
  }
  const { width } = s.layoutOf(onTrue);
  const blend = (part: Part, i: number): Virtual => {
    const bits = i === 0 ? maskRegister(mask) : s.m.define("kshiftrq", 8, mask.parts, (i * width) / laneBytes);
    return s.m.define(`vpblendm${SUFFIXES[laneBytes]}`, width, [part, onTrue.parts[i]], 0, bits);
  };
  return { type, lanes, parts: onFalse.parts.map(blend) };
}
