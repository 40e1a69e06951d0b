import type { Literal, Shape, ShapeIndex } from "@hloom/shape";
import type { Computation } from "./computation.js";

export const UNARY_OPCODES = [
  "abs",
  "acos",
  "acosh",
  "asin",
  "asinh",
  "atanh",
  "cbrt",
  "ceil",
  "cosh",
  "cosine",
  "count-leading-zeros",
  "erf",
  "exponential",
  "exponential-minus-one",
  "floor",
  "imag",
  "is-finite",
  "log",
  "log-plus-one",
  "logistic",
  "negate",
  "not",
  "popcnt",
  "real",
  "round-nearest-afz",
  "round-nearest-even",
  "rsqrt",
  "sign",
  "sine",
  "sinh",
  "sqrt",
  "tan",
  "tanh",
] as const;

export const BINARY_OPCODES = [
  "add",
  "and",
  "atan2",
  "complex",
  "divide",
  "maximum",
  "minimum",
  "multiply",
  "or",
  "power",
  "remainder",
  "shift-left",
  "shift-right-arithmetic",
  "shift-right-logical",
  "subtract",
  "xor",
] as const;

export type UnaryOpcode = (typeof UNARY_OPCODES)[number];
export type BinaryOpcode = (typeof BINARY_OPCODES)[number];
/** The ops in which each result element depends on the operands' elements at the same index alone. */
export type ElementwiseOpcode =
  UnaryOpcode | BinaryOpcode | "clamp" | "compare" | "convert" | "reduce-precision" | "select";

export type ComparisonDirection = "EQ" | "NE" | "LT" | "LE" | "GT" | "GE";
export type ComparisonType = "FLOAT" | "TOTALORDER" | "SIGNED" | "UNSIGNED";
export type Precision = "default" | "high" | "highest";

type Dimensions = readonly number[];

export interface WindowDimension {
  readonly size: number;
  readonly stride: number;
  readonly paddingLow: number;
  readonly paddingHigh: number;
  /** `rhs_dilate` in text. */
  readonly windowDilation: number;
  /** `lhs_dilate` in text. */
  readonly baseDilation: number;
  readonly windowReversal: boolean;
}

export type Window = readonly WindowDimension[];

export interface PaddingDimension {
  readonly low: number;
  readonly high: number;
  readonly interior: number;
}

export interface SliceDimension {
  readonly start: number;
  readonly limit: number;
  readonly stride: number;
}

export interface ConvolutionDimensionNumbers {
  readonly inputBatch: number;
  readonly inputFeature: number;
  readonly inputSpatial: Dimensions;
  readonly kernelInputFeature: number;
  readonly kernelOutputFeature: number;
  readonly kernelSpatial: Dimensions;
  readonly outputBatch: number;
  readonly outputFeature: number;
  readonly outputSpatial: Dimensions;
}

export interface DotDimensionNumbers {
  readonly lhsBatchDims: Dimensions;
  readonly lhsContractingDims: Dimensions;
  readonly rhsBatchDims: Dimensions;
  readonly rhsContractingDims: Dimensions;
}

export interface GatherDimensionNumbers {
  readonly offsetDims: Dimensions;
  readonly collapsedSliceDims: Dimensions;
  readonly startIndexMap: Dimensions;
  readonly operandBatchingDims: Dimensions;
  readonly startIndicesBatchingDims: Dimensions;
  readonly indexVectorDim: number;
}

export interface ScatterDimensionNumbers {
  readonly updateWindowDims: Dimensions;
  readonly insertedWindowDims: Dimensions;
  readonly scatterDimsToOperandDims: Dimensions;
  readonly inputBatchingDims: Dimensions;
  readonly scatterIndicesBatchingDims: Dimensions;
  readonly indexVectorDim: number;
}

export interface Collective {
  readonly replicaGroups: readonly Dimensions[];
  readonly channelId?: number;
  readonly useGlobalDeviceIds?: boolean;
}

export type CustomCallApiVersion =
  | "API_VERSION_ORIGINAL"
  | "API_VERSION_STATUS_RETURNING"
  | "API_VERSION_STATUS_RETURNING_UNIFIED"
  | "API_VERSION_TYPED_FFI";

/** Says that a custom call writes the output at `outputIndex` over one of its operands. */
export interface OutputOperandAlias {
  readonly outputIndex: ShapeIndex;
  readonly operandNumber: number;
  readonly operandIndex: ShapeIndex;
}

interface BatchNorm {
  readonly epsilon: number;
  readonly featureIndex: number;
}

type WithoutAttributes =
  | UnaryOpcode
  | BinaryOpcode
  | "add-dependency"
  | "after-all"
  | "bitcast"
  | "bitcast-convert"
  | "clamp"
  | "convert"
  | "copy"
  | "dynamic-update-slice"
  | "opt-barrier"
  | "partition-id"
  | "replica-id"
  | "reshape"
  | "select"
  | "tuple";

/**
 * The attributes of each opcode, under the camel-cased names of HLO text. What the result's shape already says
 * (the dimensions of a reshape, the type of a convert) is not repeated here.
 */
