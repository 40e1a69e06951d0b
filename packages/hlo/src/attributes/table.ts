import type { Literal, Shape } from "@hloom/shape";
import type { Computation } from "../ir/computation.js";
import {
  type Attributes,
  BINARY_OPCODES,
  type ConvolutionDimensionNumbers,
  type Op,
  type Opcode,
  type OutputOperandAlias,
  type PaddingDimension,
  type Precision,
  type SliceDimension,
  UNARY_OPCODES,
  type Window,
} from "../ir/opcodes.js";

/** The kinds of attribute, and the value of each. Each format has one reader and one writer for a kind. */
export interface AttributeValues {
  boolean: boolean;
  integer: number;
  float: number;
  string: string;
  /** One of `values`, which a proto holds as a string. */
  keyword: string;
  /** One of `values`, which a proto holds as its position there. The empty string marks "not set". */
  enum: string;
  integers: readonly number[];
  /** One number that the formats hold as a list. */
  dimension: number;
  replicaGroups: readonly (readonly number[])[];
  pairs: readonly (readonly number[])[];
  window: Window;
  padding: readonly PaddingDimension[];
  slice: readonly SliceDimension[];
  dimLabels: ConvolutionDimensionNumbers;
  precisions: readonly Precision[];
  shapes: readonly Shape[];
  operandAliases: readonly OutputOperandAlias[];
  computation: Computation;
  computations: readonly Computation[];
  literal: Literal;
}

export type AttributeKind = keyof AttributeValues;

interface Spec<K extends AttributeKind> {
  readonly kind: K;
  /** Its name in text, if that is not the property's in snake case. */
  readonly text?: string;
  /** Its path in `HloInstructionProto`, if that is not the property's name. */
  readonly proto?: string;
  readonly values?: readonly string[];
  /** What text means by leaving it out. An attribute with neither this nor `optional` is required. */
  readonly default?: AttributeValues[K];
  /** The IR may leave it out too, which means the default. */
  readonly optional?: boolean;
  /** Printed even at its default, as XLA does. */
  readonly alwaysPrinted?: boolean;
  /** Text has it in place of the operands. */
  readonly inParentheses?: boolean;
  /** The position of a computation in the proto's `called_computation_ids`. */
  readonly slot?: number;
}

export interface Attribute<K extends AttributeKind = AttributeKind> extends Spec<K> {
  readonly property: string;
  readonly text: string;
  readonly proto: string;
}

type SpecFor<V> = { [K in AttributeKind]: [V] extends [AttributeValues[K]] ? Spec<K> : never }[AttributeKind];
type Row<K extends Opcode> = { readonly [P in keyof Attributes[K]]-?: SpecFor<NonNullable<Attributes[K][P]>> };

export const PRECISIONS: readonly Precision[] = ["default", "high", "highest"];

const DOT_ALGORITHMS = [
  "unset",
  "dot_any_f8_any_f8_f32",
  "dot_any_f8_any_f8_f32_fast_accum",
  "dot_f16_f16_f16",
  "dot_f16_f16_f32",
  "dot_bf16_bf16_bf16",
  "dot_bf16_bf16_f32",
  "dot_bf16_bf16_f32_x3",
  "dot_bf16_bf16_f32_x6",
  "dot_tf32_tf32_f32",
  "dot_tf32_tf32_f32_x3",
  "dot_f32_f32_f32",
  "dot_f64_f64_f64",
  "dot_bf16_bf16_f32_x9",
];

const API_VERSIONS = ["ORIGINAL", "STATUS_RETURNING", "STATUS_RETURNING_UNIFIED", "TYPED_FFI"];

const integer = (proto?: string): Spec<"integer"> => ({ kind: "integer", proto });
const integers = (proto?: string): Spec<"integers"> => ({ kind: "integers", proto });
const integersOrNone = (proto?: string): Spec<"integers"> => ({ kind: "integers", proto, default: [] });
const flag = (proto: string): Spec<"boolean"> => ({ kind: "boolean", proto, default: false });
const computation = (slot = 0): Spec<"computation"> => ({ kind: "computation", slot });

const optionalFlag: Spec<"boolean"> = { kind: "boolean", default: false, optional: true };
const dimension: Spec<"dimension"> = { kind: "dimension", text: "dimensions", proto: "dimensions" };
const dimensions = integers();
const dimensionsOrNone: Spec<"integers"> = { ...integersOrNone(), alwaysPrinted: true };
const window: Spec<"window"> = { kind: "window", default: [] };
const groupCount: Spec<"integer"> = { kind: "integer", default: 1 };
const toApply = computation();
const channelId: Spec<"integer"> = { kind: "integer", default: 0, optional: true };
const operandPrecision: Spec<"precisions"> = {
  kind: "precisions",
  proto: "precisionConfig.operandPrecision",
  default: [],
  optional: true,
};
const collective = {
  channelId,
  replicaGroups: { kind: "replicaGroups", default: [], alwaysPrinted: true },
  useGlobalDeviceIds: optionalFlag,
} as const;
const batchNorm = { epsilon: { kind: "float" }, featureIndex: integer() } as const;

