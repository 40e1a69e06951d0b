import { type Computation, dtypeOf, type Instruction, rewrite, Term } from "@hloom/hlo";
import { elementCount, leafShapes } from "@hloom/shape";
import { addition } from "./addition.js";

type BatchNorm = Instruction<"batch-norm-grad" | "batch-norm-inference" | "batch-norm-training">;

function resultsOf(op: BatchNorm, [x, scale, ...rest]: readonly Term[]): Term[] {
  const { builder, dimensions, dtype } = x;
  const others = [...dimensions.keys()].filter((dimension) => dimension !== op.featureIndex);
  const count = elementCount(dimensions.with(op.featureIndex, 1));
  const perFeature = ({ instruction }: Term) =>
    new Term(builder, builder.broadcast(instruction, dimensions, [op.featureIndex]));
  const sum = ({ instruction }: Term) => {
    const operands = [instruction, builder.splat(dtype, [], 0)];
    return new Term(builder, builder.add({ opcode: "reduce", dimensions: others, toApply: addition(dtype) }, operands));
  };
  const inverseDeviation = (variance: Term) => variance.plus(op.epsilon).apply("rsqrt");
  const normalize = (centred: Term, variance: Term, offset: Term) =>
    centred.times(perFeature(scale.times(inverseDeviation(variance)))).plus(perFeature(offset));

  if (op.opcode === "batch-norm-inference") {
    const [offset, mean, variance] = rest;
    return [normalize(x.minus(perFeature(mean)), variance, offset)];
  }
  if (op.opcode === "batch-norm-training") {
    const mean = sum(x).over(count);
    const centred = x.minus(perFeature(mean));
    const variance = sum(centred.squared()).over(count);
    return [normalize(centred, variance, rest[0]), mean, variance];
  }
  const [mean, variance, gradient] = rest;
  const factor = inverseDeviation(variance);
  const normalized = x.minus(perFeature(mean)).times(perFeature(factor));
  const gradScale = sum(gradient.times(normalized));
  const gradOffset = sum(gradient);
  const correction = normalized.times(perFeature(gradScale.over(count))).plus(perFeature(gradOffset.over(count)));
  return [gradient.minus(correction).times(perFeature(scale.times(factor))), gradScale, gradOffset];
}

const isBatchNorm = (instruction: Instruction): instruction is BatchNorm =>
  instruction.opcode.startsWith("batch-norm-");

/** Writes batch normalisation as sums and elementwise ops, in f32 at least. */
export function expandBatchNorms(computation: Computation): boolean {
  return rewrite(computation, (instruction, builder) => {
    if (!isBatchNorm(instruction)) return undefined;
    const wide = instruction.operands.some((operand) => dtypeOf(operand) === "f64") ? "f64" : "f32";
    const operands = instruction.operands.map((operand) => new Term(builder, operand).convert(wide));
    const leaves = leafShapes(instruction.shape);
    const results = resultsOf(instruction, operands).map((term, i) => term.convert(leaves[i].shape.dtype).instruction);
    return instruction.shape.kind === "tuple" ? builder.tuple(results) : results[0];
  });
}
