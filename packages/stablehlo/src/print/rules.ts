import {
  BINARY_OPCODES,
  type Computation,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  type Opcode,
  UNARY_OPCODES,
} from "@hloom/hlo";
import { flattenLiteral, hostArray, isFloat } from "@hloom/shape";
import { printFloat } from "../mlir/print-attribute.js";
import {
  type Attributes,
  array,
  channel,
  choice,
  collective,
  convolutionLabels,
  i32,
  i64,
  leavesOf,
  matrix,
  padding,
  precisions,
  struct,
} from "./attributes.js";
import { allToAll, bitcast, bitcastConvert, collectiveBroadcast, customCall, topK } from "./composites.js";
import type { FunctionWriter, InstructionWriter, Value } from "./writer.js";

type Written = Exclude<Opcode, "parameter">;

/** `values` has the leaves of all the operands, and `operands` has them by operand. */
type Rule<K extends Opcode = Opcode> = (
  op: Instruction<K>,
  values: readonly Value[],
  w: FunctionWriter,
  operands: readonly (readonly Value[])[],
) => readonly Value[];

/** One op with the instruction's operands and results. */
const as =
  <K extends Opcode>(
    name: string,
    attributes?: (op: Instruction<K>) => Attributes,
    regions?: (op: Instruction<K>) => readonly Computation[],
  ): Rule<K> =>
  (op, values, w) =>
    w.op(
      name,
      values,
      leavesOf(op.shape),
      attributes?.(op),
      regions?.(op).map((one) => w.regionOf(one)),
    );

/** One op for each operand, which is all that older releases of StableHLO take. */
const each =
  <K extends Opcode>(
    name: string,
    attributes: (op: Instruction<K>) => Attributes,
    regions?: (op: Instruction<K>) => readonly Computation[],
  ): Rule<K> =>
  (op, values, w) =>
    leavesOf(op.shape).flatMap((shape, i) =>
      w.op(
        name,
        [values[i]],
        [shape],
        attributes(op),
        regions?.(op).map((one) => w.regionOf(one)),
      ),
    );

const applied = ({ toApply }: { readonly toApply: Computation }) => [toApply];
const passThrough: Rule = (_, values) => values;

/** StableHLO lacks these. JAX writes them in CHLO too, so every PJRT client expands that. */
const IN_CHLO = ["acos", "acosh", "asin", "asinh", "atanh", "cosh", "erf", "sinh"];

const ELEMENTWISE = Object.fromEntries(
  [...UNARY_OPCODES, ...BINARY_OPCODES].map((opcode) => [
    opcode,
    as(IN_CHLO.includes(opcode) ? `chlo.${opcode}` : opcode.replaceAll("-", "_")),
  ]),
) as Record<(typeof UNARY_OPCODES | typeof BINARY_OPCODES)[number], Rule>;

const batchNorm = ({ epsilon, featureIndex }: { epsilon: number; featureIndex: number }): Attributes => ({
  epsilon: `${printFloat(epsilon, "f32")} : f32`,
  feature_index: i64(featureIndex),
});

