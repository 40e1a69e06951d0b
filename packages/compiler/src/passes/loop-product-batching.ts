import {
  type Computation,
  type ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  rewrite,
} from "@hloom/hlo";
import { byteSize, elementCount } from "@hloom/shape";
import { freeDimensions } from "../kernel/templates/contraction.js";
import { eliminateDeadCode } from "./dce.js";
import { swapOperands } from "./dot-operand-order.js";
import { invariantInstructions } from "./hoisting.js";
import { MAX_STACKED_BYTES, StepwiseValues } from "./stepwise.js";
import { readsInvariantSlot } from "./while-invariant-code-motion.js";
import { tripCount } from "./while-simplifier.js";

type Dot = Instruction<"dot">;

/** A step with more rows fills its tiles by itself. */
const MAX_STEP_ROWS = 7;
const MIN_STEPS = 8;

/** A loop's body, as the rewrites below see it. Each takes the side of the product that is not the weights. */
interface Body {
  readonly trips: number;
  readonly stepwise: StepwiseValues;
}

/** Whether to multiply all the steps of `input`, which is that side of `dot` or a part of it, at once. */
function pays(dot: Dot, side: number, input: Instruction, { trips, stepwise }: Body): boolean {
  const steps = stepwise.stepCount(input);
  const sizes = dimensionsOf(dot.operands[side]);
  const taken = side === 0 ? [dot.lhsBatchDims, dot.lhsContractingDims] : [dot.rhsBatchDims, dot.rhsContractingDims];
  return (
    steps >= MIN_STEPS &&
    2 * trips >= steps &&
    elementCount(freeDimensions(sizes.length, ...taken).map((i) => sizes[i])) <= MAX_STEP_ROWS &&
    steps * byteSize(dot.shape) <= MAX_STACKED_BYTES
  );
}

/** The dimension of the operand that is the same as `dimension` of an op that only converts or renames elements. */
function dimensionOfOperand(op: Instruction, dimension: number): number | undefined {
  if (op.opcode === "convert") return dimension;
  if (op.opcode === "transpose") return op.permutation[dimension];
  if (op.opcode !== "reshape") return undefined;
  const [to, from] = [op, op.operands[0]].map(dimensionsOf);
  const before = elementCount(to.slice(0, dimension));
  const found = from.findIndex((size, i) => size === to[dimension] && elementCount(from.slice(0, i)) === before);
  return found < 0 ? undefined : found;
}

/** The arrays that `value` holds end to end along `dimension`, and how to give a run of them the form of `value`. */
function partsAlong(value: Instruction, dimension: number, builder: ComputationBuilder) {
  const path: [Instruction, number][] = [];
  let [source, along] = [value, dimension];
  while (source.opcode !== "concatenate") {
    const next = dimensionOfOperand(source, along);
    if (next === undefined) return undefined;
    path.push([source, along]);
    [source, along] = [source.operands[0], next];
  }
  if (source.dimension !== along) return undefined;
  const join = (parts: readonly Instruction[]): Instruction => {
    const joined = builder.concatenate(parts, along);
    const length = dimensionsOf(joined)[along];
    return path.reduceRight((operand, [op, i]) => {
      if (op.opcode === "transpose") return builder.transpose(operand, op.permutation);
      return builder.convert(builder.reshape(operand, dimensionsOf(op).with(i, length)), dtypeOf(op));
    }, joined);
  };
  return { parts: source.operands, join };
}

/** `concat(x, h) · W → x · W[:n] + h · W[n:]`, so that the first product can be batched. */
function splitDepth(dot: Dot, side: number, body: Body, builder: ComputationBuilder): Instruction | undefined {
  const depths = [dot.lhsContractingDims, dot.rhsContractingDims];
  for (const [k, dimension] of depths[side].entries()) {
    const { parts = [], join } = partsAlong(dot.operands[side], dimension, builder) ?? {};
    const isBatched = parts.map((part) => pays(dot, side, part, body));
    if (!join || !isBatched.includes(true)) continue;
    const starts = [...parts.keys()].filter((i) => i === 0 || isBatched[i] || isBatched[i - 1]);
    let end = 0;
    const products = starts.map((start, i) => {
      const input = join(parts.slice(start, starts[i + 1]));
      const first = end;
      end += dimensionsOf(input)[dimension];
      const weights = builder.sliceInDimension(dot.operands[1 - side], depths[1 - side][k], first, end);
      return builder.append({ ...dot, operands: side === 0 ? [input, weights] : [weights, input] });
    });
    return products.reduce((sum, product) => builder.binary("add", sum, product));
  }
  return undefined;
}

/** `xs[i] · W → (xs · W)[i]`. */
function stepOfProduct(dot: Dot, { stepwise }: Body, builder: ComputationBuilder): Instruction {
  const [input, weights] = dot.operands;
  const { position, values } = stepwise.stacked(input, builder);
  const all = builder.add(
    {
      opcode: "dot",
      lhsBatchDims: dot.lhsBatchDims.map((i) => i + 1),
      rhsBatchDims: dot.rhsBatchDims,
      lhsContractingDims: dot.lhsContractingDims.map((i) => i + 1),
      rhsContractingDims: dot.rhsContractingDims,
    },
    [values, weights],
  );
  const [sizes, dimension] = [dimensionsOf(dot), dot.lhsBatchDims.length];
  const starts = sizes.map(() => builder.splatLike(position, 0)).toSpliced(dimension, 0, position);
  const dynamicSliceSizes = sizes.toSpliced(dimension, 0, 1);
  return builder.reshape(builder.add({ opcode: "dynamic-slice", dynamicSliceSizes }, [all, ...starts]), sizes);
}

function batch(dot: Dot, side: number, body: Body, builder: ComputationBuilder): Instruction | undefined {
  if (!pays(dot, side, dot.operands[side], body)) return undefined;
  if (side === 0) return stepOfProduct(dot, body, builder);
  return swapOperands(dot, builder, (swapped) => stepOfProduct(swapped, body, builder));
}

function applyToProducts(computation: Computation, trips: number, rule: typeof batch): boolean {
  const invariant = invariantInstructions(computation, readsInvariantSlot(computation));
  const body = { trips, stepwise: new StepwiseValues(computation, invariant) };
  return rewrite(computation, (op, builder) => {
    if (op.opcode !== "dot") return undefined;
    const weights = op.operands.findIndex((operand) => invariant.has(operand));
    return weights < 0 ? undefined : rule(op, 1 - weights, body, builder);
  });
}

/**
 * A recurrent layer multiplies one step of its input by the same weights on each trip. This makes it a step of the product
 * of the whole input, which code motion then takes out of the loop.
 */
export function batchLoopProducts({ instructions }: Computation): boolean {
  let changed = false;
  for (const loop of instructions) {
    if (loop.opcode !== "while" || !loop.body.instructions.some(({ opcode }) => opcode === "dot")) continue;
    const trips = Number(tripCount(loop) ?? 0);
    // A product that has been batched is a step of a sequence in its turn, and so may be the input of the next.
    while ([batch, splitDepth].some((rule) => applyToProducts(loop.body, trips, rule))) {
      eliminateDeadCode(loop.body);
      changed = true;
    }
  }
  return changed;
}
