/** Reading an array for people. */
import { componentType, type HostArray, isComplex, isFloat, readScalar } from "@hloom/shape";

const VALUES_SHOWN = 12;

/** The fewest digits that tell a float from its neighbours. A narrower float is one of the f32s. */
function formatFloat(value: number, isDouble: boolean): string {
  if (Object.is(value, -0)) return "-0";
  if (isDouble || !Number.isFinite(value)) return String(value);
  for (let digits = 1; ; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value || digits === 9) return String(rounded);
  }
}

export function formatElement(array: HostArray, index: number): string {
  const part = componentType(array.dtype);
  const format = (at: number) => {
    const value = readScalar(array, at);
    return isFloat(part) ? formatFloat(Number(value), part === "f64") : String(value);
  };
  if (array.dtype === "pred") return String(readScalar(array, index) !== 0);
  return isComplex(array.dtype) ? `(${format(2 * index)}, ${format(2 * index + 1)})` : format(index);
}

/** Of a complex number, the magnitude. */
export function numberAt(array: HostArray, index: number): number {
  const read = (at: number) => Number(readScalar(array, at));
  return isComplex(array.dtype) ? Math.hypot(read(2 * index), read(2 * index + 1)) : read(index);
}

export const countOf = ({ shape }: HostArray): number => shape.reduce((product, size) => product * size, 1);

export function firstValues(array: HostArray): string {
  const count = countOf(array);
  const values = Array.from({ length: Math.min(count, VALUES_SHOWN) }, (_, i) => formatElement(array, i));
  return [...values, ...(count > VALUES_SHOWN ? ["…"] : [])].join(", ");
}

/** A plane through an array, from the element at `corner` on. With no dimension for them, it has one row or column. */
export interface Cut {
  readonly corner: readonly number[];
  readonly rows?: number;
  readonly columns?: number;
}

/** The last two dimensions, or where the last looks like an image's channels, the two before it. */
export function firstCut({ shape }: HostArray): Cut {
  const last = shape.length - (shape.length > 2 && shape[shape.length - 1] <= 4 ? 2 : 1);
  const corner = shape.map(() => 0);
  return last > 0 ? { corner, rows: last - 1, columns: last } : { corner, rows: 0 };
}

/** At most `most` rows and columns of a cut, and where in the array each of their elements is. */
export function windowOf(
  { shape }: HostArray,
  { corner, rows, columns }: Cut,
  most: { rows: number; columns: number },
) {
  const strides = shape.map((_, i) => shape.slice(i + 1).reduce((product, size) => product * size, 1));
  const start = corner.reduce((sum, at, i) => sum + at * strides[i], 0);
  const along = (dimension: number | undefined, limit: number) =>
    dimension === undefined
      ? { first: 0, count: 1, stride: 0 }
      : {
          first: corner[dimension],
          count: Math.min(limit, shape[dimension] - corner[dimension]),
          stride: strides[dimension],
        };
  const [down, across] = [along(rows, most.rows), along(columns, most.columns)];
  return { down, across, indexAt: (row: number, column: number) => start + row * down.stride + column * across.stride };
}
