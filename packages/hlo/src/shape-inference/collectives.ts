import { arrayShape, leafShapes, type Shape, tupleShape } from "@hloom/shape";
import type { Collective } from "../ir/opcodes.js";
import {
  arrayOperands,
  checkAxes,
  checkLength,
  checkOperandCount,
  checkRange,
  checkShape,
  mismatch,
  type ShapeRule,
  tupleIfMany,
} from "./checks.js";
import { checkReducer } from "./reduction.js";

/** The number of devices in a group; undefined when the one group is that of all devices. */
function groupSize({ replicaGroups }: Collective): number | undefined {
  const ids = replicaGroups.flat();
  for (const id of ids) checkRange("each replica id", id, 0);
  if (new Set(ids).size < ids.length) throw mismatch("replica_groups", "without repeats", `{${ids}}`);
  for (const group of replicaGroups) checkRange("the size of a replica group", group.length, 1);
  return replicaGroups.at(0)?.length;
}

function splitDimension(dimensions: readonly number[], operands: readonly Shape[]): number {
  checkLength("dimensions", dimensions, 1);
  for (const operand of arrayOperands(operands)) checkAxes("dimensions", dimensions, operand.dimensions.length);
  return dimensions[0];
}

/** The size of the first array of `shape` along `axis`; NaN if it has none. */
const sizeAlong = (shape: Shape | undefined, axis: number): number =>
  (shape && leafShapes(shape).at(0)?.shape.dimensions[axis]) ?? Number.NaN;

function resized(operands: readonly Shape[], axis: number, resize: (size: number) => number): Shape {
  const results = arrayOperands(operands).map(({ dtype, dimensions }) => {
    const size = resize(dimensions[axis]);
    if (!Number.isInteger(size)) throw mismatch(`dimension ${axis}`, "divisible among the devices", dimensions[axis]);
    return arrayShape(dtype, dimensions.with(axis, size));
  });
  return tupleIfMany(results);
}

export const allGatherShape: ShapeRule<"all-gather"> = (op, operands, declared) => {
  const axis = splitDimension(op.dimensions, operands);
  const shards = groupSize(op) ?? (sizeAlong(declared, axis) / sizeAlong(operands[0], axis) || 1);
  checkRange("the number of shards", shards, 1);
  return resized(operands, axis, (size) => size * shards);
};

export const allReduceShape: ShapeRule<"all-reduce"> = (op, operands) => {
  groupSize(op);
  for (const operand of arrayOperands(operands)) checkReducer("the reducer", op.toApply, [operand]);
  return tupleIfMany(operands);
};

export const reduceScatterShape: ShapeRule<"reduce-scatter"> = (op, operands, declared) => {
  const axis = splitDimension(op.dimensions, operands);
  for (const operand of arrayOperands(operands)) checkReducer("the reducer", op.toApply, [operand]);
  const shards = groupSize(op) ?? (sizeAlong(operands[0], axis) / sizeAlong(declared, axis) || 1);
  checkRange("the number of shards", shards, 1);
  return resized(operands, axis, (size) => size / shards);
};

/** With a dimension it splits one array; without, it exchanges one operand with each device. */
export const allToAllShape: ShapeRule<"all-to-all"> = (op, operands) => {
  const shards = groupSize(op);
  if (op.dimensions.length > 0) {
    checkOperandCount(operands, 1);
    resized(operands, splitDimension(op.dimensions, operands), (size) => size / (shards ?? 1));
    return operands[0];
  }
  for (const [i, operand] of arrayOperands(operands, shards).entries()) {
    checkShape(`operand ${i}`, operand, operands[0]);
  }
  return tupleShape(operands);
};

export const collectiveBroadcastShape: ShapeRule<"collective-broadcast"> = (op, operands) => {
  groupSize(op);
  return tupleIfMany(arrayOperands(operands));
};

export const collectivePermuteShape: ShapeRule<"collective-permute"> = ({ sourceTargetPairs }, operands) => {
  for (const pair of sourceTargetPairs) checkLength("each of source_target_pairs", pair, 2);
  for (const [side, role] of ["sources", "targets"].entries()) {
    const ids = sourceTargetPairs.map((pair) => pair[side]);
    for (const id of ids) checkRange(`each of the ${role}`, id, 0);
    if (new Set(ids).size < ids.length) throw mismatch(`the ${role}`, "without repeats", `{${ids}}`);
  }
  return tupleIfMany(arrayOperands(operands));
};

export function deviceIdShape(_: unknown, operands: readonly Shape[]): Shape {
  checkOperandCount(operands, 0);
  return arrayShape("u32");
}