const withoutAttributes = <K extends Opcode>(opcodes: readonly K[]) =>
  Object.fromEntries(opcodes.map((opcode) => [opcode, {}])) as Record<K, Record<never, never>>;

const TABLE: { readonly [K in Opcode]: Row<K> } = {
  ...withoutAttributes([...UNARY_OPCODES, ...BINARY_OPCODES]),
  "add-dependency": {},
  "after-all": {},
  "all-gather": { ...collective, dimensions },
  "all-reduce": { ...collective, toApply },
  "all-to-all": { ...collective, dimensions: integersOrNone() },
  "batch-norm-grad": batchNorm,
  "batch-norm-inference": batchNorm,
  "batch-norm-training": batchNorm,
  bitcast: {},
  "bitcast-convert": {},
  broadcast: { dimensions: dimensionsOrNone },
  call: { toApply },
  cholesky: { lower: flag("choleskyOptions.lower") },
  clamp: {},
  "collective-broadcast": collective,
  "collective-permute": { channelId, sourceTargetPairs: { kind: "pairs" } },
  compare: {
    direction: { kind: "keyword", proto: "comparisonDirection", values: ["EQ", "NE", "LT", "LE", "GT", "GE"] },
    type: {
      kind: "keyword",
      proto: "comparisonType",
      values: ["FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"],
      optional: true,
    },
  },
  concatenate: { dimension },
  conditional: { branchComputations: { kind: "computations" } },
  constant: { literal: { kind: "literal", inParentheses: true } },
  convert: {},
  convolution: {
    window,
    dimLabels: { kind: "dimLabels", proto: "convolutionDimensionNumbers" },
    featureGroupCount: groupCount,
    batchGroupCount: groupCount,
    operandPrecision,
  },
  copy: {},
  "custom-call": {
    customCallTarget: { kind: "string" },
    operandLayoutConstraints: { kind: "shapes", proto: "operandShapesWithLayout", optional: true },
    customCallHasSideEffect: optionalFlag,
    outputToOperandAliasing: { kind: "operandAliases", proto: "outputOperandAliasing", default: [], optional: true },
    apiVersion: {
      kind: "enum",
      proto: "customCallApiVersion",
      values: ["", ...API_VERSIONS.map((version) => `API_VERSION_${version}`)],
      default: "API_VERSION_ORIGINAL",
      optional: true,
    },
    calledComputations: { kind: "computations", default: [], optional: true },
  },
  dot: {
    lhsBatchDims: integersOrNone("dotDimensionNumbers.lhsBatchDimensions"),
    lhsContractingDims: { ...dimensionsOrNone, proto: "dotDimensionNumbers.lhsContractingDimensions" },
    rhsBatchDims: integersOrNone("dotDimensionNumbers.rhsBatchDimensions"),
    rhsContractingDims: { ...dimensionsOrNone, proto: "dotDimensionNumbers.rhsContractingDimensions" },
    operandPrecision,
    algorithm: {
      kind: "enum",
      proto: "precisionConfig.algorithm",
      values: DOT_ALGORITHMS,
      default: "unset",
      optional: true,
    },
  },
  "dynamic-slice": { dynamicSliceSizes: integers() },
  "dynamic-update-slice": {},
  fft: { fftType: { kind: "enum", values: ["FFT", "IFFT", "RFFT", "IRFFT"] }, fftLength: integers() },
  fusion: {
    kind: { kind: "keyword", proto: "fusionKind", values: ["kLoop", "kInput", "kOutput", "kCustom"] },
    calls: computation(),
  },
  gather: {
    offsetDims: integers("gatherDimensionNumbers.offsetDims"),
    collapsedSliceDims: integers("gatherDimensionNumbers.collapsedSliceDims"),
    startIndexMap: integers("gatherDimensionNumbers.startIndexMap"),
    operandBatchingDims: integersOrNone("gatherDimensionNumbers.operandBatchingDims"),
    startIndicesBatchingDims: integersOrNone("gatherDimensionNumbers.startIndicesBatchingDims"),
    indexVectorDim: integer("gatherDimensionNumbers.indexVectorDim"),
    sliceSizes: integers("gatherSliceSizes"),
    indicesAreSorted: optionalFlag,
  },
  "get-dimension-size": { dimension },
  "get-tuple-element": { index: integer("tupleIndex") },
  iota: { iotaDimension: integer("dimensions.0") },
  map: { dimensions: dimensionsOrNone, toApply },
  "opt-barrier": {},
  pad: { padding: { kind: "padding", proto: "paddingConfig" } },
  parameter: { number: { ...integer("parameterNumber"), inParentheses: true } },
  "partition-id": {},
  reduce: { dimensions, toApply },
  "reduce-precision": { exponentBits: integer(), mantissaBits: integer() },
  "reduce-scatter": { ...collective, dimensions, toApply },
  "reduce-window": { window, toApply },
  "replica-id": {},
  reshape: {},
  reverse: { dimensions },
  rng: { distribution: { kind: "enum", values: ["", "rng_uniform", "rng_normal"] } },
  "rng-bit-generator": {
    algorithm: { kind: "enum", proto: "rngAlgorithm", values: ["rng_default", "rng_three_fry", "rng_philox"] },
  },
  scatter: {
    updateWindowDims: integers("scatterDimensionNumbers.updateWindowDims"),
    insertedWindowDims: integers("scatterDimensionNumbers.insertedWindowDims"),
    scatterDimsToOperandDims: integers("scatterDimensionNumbers.scatterDimsToOperandDims"),
    inputBatchingDims: integersOrNone("scatterDimensionNumbers.inputBatchingDims"),
    scatterIndicesBatchingDims: integersOrNone("scatterDimensionNumbers.scatterIndicesBatchingDims"),
    indexVectorDim: integer("scatterDimensionNumbers.indexVectorDim"),
    indicesAreSorted: optionalFlag,
    uniqueIndices: optionalFlag,
    toApply,
  },
  select: {},
  "select-and-scatter": { window, select: computation(0), scatter: computation(1) },
  slice: { slice: { kind: "slice", proto: "sliceDimensions" } },
  sort: { dimension, isStable: optionalFlag, toApply },
  topk: { k: integer(), largest: { kind: "boolean", default: true, alwaysPrinted: true } },
  transpose: { permutation: { ...dimensions, text: "dimensions", proto: "dimensions" } },
  "triangular-solve": {
    leftSide: flag("triangularSolveOptions.leftSide"),
    lower: flag("triangularSolveOptions.lower"),
    unitDiagonal: flag("triangularSolveOptions.unitDiagonal"),
    transposeA: {
      kind: "enum",
      proto: "triangularSolveOptions.transposeA",
      values: ["", "NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"],
      default: "NO_TRANSPOSE",
      alwaysPrinted: true,
    },
  },
  tuple: {},
  while: { condition: computation(1), body: computation(0) },
};