const RULES: { readonly [K in Written]: Rule<K> } = {
  ...ELEMENTWISE,
  "add-dependency": (_, __, ___, [value]) => value,
  "after-all": as("after_all"),
  "all-gather": each("all_gather", (op) => ({ all_gather_dim: i64(op.dimensions[0]), ...collective(op) })),
  "all-reduce": each<"all-reduce">("all_reduce", collective, applied),
  "all-to-all": allToAll,
  "batch-norm-grad": as<"batch-norm-grad">("batch_norm_grad", batchNorm),
  "batch-norm-inference": as<"batch-norm-inference">("batch_norm_inference", batchNorm),
  "batch-norm-training": as<"batch-norm-training">("batch_norm_training", batchNorm),
  bitcast: (op, [value], w) => [bitcast(op, value, w)],
  "bitcast-convert": (op, [value], w) => [bitcastConvert(value, dtypeOf(op), dimensionsOf(op), w)],
  broadcast: as("broadcast_in_dim", (op) => ({ broadcast_dimensions: array(op.dimensions) })),
  call: (op, values, w) => w.call(op.toApply, values),
  cholesky: as("cholesky", (op) => ({ lower: `${op.lower}` })),
  clamp: as("clamp"),
  "collective-broadcast": (op, values, w) => values.map((value) => collectiveBroadcast(op, value, w)),
  "collective-permute": each("collective_permute", (op) => ({
    source_target_pairs: matrix(op.sourceTargetPairs, 2),
    ...channel(op.channelId),
  })),
  compare: as("compare", (op) => ({
    comparison_direction: choice("comparison_direction", op.direction),
    compare_type: op.type === "TOTALORDER" && isFloat(dtypeOf(op.operands[0])) && choice("comparison_type", op.type),
  })),
  concatenate: as("concatenate", (op) => ({ dimension: i64(op.dimension) })),
  conditional: (op, [selector], w, [, ...args]) => {
    const branches = op.branchComputations.map((branch, i) => ({ shapes: [], body: () => w.call(branch, args[i]) }));
    return w.op(dtypeOf(op.operands[0]) === "pred" ? "if" : "case", [selector], leavesOf(op.shape), {}, branches);
  },
  constant: (op, _, w) => flattenLiteral(op.literal).map((literal) => w.constant(literal)),
  convert: as("convert"),
  convolution: as("convolution", ({ window, ...op }) => ({
    dimension_numbers: convolutionLabels(op.dimLabels),
    window_strides: array(window.map((one) => one.stride)),
    padding: padding(window),
    lhs_dilation: array(window.map((one) => one.baseDilation)),
    rhs_dilation: array(window.map((one) => one.windowDilation)),
    window_reversal: array(
      window.map((one) => one.windowReversal),
      "i1",
    ),
    feature_group_count: i64(op.featureGroupCount),
    batch_group_count: i64(op.batchGroupCount),
    precision_config: precisions(op.operandPrecision),
  })),
  copy: passThrough,
  "custom-call": customCall,
  dot: as("dot_general", (op) => ({
    dot_dimension_numbers: struct("dot", {
      lhs_batching_dimensions: op.lhsBatchDims,
      rhs_batching_dimensions: op.rhsBatchDims,
      lhs_contracting_dimensions: op.lhsContractingDims,
      rhs_contracting_dimensions: op.rhsContractingDims,
    }),
    precision_config: precisions(op.operandPrecision),
  })),
  "dynamic-slice": as("dynamic_slice", (op) => ({ slice_sizes: array(op.dynamicSliceSizes) })),
  "dynamic-update-slice": as("dynamic_update_slice"),
  fft: as("fft", (op) => ({ fft_type: choice("fft_type", op.fftType), fft_length: array(op.fftLength) })),
  fusion: (op, values, w) => w.inline(op.calls, values),
  gather: as("gather", (op) => ({
    dimension_numbers: struct("gather", {
      offset_dims: op.offsetDims,
      collapsed_slice_dims: op.collapsedSliceDims,
      operand_batching_dims: op.operandBatchingDims,
      start_indices_batching_dims: op.startIndicesBatchingDims,
      start_index_map: op.startIndexMap,
      index_vector_dim: op.indexVectorDim,
    }),
    slice_sizes: array(op.sliceSizes),
    indices_are_sorted: op.indicesAreSorted,
  })),
  "get-dimension-size": (op, _, w) => [
    w.constant(hostArray(dtypeOf(op), [], [dimensionsOf(op.operands[0])[op.dimension]])),
  ],
  "get-tuple-element": ({ index, shape, operands: [{ shape: tuple }] }, values) => {
    const start = (tuple.kind === "tuple" ? tuple.elements.slice(0, index) : []).flatMap(leavesOf).length;
    return values.slice(start, start + leavesOf(shape).length);
  },
  iota: as("iota", (op) => ({ iota_dimension: i64(op.iotaDimension) })),
  map: as<"map">("map", (op) => ({ dimensions: array([...dimensionsOf(op).keys()]) }), applied),
  "opt-barrier": as("optimization_barrier"),
  pad: as("pad", (op) => ({
    edge_padding_low: array(op.padding.map((one) => one.low)),
    edge_padding_high: array(op.padding.map((one) => one.high)),
    interior_padding: array(op.padding.map((one) => one.interior)),
  })),
  "partition-id": as("partition_id"),
  reduce: as<"reduce">("reduce", (op) => ({ dimensions: array(op.dimensions) }), applied),
  "reduce-precision": as("reduce_precision", (op) => ({
    exponent_bits: i32(op.exponentBits),
    mantissa_bits: i32(op.mantissaBits),
  })),
  "reduce-scatter": each<"reduce-scatter">(
    "reduce_scatter",
    (op) => ({ scatter_dimension: i64(op.dimensions[0]), ...collective(op) }),
    applied,
  ),
  "reduce-window": as<"reduce-window">(
    "reduce_window",
    ({ window }) => ({
      window_dimensions: array(window.map((one) => one.size)),
      window_strides: array(window.map((one) => one.stride)),
      base_dilations: array(window.map((one) => one.baseDilation)),
      window_dilations: array(window.map((one) => one.windowDilation)),
      padding: padding(window),
    }),
    applied,
  ),
  "replica-id": as("replica_id"),
  reshape: as("reshape"),
  reverse: as("reverse", (op) => ({ dimensions: array(op.dimensions) })),
  rng: (op, values, w) => {
    const sizes = w.constant(hostArray("s64", [dimensionsOf(op).length], dimensionsOf(op)));
    const distribution = op.distribution === "rng_uniform" ? "UNIFORM" : "NORMAL";
    return w.op("rng", [...values, sizes], leavesOf(op.shape), {
      rng_distribution: choice("rng_distribution", distribution),
    });
  },
  "rng-bit-generator": as("rng_bit_generator", (op) => ({
    rng_algorithm: choice("rng_algorithm", op.algorithm.slice("rng_".length).toUpperCase()),
  })),
  scatter: as<"scatter">(
    "scatter",
    (op) => ({
      scatter_dimension_numbers: struct("scatter", {
        update_window_dims: op.updateWindowDims,
        inserted_window_dims: op.insertedWindowDims,
        input_batching_dims: op.inputBatchingDims,
        scatter_indices_batching_dims: op.scatterIndicesBatchingDims,
        scatter_dims_to_operand_dims: op.scatterDimsToOperandDims,
        index_vector_dim: op.indexVectorDim,
      }),
      indices_are_sorted: op.indicesAreSorted,
      unique_indices: op.uniqueIndices,
    }),
    applied,
  ),
  select: as("select"),
  "select-and-scatter": as(
    "select_and_scatter",
    ({ window }) => ({
      window_dimensions: array(window.map((one) => one.size)),
      window_strides: array(window.map((one) => one.stride)),
      padding: padding(window),
    }),
    (op) => [op.select, op.scatter],
  ),
  slice: as("slice", ({ slice }) => ({
    start_indices: array(slice.map((one) => one.start)),
    limit_indices: array(slice.map((one) => one.limit)),
    strides: array(slice.map((one) => one.stride)),
  })),
  sort: as<"sort">("sort", (op) => ({ dimension: i64(op.dimension), is_stable: op.isStable }), applied),
  topk: (op, [value], w) => topK(value, op.k, op.largest, w),
  transpose: as("transpose", (op) => ({ permutation: array(op.permutation) })),
  "triangular-solve": as("triangular_solve", (op) => ({
    left_side: `${op.leftSide}`,
    lower: `${op.lower}`,
    unit_diagonal: `${op.unitDiagonal}`,
    transpose_a: choice("transpose", op.transposeA),
  })),
  tuple: passThrough,
  while: (op, values, w) => {
    const shapes = leavesOf(op.shape);
    const regions = [op.condition, op.body].map((one) => ({
      shapes,
      body: (args: readonly Value[]) => w.call(one, args),
    }));
    return w.op("while", values, shapes, {}, regions);
  },
};

export const writeInstruction: InstructionWriter = (instruction, operands, writer) =>
  (RULES[instruction.opcode as Written] as Rule)(instruction, operands.flat(), writer, operands);
