import {
  type Computation,
  ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  rewrite,
  type Window,
  windowDimension,
} from "@hloom/hlo";
import { arrayShape, type DType, elementCount, isSmallFloat } from "@hloom/shape";
import { isCommutative } from "../commutativity.js";
import { resultsOf } from "../kernel/graph/expression-graph.js";
import { isPadded } from "../kernel/templates/contraction.js";
import { scanOf } from "../kernel/templates/scan.js";
import { identityOf, type Monoid, monoidOf } from "../monoid.js";

/** A reduction of more blocks than this goes in stages, which lets threads share it and keeps the rounding errors of a sum small. */
const MIN_BLOCKS = 8;
const FIRST_STAGE = 1024;
/** Going down rows this wide, each step is on another page. So a stage takes few rows, which then stay in the TLB. */
const WIDE_ROW = 256;
const WIDE_ROW_STAGE = 32;

function reducerOf(monoid: Monoid, dtype: DType): Computation {
  const builder = new ComputationBuilder();
  const [x, y] = [0, 1].map((number) => builder.parameter(number, arrayShape(dtype)));
  return builder.build(monoid, builder.binary(monoid, x, y));
}

/** Applies a window's padding and base dilation to `operand` itself. */
export function padForWindow(
  builder: ComputationBuilder,
  operand: Instruction,
  value: Instruction,
  window: Window,
): Instruction {
  return builder.pad(
    operand,
    value,
    window.map(({ paddingLow, paddingHigh, baseDilation }) => ({
      low: paddingLow,
      high: paddingHigh,
      interior: baseDilation - 1,
    })),
  );
}

export const unpadded = (window: Window): Window =>
  window.map(({ size, stride, windowDilation }) => windowDimension(size, { stride, windowDilation }));

/** `reducer` with one more operand, a mask. A side where that is false is left out, so that parts of a window can be merged. */
function maskedReducer(reducer: Computation): Computation {
  const builder = new ComputationBuilder();
  const shapes = [...resultsOf(reducer).map(({ shape }) => shape), arrayShape("pred")];
  const [sums, elements] = [0, shapes.length].map((first) =>
    shapes.map((shape, i) => builder.parameter(first + i, shape)),
  );
  const [[hasSum], [hasElement]] = [sums.splice(-1), elements.splice(-1)];
  const result = builder.inline(reducer, [...sums, ...elements]);
  const next = result.opcode === "tuple" ? result.operands : [result];
  const kept = next.map((value, i) => builder.select(hasElement, builder.select(hasSum, value, elements[i]), sums[i]));
  return builder.build(reducer.name, builder.tuple([...kept, builder.binary("or", hasSum, hasElement)]));
}

/** As on XLA:CPU, a window skips padding. So that is the reducer's identity, or is masked out when none is known. */
function rewriteWindow(op: Instruction<"reduce-window">, builder: ComputationBuilder): Instruction | undefined {
  const scan = scanOf(op);
  // A scan from the far end meets a window's elements backwards. As in XLA, a reducer is taken to be associative.
  if (!isPadded(op.window) || (scan && (!scan.reverse || isCommutative(op.toApply)))) return undefined;
  const count = op.operands.length / 2;
  const reduce = (
    toApply: Computation,
    inputs: Instruction[],
    fills: Instruction[],
    initial: Instruction[],
  ): Instruction => {
    const padded = inputs.map((input, i) => padForWindow(builder, input, fills[i], op.window));
    return builder.add({ opcode: op.opcode, toApply, window: unpadded(op.window) }, [...padded, ...initial]);
  };
  const [inputs, initial] = [op.operands.slice(0, count), op.operands.slice(count)];
  const monoid = monoidOf(op.toApply);
  if (monoid)
    return reduce(op.toApply, inputs, [builder.splat(dtypeOf(op), [], identityOf(monoid, dtypeOf(op)))], initial);
  const marked = (present: boolean): Instruction[] => [...initial, builder.splat("pred", [], present)];
  const masked = reduce(
    maskedReducer(op.toApply),
    [...inputs, builder.splat("pred", dimensionsOf(inputs[0]), true)],
    marked(false),
    marked(true),
  );
  const results = inputs.map((_, i) => builder.getTupleElement(masked, i));
  return op.shape.kind === "tuple" ? builder.tuple(results) : results[0];
}

/** A divisor of `size` near `wanted`, if there is one. A rest is a second reader, which keeps the input from being fused. */
function evenBlock(size: number, wanted: number): number {
  for (let block = wanted; block <= 2 * wanted; block++) if (size % block === 0) return block;
  return wanted;
}

/** First reduces blocks of the innermost reduced dimensions, then the partial results. */
function splitReduce(
  { operands: [input, initial], dimensions, toApply }: Instruction<"reduce">,
  monoid: Monoid,
  builder: ComputationBuilder,
): Instruction | undefined {
  const sizes = dimensionsOf(input);
  const reduced = dimensions.toSorted((a, b) => a - b);
  const countFrom = (first: number): number => elementCount(reduced.slice(first).map((i) => sizes[i]));
  const isWide = elementCount(sizes.slice((reduced.at(-1) ?? 0) + 1)) >= WIDE_ROW;
  const stage = isWide ? WIDE_ROW_STAGE : FIRST_STAGE;
  if (countFrom(0) <= MIN_BLOCKS * stage) return undefined;
  const cut = reduced.findLastIndex((_, i) => countFrom(i) >= stage);
  const dimension = reduced[cut];
  const block = evenBlock(sizes[dimension], Math.ceil(stage / countFrom(cut + 1)));
  const identity = builder.splat(dtypeOf(input), [], identityOf(monoid, dtypeOf(input)));
  const reduce = (operand: Instruction, start: Instruction, along: readonly number[]): Instruction =>
    builder.add({ opcode: "reduce", dimensions: along, toApply }, [operand, start]);

  const blocks = Math.floor(sizes[dimension] / block);
  const inner = reduced.slice(cut).map((i) => i + 1);
  const partial = (from: number, count: number, length: number): Instruction => {
    const part = builder.sliceInDimension(input, dimension, from, from + count * length);
    return reduce(builder.reshape(part, sizes.toSpliced(dimension, 1, count, length)), identity, inner);
  };
  const rest = sizes[dimension] - blocks * block;
  const partials = [partial(0, blocks, block), ...(rest ? [partial(blocks * block, 1, rest)] : [])];
  return reduce(builder.concatenate(partials, dimension), initial, reduced.slice(0, cut + 1));
}

/** Sums of small floats run in f32, long reductions go in stages, and windows lose their padding to a `pad`. Repeat it until it settles. */
export function rewriteReductions(computation: Computation): boolean {
  return rewrite(computation, (op, builder) => {
    if (op.opcode !== "reduce" && op.opcode !== "reduce-window") return undefined;
    const monoid = monoidOf(op.toApply);
    if (monoid && isSmallFloat(dtypeOf(op))) {
      const operands = op.operands.map((operand) => builder.convert(operand, "f32"));
      const wide = builder.append({
        ...op,
        operands,
        toApply: reducerOf(monoid, "f32"),
        shape: arrayShape("f32", dimensionsOf(op)),
      });
      return builder.convert(wide, dtypeOf(op));
    }
    if (op.opcode === "reduce-window") return rewriteWindow(op, builder);
    return monoid && splitReduce(op, monoid, builder);
  });
}