/** Every opcode, in alphabetical order. */
export const OPCODES = Object.keys(TABLE).sort() as readonly Opcode[];

const OPCODES_BY_NAME = new Map<string, Opcode>(OPCODES.map((opcode) => [opcode, opcode]));

/** The table's own string, which compares by identity, where one that was cut from a file compares by its letters. */
export const findOpcode = (name: string): Opcode | undefined => OPCODES_BY_NAME.get(name);

export const isOpcode = (name: string): name is Opcode => OPCODES_BY_NAME.has(name);

const completed = new Map<Opcode, readonly Attribute[]>();

/** The attributes of `opcode`, in the order in which they are printed. */
export function attributesOf(opcode: Opcode): readonly Attribute[] {
  let attributes = completed.get(opcode);
  if (!attributes) {
    attributes = Object.entries<Spec<AttributeKind>>(TABLE[opcode]).map(([property, spec]) => ({
      ...spec,
      property,
      text: spec.text ?? property.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
      proto: spec.proto ?? property,
    }));
    completed.set(opcode, attributes);
  }
  return attributes;
}

export const attributeValue = <K extends AttributeKind>(op: Op, attribute: Attribute<K>) =>
  Reflect.get(op, attribute.property) as AttributeValues[K] | undefined;

/** Whether leaving the attribute out means the same as `value`. */
export function isDefault(attribute: Attribute, value: unknown): boolean {
  if (value === undefined || value === attribute.default) return true;
  // Every list's default is the empty one, but precisions may spell theirs out.
  return attribute.default !== undefined && Array.isArray(value) && value.every((entry) => entry === "default");
}

/** Makes an op of what a reader found for each attribute, in the one form that does not depend on the format. */
export function assembleOp(opcode: Opcode, read: (attribute: Attribute) => unknown): Op {
  const op: Record<string, unknown> = { opcode };
  for (const attribute of attributesOf(opcode)) {
    const value = read(attribute);
    if (!(attribute.optional && isDefault(attribute, value))) op[attribute.property] = value ?? attribute.default;
  }
  return op as Op;
}
