import { bitWidth, componentType, isFloat } from "@hloom/shape";
import { type HostArray, readScalar } from "hloom";

export interface Comparison {
  readonly largestDifference: number;
  /** How many values differ by more than rounding explains. */
  readonly disagreements: number;
}

/** By the bits of a float, and relative to the largest magnitude in the array, since sums cancel. */
const TOLERANCES: Readonly<Record<number, number>> = { 64: 1e-10, 32: 1e-4, 16: 2e-2 };
const TOLERANCE_OF_TINY_FLOATS = 0.25;

function allowedDifference(array: HostArray): number {
  const dtype = componentType(array.dtype);
  if (!isFloat(dtype)) return 0;
  let largest = 0;
  for (let i = 0; i < array.data.length; i++) {
    const magnitude = Math.abs(Number(readScalar(array, i)));
    if (Number.isFinite(magnitude)) largest = Math.max(largest, magnitude);
  }
  return largest * (TOLERANCES[bitWidth(dtype)] ?? TOLERANCE_OF_TINY_FLOATS);
}

export function compareOutputs(reference: readonly HostArray[], found: readonly HostArray[]): Comparison {
  let [largestDifference, disagreements] = [0, 0];
  for (const [k, expected] of reference.entries()) {
    const allowed = allowedDifference(expected);
    for (let i = 0; i < expected.data.length; i++) {
      const [a, b] = [readScalar(expected, i), readScalar(found[k], i)];
      if (a === b || Object.is(a, b)) continue;
      const signed = typeof a === "bigint" && typeof b === "bigint" ? Number(a - b) : Number(a) - Number(b);
      const difference = Number.isNaN(signed) ? Number.POSITIVE_INFINITY : Math.abs(signed);
      largestDifference = Math.max(largestDifference, difference);
      if (difference > allowed) disagreements++;
    }
  }
  return { largestDifference, disagreements };
}
