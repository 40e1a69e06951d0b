import type { XlaOp } from "@hloom/hlo";
import {
  add,
  and,
  clamp,
  constantR0,
  convertElementType,
  div,
  eq,
  floor,
  ge,
  gt,
  le,
  lt,
  max,
  min,
  mul,
  neg,
  or,
  reshape,
  round,
  roundNearestEven,
  select,
  sub,
} from "@hloom/hlo/ops";
import { bitWidth, isSigned } from "@hloom/shape";
import { unimplemented } from "@hloom/status";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { finiteLimit, widened } from "./lib/arrays.js";
import { broadcastTo, spread } from "./lib/broadcasting.js";
import { axesExcept, checkDimensions, checkRange, choiceAttr, type Kernels, mismatch, range } from "./lib/checks.js";
import { MAXIMUM, MINIMUM, reduceWith, sum } from "./lib/monoids.js";

/** The levels of a fake quantisation, moved so that 0 is one of them. Each is shaped like the input. */
interface Grid {
  readonly low: XlaOp;
  readonly high: XlaOp;
  readonly step: XlaOp;
  readonly inverseStep: XlaOp;
  /** Where the range is [0, 0], and nothing can be represented. */
  readonly unset: XlaOp;
}

function rangeOf(context: XlaOpKernelContext): XlaOp[] {
  if (context.hasAttr("min")) {
    const [least, most] = [context.floatAttr("min"), context.floatAttr("max")];
    if (!(least < most)) throw mismatch("min", `less than max (${most})`, least);
    return [least, most].map((bound) => constantR0(context.builder, "f32", bound));
  }
  const sizes = context.opType.includes("PerChannel") ? context.inputShape("inputs").slice(-1) : [];
  return ["min", "max"].map((name) => {
    checkDimensions(name, context.inputShape(name), sizes);
    return context.input(name);
  });
}

function gridOf(context: XlaOpKernelContext): Grid {
  const [least, most] = rangeOf(context);
  const [first, last] = [
    context.boolAttr("narrow_range") ? 1 : 0,
    2 ** checkRange("num_bits", context.intAttr("num_bits"), 2, 16) - 1,
  ];
  const step = div(sub(most, least), last - first);
  const zeroLevel = round(clamp(first, sub(first, div(least, step)), last));
  const whole = (x: XlaOp) => broadcastTo(x, context.inputShape("inputs"));
  return {
    low: whole(mul(sub(first, zeroLevel), step)),
    high: whole(mul(sub(last, zeroLevel), step)),
    step: whole(step),
    inverseStep: whole(div(last - first, sub(most, least))),
    unset: whole(and(eq(least, 0), eq(most, 0))),
  };
}

const fakeQuant: XlaOpKernel = (context) => {
  const { low, high, step, inverseStep, unset } = gridOf(context);
  const zeroLevel = floor(add(mul(neg(low), inverseStep), 0.5));
  const level = mul(sub(clamp(low, context.input("inputs"), high), low), inverseStep);
  return select(unset, 0, mul(floor(add(sub(level, zeroLevel), 0.5)), step));
};

const fakeQuantGradient: XlaOpKernel = (context) => {
  const [{ low, high, unset }, x, dy] = [gridOf(context), context.input("inputs"), context.input("gradients")];
  const dx = select(or(unset, and(ge(x, low), le(x, high))), dy, 0);
  if (context.numOutputs === 1) return dx;
  const axes = range(x.rank - context.input("min").rank);
  return [dx, ...[lt(x, low), gt(x, high)].map((clipped) => sum(select(clipped, dy, 0), axes))];
};

