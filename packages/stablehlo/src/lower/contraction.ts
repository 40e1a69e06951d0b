import {
  type DotDimensionNumbers,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  inferShape,
  type Op,
  type Precision,
} from "@hloom/hlo";
import { arrayShape } from "@hloom/shape";
import { invalidArgument, unimplemented } from "@hloom/status";
import { textOf } from "../mlir/ir.js";
import type { AttributeReader } from "./attribute-reader.js";
import { knownIntegers, type OpContext, type Rules } from "./op-context.js";
import { toWindow } from "./window.js";

const PRECISIONS: readonly Precision[] = ["default", "high", "highest"];

function precision(attributes: AttributeReader): { operandPrecision?: Precision[] } {
  const operandPrecision = attributes
    .array("precision_config")
    .map((element) => PRECISIONS.find((name) => name === textOf(element)?.toLowerCase()) ?? "default");
  return operandPrecision.some((name) => name !== "default") ? { operandPrecision } : {};
}

/** XLA's name for a dot algorithm, such as `dot_bf16_bf16_f32_x3`. */
function algorithm(attributes: AttributeReader): { algorithm?: string } {
  const [lhs, rhs, accumulator] = ["lhs_precision_type", "rhs_precision_type", "accumulation_type"].map((name) => {
    const attribute = attributes.find(name);
    return attribute?.kind === "type" && attribute.type.kind === "named" ? attribute.type.name : "none";
  });
  if (lhs === "none") return {};
  if (lhs.startsWith("f8")) {
    const suffix = attributes.boolean("allow_imprecise_accumulation") ? "_fast_accum" : "";
    return { algorithm: `dot_any_f8_any_f8_${accumulator}${suffix}` };
  }
  const passes = attributes.integer("num_primitive_operations");
  return { algorithm: `dot_${lhs}_${rhs}_${accumulator}${passes > 1 ? `_x${passes}` : ""}` };
}

/** The result's element type is the op's own choice, and its dimensions follow from the operands. */
export function contract(
  op: OpContext,
  hlo: Op<"dot" | "convolution">,
  lhs: Instruction,
  rhs: Instruction,
): Instruction {
  const shape = inferShape(hlo, [lhs.shape, rhs.shape], arrayShape(op.resultDType()));
  return op.builder.add(hlo, [lhs, rhs], shape);
}

export const dotDimensionNumbers = (attributes: AttributeReader): DotDimensionNumbers => ({
  lhsBatchDims: attributes.integers("lhs_batching_dimensions", []),
  rhsBatchDims: attributes.integers("rhs_batching_dimensions", []),
  lhsContractingDims: attributes.integers("lhs_contracting_dimensions", []),
  rhsContractingDims: attributes.integers("rhs_contracting_dimensions", []),
});

function dot(op: OpContext, numbers: DotDimensionNumbers): Instruction {
  const [lhs, rhs] = op.tensors(2);
  return contract(
    op,
    { opcode: "dot", ...numbers, ...precision(op.attributes), ...algorithm(op.attributes) },
    lhs,
    rhs,
  );
}

function convolution(op: OpContext, padding: readonly number[]): Instruction {
  const { attributes } = op;
  const [lhs, rhs] = op.operands;
  const dimLabels = {
    inputBatch: attributes.integer("input_batch_dimension"),
    inputFeature: attributes.integer("input_feature_dimension"),
    inputSpatial: attributes.integers("input_spatial_dimensions", []),
    kernelInputFeature: attributes.integer("kernel_input_feature_dimension"),
    kernelOutputFeature: attributes.integer("kernel_output_feature_dimension"),
    kernelSpatial: attributes.integers("kernel_spatial_dimensions", []),
    outputBatch: attributes.integer("output_batch_dimension"),
    outputFeature: attributes.integer("output_feature_dimension"),
    outputSpatial: attributes.integers("output_spatial_dimensions", []),
  };
  const window = toWindow({
    sizes: dimLabels.kernelSpatial.map((axis) => dimensionsOf(rhs)[axis]),
    strides: attributes.integers("window_strides", []),
    padding,
    baseDilations: attributes.integers("lhs_dilation", []),
    windowDilations: attributes.integers("rhs_dilation", []),
    reversal: attributes.integers("window_reversal", []),
  });
  const featureGroupCount = attributes.integer("feature_group_count");
  const batchGroupCount = attributes.integer("batch_group_count");
  const hlo = { window, dimLabels, featureGroupCount, batchGroupCount, ...precision(attributes) };
  return contract(op, { opcode: "convolution", ...hlo }, lhs, rhs);
}

