import type { FormName } from "../x86/forms.js";
import { Virtual } from "../x86/machine-ir.js";
import { concatenate, laneByLane, slice } from "./lanes.js";
import { MIN_VECTOR_BYTES } from "./machine-builder.js";
import type { Selector } from "./selector.js";
import {
  type FloatType,
  generalSize,
  type IntegerType,
  isFloat,
  isGeneral,
  LANE_BYTES,
  type LaneType,
  type Numbers,
  type Part,
  signBitOf,
} from "./values.js";

const SUFFIXES = { i8: "b", i16: "w", i32: "d", i64: "q" } as const;

/** Integers are signed here, and a float is truncated. One that is out of range gives the least integer. */
const FLOAT_CONVERSIONS: Partial<Record<`${LaneType} ${LaneType}`, FormName>> = {
  "f32 f64": "vcvtps2pd",
  "f64 f32": "vcvtpd2ps",
  "i32 f32": "vcvtdq2ps",
  "i32 f64": "vcvtdq2pd",
  "i64 f32": "vcvtqq2ps",
  "i64 f64": "vcvtqq2pd",
  "f32 i32": "vcvttps2dq",
  "f64 i32": "vcvttpd2dq",
  "f32 i64": "vcvttps2qq",
  "f64 i64": "vcvttpd2qq",
};

/** Applies an instruction whose result has lanes of another size. Its size is that of the wider side. */
function resize(s: Selector, name: FormName, x: Numbers, type: LaneType, immediate = 0): Numbers {
  const shape = { type, lanes: x.lanes };
  const growth = LANE_BYTES[type] / LANE_BYTES[x.type];
  const { width, count } = s.layoutOf(growth > 1 ? shape : x);
  const sourceAt = (i: number): Part => (growth > 1 ? slice(s, x, (i * width) / growth, width / growth) : x.parts[i]);
  const parts = Array.from({ length: count }, (_, i) => s.m.define(name, width, [sourceAt(i)], immediate));
  return growth < 1 ? concatenate(s, shape, parts, width * growth) : { ...shape, parts };
}

/** AVX2 gathers the low bytes of the lanes, within each half of a register. */
function cutByShuffle(s: Selector, x: Numbers, type: IntegerType): Numbers {
  const [from, to] = [LANE_BYTES[x.type], LANE_BYTES[type]];
  const { width } = s.layoutOf(x);
  const sources = Array.from({ length: MIN_VECTOR_BYTES }, (_, i) => BigInt(Math.floor(i / to) * from + (i % to)));
  const pieces = x.parts.flatMap((part) => {
    const gathered = s.m.define("vpshufb", width, [part, s.m.vectorConstant(sources, 1, width)]);
    return width > MIN_VECTOR_BYTES ? [gathered, s.m.define("vextractf128", width, [gathered], 1)] : [gathered];
  });
  return concatenate(s, { type, lanes: x.lanes }, pieces, (MIN_VECTOR_BYTES * to) / from);
}

function betweenIntegers(s: Selector, x: Numbers, type: IntegerType, isUnsigned: boolean): Numbers {
  const [from, to] = [LANE_BYTES[x.type], LANE_BYTES[type]];
  const extension = isUnsigned ? "zx" : "sx";
  if (x.bits !== undefined) return s.constant(type, x.lanes, isUnsigned ? x.bits : BigInt.asIntN(8 * from, x.bits));
  if (x.lanes === 1) {
    if (to < from) return { type, lanes: 1, parts: x.parts };
    // Writing half of a register clears the other half.
    const name = from < 4 ? (`mov${extension}_${from}` as FormName) : isUnsigned ? "mov" : "movsxd";
    return { type, lanes: 1, parts: [s.m.define(name, isUnsigned ? 4 : generalSize(type), x.parts)] };
  }
  const name = `vpmov${to > from ? extension : ""}${SUFFIXES[x.type as IntegerType]}${SUFFIXES[type]}` as FormName;
  return s.m.has(name) ? resize(s, name, x, type) : cutByShuffle(s, x, type);
}

