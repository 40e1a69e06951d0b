// The instructions that take several ops of StableHLO.
import { describeInstruction, type Instruction } from "@hloom/hlo";
import {
  arrayShape,
  asArray,
  bitWidth,
  compatible,
  type DType,
  isComplex,
  isFloat,
  minorToMajor,
  type Shape,
  tupleShape,
} from "@hloom/shape";
import { type HloomError, unimplemented } from "@hloom/status";
import { isAnnotation } from "../lower/custom-call.js";
import { printAttribute, printString } from "../mlir/print-attribute.js";
import { AttributeParser } from "../text/attribute-parser.js";
import { channel, choice, collective, i32, i64, type Leaf, leavesOf, list, matrix } from "./attributes.js";
import type { FunctionWriter, Value } from "./writer.js";

const cannotWrite = (instruction: Instruction, what: string): HloomError =>
  unimplemented(`${describeInstruction(instruction)}: StableHLO has no ${what}`);

const sizesOf = ({ shape }: Value): readonly number[] => asArray(shape).dimensions;

/** In HLO a predicate has the bits of a byte, and in StableHLO it has one. */
export function bitcastConvert(value: Value, dtype: DType, dimensions: readonly number[], w: FunctionWriter): Value {
  const bits = asArray(value.shape).dtype === "pred" ? w.derive("convert", [value], { dtype: "u8" }) : value;
  const cast = w.derive("bitcast_convert", [bits], { dtype: dtype === "pred" ? "u8" : dtype, dimensions });
  return dtype === "pred" ? w.derive("convert", [cast], { dtype }) : cast;
}

/** It keeps the order in memory, which the two layouts define. */
export function bitcast(op: Instruction, value: Value, w: FunctionWriter): Value {
  const [from, to] = [asArray(op.operands[0].shape), asArray(op.shape)];
  const isSameSize = bitWidth(from.dtype) === bitWidth(to.dtype) && isComplex(from.dtype) === isComplex(to.dtype);
  if (!isSameSize) throw cannotWrite(op, `bitcast from ${from.dtype} to ${to.dtype}`);
  const order = minorToMajor(to).toReversed();
  const dimensions = order.map((axis) => to.dimensions[axis]);
  const moved = w.reshape(w.transpose(value, minorToMajor(from).toReversed()), dimensions);
  const cast = from.dtype === to.dtype ? moved : bitcastConvert(moved, to.dtype, dimensions, w);
  return w.transpose(
    cast,
    order.map((_, axis) => order.indexOf(axis)),
  );
}

/** CHLO has only the largest. The smallest are the start of a stable sort. */
export function topK(value: Value, k: number, largest: boolean, w: FunctionWriter): Value[] {
  const { dtype, dimensions } = asArray(value.shape);
  const shapes = [dtype, "s32" as const].map((one) => arrayShape(one, dimensions.with(-1, k)));
  if (largest) return w.op("chlo.top_k", [value], shapes, { k: i64(k) });
  const axis = dimensions.length - 1;
  const [positions] = w.op("iota", [], [arrayShape("s32", dimensions)], { iota_dimension: i64(axis) });
  const isLess = {
    shapes: [dtype, dtype, "s32" as const, "s32" as const].map((one) => arrayShape(one)),
    body: ([x, y]: readonly Value[]) => [
      w.derive(
        "compare",
        [x, y],
        { dtype: "pred" },
        {
          comparison_direction: choice("comparison_direction", "LT"),
          compare_type: isFloat(dtype) && choice("comparison_type", "TOTALORDER"),
        },
      ),
    ],
  };
  const settings = { dimension: i64(axis), is_stable: true };
  return w
    .op("sort", [value, positions], [value.shape, positions.shape], settings, [isLess])
    .map((x) => w.part(x, axis, 0, k));
}

/** The form with an operand for each device exchanges them as the rows of one array. */
export function allToAll(op: Instruction<"all-to-all">, values: readonly Value[], w: FunctionWriter): Value[] {
  const exchange = (value: Value, axis: number, count: number) =>
    w.derive(
      "all_to_all",
      [value],
      {},
      {
        split_dimension: i64(axis),
        concat_dimension: i64(axis),
        split_count: i64(count),
        replica_groups: matrix(op.replicaGroups.length > 0 ? op.replicaGroups : [[...Array(count).keys()]]),
        ...channel(op.channelId),
      },
    );
  if (op.dimensions.length > 0) {
    if (op.replicaGroups.length === 0)
      throw cannotWrite(op, "all-to-all among an unknown number of devices. Give its replica_groups");
    return [exchange(values[0], op.dimensions[0], op.replicaGroups[0].length)];
  }
  const sizes = sizesOf(values[0]);
  const rows = values.map((value) => w.reshape(value, [1, ...sizes]));
  const stacked = w.derive("concatenate", rows, { dimensions: [rows.length, ...sizes] }, { dimension: i64(0) });
  const exchanged = exchange(stacked, 0, rows.length);
  return rows.map((_, i) => w.reshape(w.part(exchanged, 0, i, i + 1), sizes));
}