/** An equation such as `ab,bc->ac`. With one operand, the other is the scalar 1. */
function einsum(op: OpContext, operands: readonly Instruction[]): Instruction {
  const { builder } = op;
  const equation = op.attributes.text("einsum_config");
  const match = /^([a-z]*)(?:,([a-z]*))?->([a-z]*)$/i.exec(equation.replaceAll(" ", ""));
  const [lhs, rhs, output] = [1, 2, 3].map((group) => [...(match?.[group] ?? "")]);
  if (!match || [lhs, rhs, output].some((labels) => new Set(labels).size < labels.length)) {
    throw unimplemented(`The equation "${equation}" has an ellipsis or a repeated label, or lacks its output`);
  }
  // A label of one operand alone that is not in the output is summed, here by a product with ones.
  const sumLoneLabels = (x: Instruction, labels: string[], others: string[]) => {
    const sizes = dimensionsOf(x);
    if (labels.length !== sizes.length)
      throw invalidArgument(`"${equation}" does not fit an operand of rank ${sizes.length}`);
    const lone = [...labels.keys()].filter((i) => !others.includes(labels[i]) && !output.includes(labels[i]));
    if (lone.length === 0) return { x, labels };
    const ones = builder.splat(
      dtypeOf(x),
      lone.map((i) => sizes[i]),
      1,
    );
    const numbers = {
      lhsBatchDims: [],
      rhsBatchDims: [],
      lhsContractingDims: lone,
      rhsContractingDims: [...lone.keys()],
    };
    return {
      x: contract(op, { opcode: "dot", ...numbers }, x, ones),
      labels: labels.filter((_, i) => !lone.includes(i)),
    };
  };
  const a = sumLoneLabels(operands[0], lhs, rhs);
  const b = sumLoneLabels(operands[1] ?? builder.splat(dtypeOf(operands[0]), [], 1), rhs, lhs);
  const shared = a.labels.filter((label) => b.labels.includes(label));
  const batch = shared.filter((label) => output.includes(label));
  const summed = shared.filter((label) => !output.includes(label));
  const axes = (of: string[], labels: string[]) => labels.map((label) => of.indexOf(label));
  const numbers = {
    lhsBatchDims: axes(a.labels, batch),
    rhsBatchDims: axes(b.labels, batch),
    lhsContractingDims: axes(a.labels, summed),
    rhsContractingDims: axes(b.labels, summed),
  };
  const produced = [...batch, ...[...a.labels, ...b.labels].filter((label) => !shared.includes(label))];
  return builder.transpose(contract(op, { opcode: "dot", ...numbers }, a.x, b.x), axes(produced, output));
}

export const contractionRules: Rules = {
  convolution: (op) => {
    op.tensors(2);
    return convolution(op, op.attributes.integers("padding", []));
  },
  dot: (op) => {
    const lhsContractingDims = [dimensionsOf(op.tensors(2)[0]).length - 1];
    return dot(op, { lhsBatchDims: [], rhsBatchDims: [], lhsContractingDims, rhsContractingDims: [0] });
  },
  dot_general: (op) => dot(op, dotDimensionNumbers(op.attributes)),
  dynamic_conv: (op) => convolution(op, knownIntegers(op.tensors(3)[2], "padding")),
  einsum: (op) => einsum(op, op.tensors(2)),
  unary_einsum: (op) => einsum(op, op.tensors(1)),
};