/** What the instructions do. */
function convertRaw(s: Selector, x: Numbers, type: LaneType): Numbers {
  const { lanes } = x;
  if (isGeneral(x)) {
    // The rest of the result comes from the first operand.
    const parts = [...s.like({ type, lanes }, 0).parts, ...x.parts];
    return { type, lanes, parts: [s.m.define(type === "f32" ? "vcvtsi2ss" : "vcvtsi2sd", generalSize(x.type), parts)] };
  }
  if (isGeneral({ type, lanes })) {
    const name = x.type === "f32" ? "vcvttss2si" : "vcvttsd2si";
    return { type, lanes, parts: [s.m.define(name, generalSize(type), x.parts)] };
  }
  const name = FLOAT_CONVERSIONS[`${x.type} ${type}`];
  if (s.m.has(name)) return resize(s, name, x, type);
  return laneByLane(s, type, [x], ([scalar]) => convertRaw(s, scalar, type));
}

function unsignedToFloat(s: Selector, x: Numbers, type: FloatType): Numbers {
  if (x.type === "i32") {
    // Each half is exact, so only the sum rounds.
    const [high, low] = [s.op("shrU", x, 16), s.op("and", x, 0xffff)].map((half) => convertRaw(s, half, type));
    return s.op("mulAdd", high, 2 ** 16, low);
  }
  // Halved, with the lost bit kept as a sticky one.
  const isLarge = () => s.compare("lt", x, 0);
  const fitting = s.choose(isLarge(), s.op("or", s.op("shrU", x, 1), s.op("and", x, 1)), x);
  const result = convertRaw(s, fitting, type);
  const doubled = s.op("add", result, result);
  return s.choose(isLarge(), doubled, result);
}

function saturate(s: Selector, x: Numbers, type: IntegerType, isUnsigned: boolean): Numbers {
  const signBit = signBitOf(type);
  const half = Number(signBit);
  if (!isUnsigned) {
    const bounded = s.choose(s.compare("le", half, x), signBit - 1n, convertRaw(s, x, type));
    return s.choose(s.compare("eq", x, x), bounded, 0);
  }
  const high = s.op("xor", convertRaw(s, s.op("sub", x, half), type), signBit);
  const low = convertRaw(s, s.op("pmax", s.like(x, 0), x), type);
  return s.choose(s.compare("le", 2 * half, x), -1n, s.choose(s.compare("le", half, x), high, low));
}

export function convert(s: Selector, x: Numbers, type: LaneType, isUnsigned: boolean): Numbers {
  if (x.type === type) return x;
  if (!isFloat(type))
    return isFloat(x.type) ? saturate(s, s.settle(x), type, isUnsigned) : betweenIntegers(s, x, type, isUnsigned);
  return isUnsigned && !isFloat(x.type) ? unsignedToFloat(s, s.settle(x), type) : convertRaw(s, x, type);
}

export function bitcast(s: Selector, x: Numbers, type: LaneType): Numbers {
  const { lanes, parts, bits } = x;
  if (bits !== undefined) return s.constant(type, lanes, bits);
  if (lanes > 1 || !(parts[0] instanceof Virtual)) return { type, lanes, parts };
  const name = `vmov${LANE_BYTES[type] === 8 ? "q" : "d"}${isFloat(type) ? "" : "_out"}` as const;
  return { type, lanes, parts: [s.m.define(name, MIN_VECTOR_BYTES, parts)] };
}

/** Round to nearest, ties to even. */
const TO_NEAREST = 0;

export function fromHalves(s: Selector, codes: Numbers): Numbers {
  const halves =
    codes.lanes > 1 ? convert(s, codes, "i16", true) : { ...bitcast(s, codes, "f32"), type: "i16" as const };
  return resize(s, "vcvtph2ps", halves, "f32");
}

export function toHalves(s: Selector, x: Numbers): Numbers {
  const halves = resize(s, "vcvtps2ph", x, "i16", TO_NEAREST);
  return convert(
    s,
    x.lanes > 1 ? halves : { ...bitcast(s, { ...halves, type: "f32" }, "i32"), type: "i16" },
    "i32",
    true,
  );
}