export interface Attributes extends Record<WithoutAttributes, object> {
  "all-gather": Collective & { readonly dimensions: Dimensions };
  "all-reduce": Collective & { readonly toApply: Computation };
  "all-to-all": Collective & { readonly dimensions: Dimensions };
  "batch-norm-grad": BatchNorm;
  "batch-norm-inference": BatchNorm;
  "batch-norm-training": BatchNorm;
  broadcast: { readonly dimensions: Dimensions };
  call: { readonly toApply: Computation };
  cholesky: { readonly lower: boolean };
  "collective-broadcast": Collective;
  "collective-permute": { readonly sourceTargetPairs: readonly Dimensions[]; readonly channelId?: number };
  compare: { readonly direction: ComparisonDirection; readonly type?: ComparisonType };
  concatenate: { readonly dimension: number };
  /** With a pred selector, branch 0 is the true one. */
  conditional: { readonly branchComputations: readonly Computation[] };
  constant: { readonly literal: Literal };
  convolution: {
    readonly window: Window;
    readonly dimLabels: ConvolutionDimensionNumbers;
    readonly featureGroupCount: number;
    readonly batchGroupCount: number;
    readonly operandPrecision?: readonly Precision[];
  };
  /** Its configuration is the instruction's `backendConfig`. */
  "custom-call": {
    readonly customCallTarget: string;
    readonly customCallHasSideEffect?: boolean;
    readonly calledComputations?: readonly Computation[];
    /** These three do not change the result. They are kept because XLA needs them to run the call. */
    readonly apiVersion?: CustomCallApiVersion;
    readonly operandLayoutConstraints?: readonly Shape[];
    readonly outputToOperandAliasing?: readonly OutputOperandAlias[];
  };
  dot: DotDimensionNumbers & { readonly operandPrecision?: readonly Precision[]; readonly algorithm?: string };
  "dynamic-slice": { readonly dynamicSliceSizes: Dimensions };
  fft: { readonly fftType: "FFT" | "IFFT" | "RFFT" | "IRFFT"; readonly fftLength: Dimensions };
  fusion: { readonly kind: "kLoop" | "kInput" | "kOutput" | "kCustom"; readonly calls: Computation };
  gather: GatherDimensionNumbers & { readonly sliceSizes: Dimensions; readonly indicesAreSorted?: boolean };
  "get-dimension-size": { readonly dimension: number };
  "get-tuple-element": { readonly index: number };
  iota: { readonly iotaDimension: number };
  map: { readonly dimensions: Dimensions; readonly toApply: Computation };
  pad: { readonly padding: readonly PaddingDimension[] };
  parameter: { readonly number: number };
  reduce: { readonly dimensions: Dimensions; readonly toApply: Computation };
  "reduce-precision": { readonly exponentBits: number; readonly mantissaBits: number };
  "reduce-scatter": Collective & { readonly dimensions: Dimensions; readonly toApply: Computation };
  "reduce-window": { readonly window: Window; readonly toApply: Computation };
  reverse: { readonly dimensions: Dimensions };
  rng: { readonly distribution: "rng_uniform" | "rng_normal" };
  "rng-bit-generator": { readonly algorithm: "rng_default" | "rng_three_fry" | "rng_philox" };
  scatter: ScatterDimensionNumbers & {
    readonly toApply: Computation;
    readonly indicesAreSorted?: boolean;
    readonly uniqueIndices?: boolean;
  };
  "select-and-scatter": { readonly window: Window; readonly select: Computation; readonly scatter: Computation };
  slice: { readonly slice: readonly SliceDimension[] };
  sort: { readonly dimension: number; readonly isStable?: boolean; readonly toApply: Computation };
  topk: { readonly k: number; readonly largest: boolean };
  transpose: { readonly permutation: Dimensions };
  "triangular-solve": {
    readonly leftSide: boolean;
    readonly lower: boolean;
    readonly unitDiagonal: boolean;
    readonly transposeA: "NO_TRANSPOSE" | "TRANSPOSE" | "ADJOINT";
  };
  while: { readonly condition: Computation; readonly body: Computation };
}

export type Opcode = keyof Attributes;

/** An opcode with its attributes. */
export type Op<K extends Opcode = Opcode> = { [P in K]: { readonly opcode: P } & Attributes[P] }[K];

const ELEMENTWISE: ReadonlySet<Opcode> = new Set<ElementwiseOpcode>([
  ...UNARY_OPCODES,
  ...BINARY_OPCODES,
  "clamp",
  "compare",
  "convert",
  "reduce-precision",
  "select",
]);

export const isElementwise = <T extends Op>(op: T): op is Extract<T, { opcode: ElementwiseOpcode }> =>
  ELEMENTWISE.has(op.opcode);

/** A window dimension of `size` with no stride, padding, dilation or reversal, but for what `rest` sets. */
export function windowDimension(size: number, rest: Partial<WindowDimension> = {}): WindowDimension {
  return {
    size,
    stride: 1,
    paddingLow: 0,
    paddingHigh: 0,
    windowDilation: 1,
    baseDilation: 1,
    windowReversal: false,
    ...rest,
  };
}