const quantizeAndDequantize: XlaOpKernel = (context) => {
  const x = widened(context.input(0));
  const [signed, rangeGiven, axis] = [
    context.boolAttr("signed_input"),
    context.boolAttr("range_given"),
    context.intAttr("axis"),
  ];
  const others = axesExcept(x.rank, [checkRange("axis", axis, -1, x.rank - 1)]);
  const bits = checkRange(
    "num_bits",
    context.hasAttr("num_bits") ? context.intAttr("num_bits") : context.constantInputAsInt("num_bits"),
    1,
    62,
  );
  const [least, most] = rangeGiven
    ? [1, 2].map((i) => reshape(widened(context.input(i)), axis < 0 ? [] : [x.dimensions[axis]]))
    : [reduceWith(MINIMUM, x, others), reduceWith(MAXIMUM, x, others)];
  const first = signed ? -(2 ** (bits - 1)) + (context.boolAttr("narrow_range") ? 1 : 0) : 0;
  const last = 2 ** (signed ? bits - 1 : bits) - 1;
  // The scale is the largest at which both ends of the range still fit.
  const scaleFor = (level: number, bound: XlaOp) =>
    select(gt(mul(bound, level), 0), div(level, bound), finiteLimit(x.builder, x.dtype, 1));
  const [byLeast, byMost] = [scaleFor(first, least), scaleFor(last, most)];
  const lowDecides = lt(byLeast, byMost);
  const step = select(lowDecides, div(least, first), div(most, last));
  const whole = (value: XlaOp) => spread(value, x, others);
  const clamped = rangeGiven
    ? clamp(whole(select(lowDecides, least, mul(step, first))), x, whole(select(lowDecides, mul(step, last), most)))
    : x;
  const levels = mul(clamped, whole(min(byLeast, byMost)));
  const halfUp = context.hasAttr("round_mode") && context.stringAttr("round_mode") === "HALF_UP";
  return convertElementType(
    mul(halfUp ? floor(add(levels, 0.5)) : roundNearestEven(levels), whole(step)),
    context.inputType(0),
  );
};

const dequantize: XlaOpKernel = (context) => {
  const levels = context.input(0);
  const mode = choiceAttr(context, "mode", ["MIN_COMBINED", "MIN_FIRST", "SCALED"]);
  const axis = checkRange("axis", context.intAttr("axis"), -1, levels.rank - 1);
  if (mode === "MIN_FIRST" && axis >= 0)
    throw unimplemented("MIN_FIRST with an axis is not supported, as in TensorFlow");
  const [least, most] = ["min_range", "max_range"].map((name) =>
    reshape(context.input(name), axis < 0 ? [] : [levels.dimensions[axis]]),
  );
  const x = convertElementType(levels, "f32");
  const whole = (value: XlaOp) => spread(value, x, axesExcept(x.rank, [axis]));
  const count = 2 ** bitWidth(levels.dtype);
  const first = isSigned(levels.dtype) ? -count / 2 : 0;
  const result = (value: XlaOp) => convertElementType(value, context.expectedOutputType(0));
  if (mode === "SCALED") {
    const byMost = div(most, first + count - 1);
    const step = first === 0 ? byMost : max(div(least, first + (context.boolAttr("narrow_range") ? 1 : 0)), byMost);
    return result(mul(x, whole(step)));
  }
  const step = div(sub(most, least), count - 1);
  if (mode === "MIN_COMBINED") return result(add(mul(sub(x, first), whole(step)), whole(least)));
  // The range moves so that 0 is one of the levels.
  const start = select(eq(least, most), least, mul(round(div(least, step)), step));
  return result(add(mul(x, step), sub(start, mul(step, first))));
};

export const quantizationKernels: Kernels = {
  Dequantize: dequantize,
  FakeQuantWithMinMaxArgs: fakeQuant,
  FakeQuantWithMinMaxArgsGradient: fakeQuantGradient,
  FakeQuantWithMinMaxVars: fakeQuant,
  FakeQuantWithMinMaxVarsGradient: fakeQuantGradient,
  FakeQuantWithMinMaxVarsPerChannel: fakeQuant,
  FakeQuantWithMinMaxVarsPerChannelGradient: fakeQuantGradient,
  QuantizeAndDequantizeV2: quantizeAndDequantize,
  QuantizeAndDequantizeV3: quantizeAndDequantize,
  QuantizeAndDequantizeV4: quantizeAndDequantize,
};
