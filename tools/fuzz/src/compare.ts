import { bytesOf, type HostArray, isComplex, isFloat, readScalar } from "@hloom/shape";
import { formatScalar } from "./program.js";

function largestFinite(array: HostArray): number {
  let largest = 1;
  for (let i = 0; i < array.data.length; i++) {
    const size = Math.abs(Number(readScalar(array, i)));
    if (Number.isFinite(size)) largest = Math.max(largest, size);
  }
  return largest;
}

function arrayDifference(expected: HostArray, found: HostArray, tolerance: number): string | undefined {
  const [wanted, got] = [expected, found].map(({ dtype, shape }) => `${dtype}[${shape}]`);
  if (wanted !== got) return `expected ${wanted}, got ${got}`;
  const [bytes, others] = [expected, found].map(bytesOf);
  if (Buffer.compare(bytes, others) === 0) return undefined;
  const isRounded = tolerance > 0 && (isFloat(expected.dtype) || isComplex(expected.dtype));
  const allowed = isRounded ? tolerance * largestFinite(expected) : -1;
  for (let i = 0; i < expected.data.length; i++) {
    const x = readScalar(expected, i);
    const y = readScalar(found, i);
    if (Object.is(x, y) || Math.abs(Number(x) - Number(y)) <= allowed) continue;
    return `${got} at ${i}: expected ${formatScalar(x)}${isRounded ? ` ± ${allowed.toPrecision(2)}` : ""}, got ${formatScalar(y)}`;
  }
  return undefined;
}

/**
 * The first place where two lists of results differ. Without a tolerance, only NaNs may differ in their bits. With one,
 * finite floats may be apart by that share of the array's largest, or of 1.
 */
export function firstDifference(
  expected: readonly HostArray[],
  found: readonly HostArray[],
  tolerances: readonly number[] = [],
): string | undefined {
  if (expected.length !== found.length) return `expected ${expected.length} arrays, got ${found.length}`;
  for (const [i, array] of expected.entries()) {
    const difference = arrayDifference(array, found[i], tolerances[i] ?? 0);
    if (difference) return `array ${i}, ${difference}`;
  }
  return undefined;
}
