import { type ComputationBuilder, dimensionsOf, type Instruction } from "@hloom/hlo";
import { formatShape, hostArray } from "@hloom/shape";
import { invalidArgument, unimplemented } from "@hloom/status";
import { staticDimensions } from "../mlir/types.js";
import { knownValue } from "./fold.js";
import { checkLength, knownIntegers, knownSizes, type OpContext, type Rules } from "./op-context.js";

type Numbers = readonly number[];

/** StableHLO's broadcast may also stretch a dimension of size 1 and reorder dimensions, and HLO's may not. */
export function broadcastInDim(
  builder: ComputationBuilder,
  x: Instruction,
  sizes: Numbers,
  mapping: Numbers,
): Instruction {
  const from = dimensionsOf(x);
  checkLength("broadcast_dimensions", mapping, from.length);
  const isValid = (to: number, axis: number) => to in sizes && (from[axis] === sizes[to] || from[axis] === 1);
  if (!mapping.every(isValid) || new Set(mapping).size < mapping.length) {
    throw invalidArgument(`Cannot broadcast ${formatShape(x.shape)} to [${sizes}] along dimensions [${mapping}]`);
  }
  const kept = [...from.keys()].filter((axis) => from[axis] === sizes[mapping[axis]]);
  const squeezed = builder.reshape(
    x,
    kept.map((axis) => from[axis]),
  );
  const targets = kept.map((axis) => mapping[axis]);
  const order = [...targets.keys()].sort((a, b) => targets[a] - targets[b]);
  return builder.broadcast(
    builder.transpose(squeezed, order),
    sizes,
    order.map((i) => targets[i]),
  );
}

function constant(op: OpContext): Instruction {
  op.tensors(0);
  const value = op.attributes.find("value");
  if (value?.kind !== "elements") throw invalidArgument(`Expected dense elements, found ${value?.kind ?? "no value"}`);
  const array = value.array();
  const instruction = op.builder.constant(array);
  return array.shape.length > 0
    ? instruction
    : op.builder.broadcast(instruction, staticDimensions(value.type) ?? [], []);
}

function pad(op: OpContext, lows: Numbers, highs: Numbers, interiors: Numbers): Instruction {
  const [operand, value] = op.operands;
  for (const list of [lows, highs, interiors]) checkLength("the padding", list, dimensionsOf(operand).length);
  return op.builder.pad(
    operand,
    value,
    lows.map((low, i) => ({ low, high: highs[i], interior: interiors[i] })),
  );
}

function slice(op: OpContext, starts: Numbers, limits: Numbers, strides: Numbers): Instruction {
  const [operand] = op.operands;
  for (const list of [starts, limits, strides]) checkLength("the slice", list, dimensionsOf(operand).length);
  return op.builder.slice(operand, starts, limits, strides);
}

/** A slice of known bounds, or else one of known size at an offset that is not known until it runs. */
function realDynamicSlice(op: OpContext): Instruction {
  const { builder } = op;
  const [operand, starts, limits, strideOperand] = op.tensors(4);
  const strides = knownIntegers(strideOperand, "stride");
  if (dimensionsOf(operand).length === 0) return operand;
  if (knownValue(starts) && knownValue(limits)) {
    return slice(op, knownIntegers(starts, "start"), knownIntegers(limits, "limit"), strides);
  }
  const declared = staticDimensions(op.resultType());
  const isSum = limits.opcode === "add" && limits.operands.includes(starts);
  const extents =
    declared?.map((size, i) => Math.max((size - 1) * strides[i] + 1, 0)) ??
    knownSizes(isSum ? limits.operands[1 - limits.operands.indexOf(starts)] : limits, "size of the slice");
  const offsets = extents.map((_, i) => builder.reshape(builder.slice(starts, [i], [i + 1]), []));
  const window = builder.add({ opcode: "dynamic-slice", dynamicSliceSizes: extents }, [operand, ...offsets]);
  return builder.slice(
    window,
    extents.map(() => 0),
    extents,
    strides,
  );
}

function dimensionSize(op: OpContext, operand: Instruction): number {
  const dimension = op.attributes.integer("dimension");
  if (dimension in dimensionsOf(operand)) return dimensionsOf(operand)[dimension];
  throw invalidArgument(`Expected a dimension of ${formatShape(operand.shape)}, found ${dimension}`);
}

