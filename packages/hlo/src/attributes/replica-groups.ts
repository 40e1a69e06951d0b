import { elementCount, rowMajorStrides } from "@hloom/shape";
import { checkAxes, checkLength, checkRange, mismatch } from "../shape-inference/checks.js";

const MAX_DEVICES = 2 ** 16; // Bounds what a few bytes of input can make us allocate.

/** Spells out `[groups,size]<=[dimensions]T(permutation)`: the device ids, reshaped, transposed and cut into groups. */
export function iotaReplicaGroups(
  groups: number,
  size: number,
  dimensions: readonly number[],
  permutation: readonly number[],
): number[][] {
  checkRange("the size of a replica group", size, 1);
  checkRange("the number of devices", groups * size, 1, MAX_DEVICES);
  if (elementCount(dimensions) !== groups * size) {
    throw mismatch("the dimensions of the replica groups", `of ${groups * size} devices`, `[${dimensions}]`);
  }
  checkLength("the permutation of the replica groups", permutation, dimensions.length);
  checkAxes("the permutation of the replica groups", permutation, dimensions.length);
  const strides = rowMajorStrides(dimensions);
  let ids = [0];
  for (const axis of permutation) {
    ids = ids.flatMap((id) => Array.from({ length: dimensions[axis] }, (_, i) => id + i * strides[axis]));
  }
  return Array.from({ length: groups }, (_, group) => ids.slice(group * size, (group + 1) * size));
}
