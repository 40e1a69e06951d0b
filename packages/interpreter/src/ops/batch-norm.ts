import type { Instruction } from "@hloom/hlo";
import { flattenLiteral, type HostArray, type Literal, rowMajorStrides } from "@hloom/shape";
import { reader, writer } from "../elements.js";
import { zerosOf } from "../evaluator.js";
import { offsetsOf } from "../indexing.js";

type BatchNorm = Instruction<"batch-norm-grad" | "batch-norm-inference" | "batch-norm-training">;

interface Feature {
  readonly feature: number;
  /** Where the feature's elements are. */
  readonly indices: Int32Array;
  readonly read: readonly ((index: number) => number)[];
  readonly write: readonly ((index: number, value: number) => void)[];
}

function forEachFeature(op: BatchNorm, operands: readonly HostArray[], visit: (feature: Feature) => void): Literal {
  const result = zerosOf(op.shape);
  const read = operands.map(reader<number>);
  const write = flattenLiteral(result).map(writer<number>);
  const { shape } = operands[0];
  const strides = rowMajorStrides(shape);
  for (let feature = 0; feature < shape[op.featureIndex]; feature++) {
    const indices = offsetsOf(shape.with(op.featureIndex, 1), strides, feature * strides[op.featureIndex]);
    visit({ feature, indices, read, write });
  }
  return result;
}

const sumOver = (indices: Int32Array, term: (index: number) => number): number =>
  indices.reduce((sum, index) => sum + term(index), 0);

export function batchNormInference(op: BatchNorm, operands: readonly HostArray[]): Literal {
  return forEachFeature(op, operands, ({ feature, indices, read: [x, scale, offset, mean, variance], write: [y] }) => {
    const deviation = Math.sqrt(variance(feature) + op.epsilon);
    for (const i of indices) y(i, ((x(i) - mean(feature)) / deviation) * scale(feature) + offset(feature));
  });
}

export function batchNormTraining(op: BatchNorm, operands: readonly HostArray[]): Literal {
  return forEachFeature(
    op,
    operands,
    ({ feature, indices, read: [x, scale, offset], write: [y, means, variances] }) => {
      const mean = sumOver(indices, x) / indices.length;
      const variance = sumOver(indices, (i) => (x(i) - mean) ** 2) / indices.length;
      const deviation = Math.sqrt(variance + op.epsilon);
      for (const i of indices) y(i, ((x(i) - mean) / deviation) * scale(feature) + offset(feature));
      means(feature, mean);
      variances(feature, variance);
    },
  );
}

export function batchNormGrad(op: BatchNorm, operands: readonly HostArray[]): Literal {
  return forEachFeature(op, operands, ({ feature, indices, read, write: [gradX, gradScale, gradOffset] }) => {
    const [x, scale, mean, variance, gradY] = read;
    const deviation = Math.sqrt(variance(feature) + op.epsilon);
    const normalized = (i: number) => (x(i) - mean(feature)) / deviation;
    const total = sumOver(indices, gradY);
    const weighted = sumOver(indices, (i) => gradY(i) * normalized(i));
    for (const i of indices) {
      gradX(i, (scale(feature) / deviation) * (gradY(i) - (total + normalized(i) * weighted) / indices.length));
    }
    gradScale(feature, weighted);
    gradOffset(feature, total);
  });
}