function getDimensionSize(op: OpContext): Instruction {
  const size = dimensionSize(op, op.tensors(1)[0]);
  if (size >= 2 ** 31) throw unimplemented(`The size ${size} does not fit the s32 in which shapes are computed`);
  return op.builder.constant(hostArray("s32", [], [size]));
}

function setDimensionSize(op: OpContext): Instruction {
  const [operand, size] = op.tensors(2);
  dimensionSize(op, operand);
  return op.builder.sliceInDimension(operand, op.attributes.integer("dimension"), 0, knownSizes(size, "size")[0]);
}

export const identity = (op: OpContext): readonly Instruction[] => op.operands;

export const dataMovementRules: Rules = {
  "arith.constant": constant,
  "builtin.unrealized_conversion_cast": identity,
  "chlo.constant": constant,
  "sdy.constant": constant,
  "tensor.cast": identity,
  broadcast: (op) => {
    const [operand] = op.tensors(1);
    const leading = op.attributes.integers("broadcast_sizes");
    const sizes = dimensionsOf(operand);
    return op.builder.broadcast(
      operand,
      [...leading, ...sizes],
      sizes.map((_, i) => leading.length + i),
    );
  },
  broadcast_in_dim: (op) =>
    broadcastInDim(
      op.builder,
      op.tensors(1)[0],
      op.resultShape().dimensions,
      op.attributes.integers("broadcast_dimensions"),
    ),
  concatenate: (op) => op.builder.concatenate(op.operands, op.attributes.integer("dimension")),
  constant,
  copy: (op) => op.tensors(1),
  dynamic_broadcast_in_dim: (op) => {
    const [operand, shape] = op.tensors(2);
    return broadcastInDim(op.builder, operand, resultSizes(op, shape), op.attributes.integers("broadcast_dimensions"));
  },
  dynamic_iota: (op) =>
    op.builder.iota(op.resultDType(), resultSizes(op, op.tensors(1)[0]), op.attributes.integer("iota_dimension")),
  dynamic_pad: (op) => {
    const [lows, highs, interiors] = op
      .tensors(5)
      .slice(2)
      .map((operand) => knownIntegers(operand, "padding"));
    return pad(op, lows, highs, interiors);
  },
  dynamic_reshape: (op) => {
    const [operand, shape] = op.tensors(2);
    return op.builder.reshape(operand, resultSizes(op, shape));
  },
  dynamic_slice: ({ builder, attributes, operands }) =>
    builder.add({ opcode: "dynamic-slice", dynamicSliceSizes: attributes.integers("slice_sizes") }, operands),
  dynamic_update_slice: ({ builder, operands }) => builder.add({ opcode: "dynamic-update-slice" }, operands),
  get_dimension_size: getDimensionSize,
  iota: (op) => op.builder.iota(op.resultDType(), op.resultShape().dimensions, op.attributes.integer("iota_dimension")),
  pad: (op) => {
    op.tensors(2);
    const list = (name: string) => op.attributes.integers(name);
    return pad(op, list("edge_padding_low"), list("edge_padding_high"), list("interior_padding"));
  },
  real_dynamic_slice: realDynamicSlice,
  reshape: (op) => op.builder.reshape(op.tensors(1)[0], op.resultShape().dimensions),
  reverse: ({ builder, attributes, operands }) =>
    builder.add({ opcode: "reverse", dimensions: attributes.integers("dimensions") }, operands),
  set_dimension_size: setDimensionSize,
  slice: (op) => {
    op.tensors(1);
    const list = (name: string) => op.attributes.integers(name);
    return slice(op, list("start_indices"), list("limit_indices"), list("strides"));
  },
  transpose: (op) => {
    const [operand] = op.tensors(1);
    const permutation = checkLength("permutation", op.attributes.integers("permutation"), dimensionsOf(operand).length);
    return op.builder.transpose(operand, permutation);
  },
};

/** The shape that a dynamic op is asked for. Its type settles that when the operand does not. */
export function resultSizes(op: OpContext, shape: Instruction, index = 0): Numbers {
  return (!knownValue(shape) && staticDimensions(op.resultType(index))) || knownSizes(shape, "shape of the result");
}
