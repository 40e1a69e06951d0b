import { isComplex, isFloat } from "./dtype.js";
import { type HostArray, readScalar } from "./literal.js";
import { elementCount } from "./shape.js";

/** As in numpy, a longer array shows only its edges. */
const MAX_SHOWN = 1000;
const EDGE_ITEMS = 3;

/** The fewest digits that give the same f32. */
function shortest(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) === value) return candidate;
  }
  return Number(value.toPrecision(9));
}

function formatNumber(array: HostArray, index: number, spec: string): string {
  const value = readScalar(array, index);
  if (array.dtype === "pred") return String(value !== 0);
  const [, digits = "6", style] = /(?:\.(\d\d?))?([efg%])$/.exec(spec) ?? [];
  const [number, count] = [Number(value), Number(digits)];
  if (style === "e") return number.toExponential(count);
  if (style === "f") return number.toFixed(count);
  if (style === "g") return String(Number(number.toPrecision(count || 1)));
  if (style === "%") return `${(100 * number).toFixed(count)}%`;
  const isSingle = array.dtype === "c64" || (isFloat(array.dtype) && array.dtype !== "f64");
  return String(isSingle ? shortest(number) : value);
}

function formatArray(array: HostArray, spec: string): string {
  const { dtype, shape } = array;
  const isLong = elementCount(shape) > MAX_SHOWN;
  const part = (index: number) => formatNumber(array, index, spec);
  const block = (axis: number, index: number): string => {
    if (axis === shape.length) return isComplex(dtype) ? `(${part(2 * index)}, ${part(2 * index + 1)})` : part(index);
    const size = shape[axis];
    const items = (from: number, length: number) =>
      Array.from({ length }, (_, i) => block(axis + 1, index * size + from + i));
    const shown =
      isLong && size > 2 * EDGE_ITEMS
        ? [...items(0, EDGE_ITEMS), "…", ...items(size - EDGE_ITEMS, EDGE_ITEMS)]
        : items(0, size);
    return `[${shown.join(", ")}]`;
  };
  return elementCount(shape) === 0 ? "[]" : block(0, 0);
}

/** Fills a Python format string whose fields are positions, such as `loss {0:.3f}`. Of a field's spec, only the precision and the style count. */
export const formatMessage = (template: string, arrays: readonly HostArray[]): string =>
  template.replace(/\{\{|\}\}|\{(\d+)(?::([^{}]*))?\}/g, (field, index, spec = "") => {
    if (index === undefined) return field[0];
    return index in arrays ? formatArray(arrays[index], spec) : field;
  });