/** XLA's CPU backend cannot compile the op itself, so where the groups allow it, each keeps the first row of a gather. */
export function collectiveBroadcast(op: Instruction<"collective-broadcast">, value: Value, w: FunctionWriter): Value {
  const { replicaGroups } = op;
  const [ids, size] = [replicaGroups.flat(), replicaGroups[0]?.length];
  const isPartition =
    size && ids.every((id) => id < ids.length) && replicaGroups.every(({ length }) => length === size);
  if (!isPartition || op.channelId !== undefined)
    return w.derive(
      "collective_broadcast",
      [value],
      {},
      { replica_groups: matrix(replicaGroups), ...channel(op.channelId) },
    );
  const sizes = sizesOf(value);
  const attributes = { all_gather_dim: i64(0), ...collective(op) };
  const gathered = w.derive(
    "all_gather",
    [w.reshape(value, [1, ...sizes])],
    { dimensions: [size, ...sizes] },
    attributes,
  );
  return w.reshape(w.part(gathered, 0, 0, 1), sizes);
}

const API_VERSIONS = {
  API_VERSION_ORIGINAL: 1,
  API_VERSION_STATUS_RETURNING: 2,
  API_VERSION_STATUS_RETURNING_UNIFIED: 3,
  API_VERSION_TYPED_FFI: 4,
};

function layouts(shapes: readonly Leaf[]): string {
  const orders = shapes.map((shape) => (shape.kind === "array" ? minorToMajor(shape) : []));
  return list(orders.map((order) => `dense<${order.length > 0 ? list(order) : ""}> : tensor<${order.length}xindex>`));
}

/** The position among the leaves of `shape` of the one at `index`. */
function leafPosition(shape: Shape, [first, ...rest]: readonly number[]): number {
  if (shape.kind !== "tuple" || first === undefined) return 0;
  return shape.elements.slice(0, first).flatMap(leavesOf).length + leafPosition(shape.elements[first], rest);
}

export function customCall(
  op: Instruction<"custom-call">,
  values: readonly Value[],
  w: FunctionWriter,
): readonly Value[] {
  const { customCallTarget: target, backendConfig = "", operandLayoutConstraints: constraints } = op;
  const operands = tupleShape(op.operands.map(({ shape }) => shape));
  const results = leavesOf(op.shape);
  // Such as `Sharding`, whose annotation is gone.
  if (
    isAnnotation(target) &&
    !op.calledComputations?.length &&
    compatible(tupleShape(results), tupleShape(leavesOf(operands)))
  )
    return values;
  if (target === "TopK" && values.length === 1 && results.length === 2)
    return topK(values[0], asArray(results[0]).dimensions.at(-1) ?? 0, true, w);
  const isTyped = op.apiVersion === "API_VERSION_TYPED_FFI";
  const aliases = op.outputToOperandAliasing?.map(({ outputIndex, operandNumber, operandIndex }) => {
    const output = list(results.length > 1 ? [leafPosition(op.shape, outputIndex)] : []);
    const operand = leafPosition(operands, [operandNumber, ...operandIndex]);
    return `#stablehlo.output_operand_alias<output_tuple_indices = ${output}, operand_index = ${operand}, operand_tuple_indices = []>`;
  });
  return w.op("custom_call", values, results, {
    call_target_name: printString(target),
    has_side_effect: op.customCallHasSideEffect,
    api_version: op.apiVersion && i32(API_VERSIONS[op.apiVersion]),
    backend_config: isTyped ? printDictionary(backendConfig || "{}") : printString(backendConfig),
    called_computations: op.calledComputations && list(op.calledComputations.map((one) => w.symbolOf(one))),
    operand_layouts: constraints && layouts(constraints.flatMap(leavesOf)),
    result_layouts: constraints && layouts(results),
    output_operand_aliases: aliases && list(aliases),
  });
}

/** Read and printed again, so that the text of a config cannot end the attribute that it is in. */
const printDictionary = (config: string): string => printAttribute(new AttributeParser(config).attribute());
