import { componentType, type DType, type HostArray, isComplex, readScalar, type Scalar } from "@hloom/shape";

/** Room for another order of summing, and for the last bits of a maths function. */
const TOLERANCES: Partial<Record<DType, number>> = {
  f64: 1e-9,
  f32: 1e-4,
  f16: 1e-2,
  bf16: 5e-2,
  f4e2m1fn: 1,
  f6e2m3fn: 0.25,
  f6e3m2fn: 0.5,
  f8e3m4: 0.125,
  f8e4m3: 0.25,
  f8e4m3b11fnuz: 0.25,
  f8e4m3fn: 0.25,
  f8e4m3fnuz: 0.25,
  f8e5m2: 0.5,
  f8e5m2fnuz: 0.5,
  f8e8m0fnu: 1,
};

export interface Difference {
  /** How many elements differ. The other fields are of the first. */
  readonly count: number;
  readonly index: number[];
  readonly values: readonly [Scalar, Scalar];
}

/** An element that nearly cancels keeps the error of its terms, and this stands in for their size. */
function meanMagnitude(array: HostArray): number {
  let mean = 0;
  for (let i = 0; i < array.data.length; i++) {
    const value = Math.abs(Number(readScalar(array, i)));
    if (Number.isFinite(value)) mean += value / array.data.length;
  }
  return mean;
}

function unravel(position: number, shape: readonly number[]): number[] {
  const index = [...shape];
  for (let axis = shape.length - 1, rest = position; axis >= 0; rest = Math.floor(rest / shape[axis--]))
    index[axis] = rest % shape[axis];
  return index;
}

/** Integers must be equal, and floats within `tolerance` of the reference's element plus its mean magnitude. */
export function compareArrays(array: HostArray, reference: HostArray, tolerance?: number): Difference | undefined {
  const standard = TOLERANCES[componentType(array.dtype)];
  const allowed = standard === undefined ? 0 : (tolerance ?? standard);
  const scale = allowed && meanMagnitude(reference);
  const parts = isComplex(array.dtype) ? 2 : 1;
  let first: Omit<Difference, "count"> | undefined;
  let [count, last] = [0, -1];
  for (let i = 0; i < array.data.length; i++) {
    const [got, want] = [readScalar(array, i), readScalar(reference, i)];
    if (got === want || Object.is(got, want)) continue;
    const gap = Math.abs(Number(got) - Number(want));
    if (allowed > 0 && Number.isFinite(gap) && gap <= allowed * (Math.abs(Number(want)) + scale)) continue;
    const element = Math.floor(i / parts);
    if (element !== last) count++;
    last = element;
    first ??= { index: unravel(element, array.shape), values: [got, want] };
  }
  return first && { count, ...first };
}
