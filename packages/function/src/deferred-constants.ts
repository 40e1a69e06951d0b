import { type ArraySource, checkHostArray, deferredArray, MAX_READ_ELEMENTS } from "@hloom/runtime";
import { bytesOf, elementCount, type HostArray } from "@hloom/shape";
import type { BindOptions } from "./options.js";

function sourceIfLarge(array: HostArray): ArraySource | undefined {
  try {
    checkHostArray("", array);
  } catch {
    // It is deferred already, or else the compiler says what is wrong with it, and for which input.
    return undefined;
  }
  const [{ dtype, shape }, bytes] = [array, bytesOf(array)];
  const read: ArraySource["read"] = async (start, end) => bytes.subarray(start, end);
  return elementCount(shape) > MAX_READ_ELEMENTS ? { dtype, shape, read } : undefined;
}

/** Hides the data of the large constants from the compiler. The cache then need not hash them, and programs share them. */
export function deferLarge(constants: BindOptions["constants"] = {}): Record<number, HostArray> {
  // An array that is bound twice is on the device once.
  const sources = new Map(Object.values(constants).map((array) => [array, sourceIfLarge(array)]));
  const entries = Object.entries(constants).map(([position, array]) => {
    const source = sources.get(array);
    return [position, source ? deferredArray(source) : array];
  });
  return Object.fromEntries(entries);
}
