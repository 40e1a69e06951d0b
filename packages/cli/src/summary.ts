import { bitWidth, componentType, elementCount, type HostArray, isComplex, isFloat, readScalar } from "@hloom/shape";

/** An array of more elements is shown by its statistics and its first elements. */
const SHOWN_IN_FULL = 100;
const FIRST_ELEMENTS = 6;
const LINE_WIDTH = 100;

/** The fewest digits that read back as the same float. */
function formatFloat(value: number, bits: number): string {
  if (Number.isNaN(value)) return "nan";
  if (!Number.isFinite(value)) return value > 0 ? "inf" : "-inf";
  if (Object.is(value, -0)) return "-0";
  for (let digits = 1; bits < 64 && digits <= 9; digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (Math.fround(shorter) === value) return String(shorter);
  }
  return String(value);
}

function formatElement(array: HostArray, index: number): string {
  const { dtype } = array;
  const part = (at: number) => formatFloat(Number(readScalar(array, at)), bitWidth(componentType(dtype)));
  if (isComplex(dtype)) return `${part(2 * index)}${part(2 * index + 1).replace(/^(?!-)/, "+")}j`;
  if (dtype === "pred") return array.data[index] ? "true" : "false";
  return isFloat(dtype) ? part(index) : String(array.data[index]);
}

/** Nested brackets, as numpy prints them. */
function formatNested(cells: readonly string[], shape: readonly number[], indent: string): string {
  if (shape.length === 0) return cells[0];
  if (shape.length === 1) {
    const perLine = Math.floor(LINE_WIDTH / (Math.max(...cells.map(({ length }) => length)) + 2));
    return `[${cells.map((cell, i) => (i === 0 ? cell : i % perLine ? `, ${cell}` : `,\n${indent} ${cell}`)).join("")}]`;
  }
  const size = cells.length / shape[0];
  const rows = Array.from({ length: shape[0] }, (_, i) =>
    formatNested(cells.slice(i * size, (i + 1) * size), shape.slice(1), `${indent} `),
  );
  return `[${rows.join(`,\n${indent} `)}]`;
}

function statistics(array: HostArray, count: number): string {
  if (array.dtype === "pred") return `${array.data.filter(Boolean).length} of ${count} true`;
  const complex = isComplex(array.dtype);
  const valueAt = (i: number) =>
    complex ? Math.hypot(Number(array.data[2 * i]), Number(array.data[2 * i + 1])) : readScalar(array, i);
  let [least, greatest, sum, nans] = [-1, -1, 0, 0];
  for (let i = 0; i < count; i++) {
    const value = valueAt(i);
    if (Number.isNaN(value)) nans++;
    else {
      if (least < 0 || value < valueAt(least)) least = i;
      if (greatest < 0 || value > valueAt(greatest)) greatest = i;
      sum += Number(value);
    }
  }
  if (nans === count) return "all nan";
  const rounded = (value: number) => formatFloat(Number(value.toPrecision(6)), 64);
  const [min, max] = [least, greatest].map((i) => (complex ? rounded(Number(valueAt(i))) : formatElement(array, i)));
  const range = `min ${min}, max ${max}, mean ${rounded(sum / (count - nans))}`;
  return `${complex ? "magnitude " : ""}${range}${nans > 0 ? `, ${nans} nan` : ""}`;
}

/** The values of an array, in indented lines. */
export function summarize(array: HostArray): string {
  const count = elementCount(array.shape);
  const cells = (length: number) => Array.from({ length }, (_, i) => formatElement(array, i));
  if (count === 0) return "  []";
  if (count <= SHOWN_IN_FULL) return `  ${formatNested(cells(count), array.shape, "  ")}`;
  return `  ${statistics(array, count)}\n  [${cells(FIRST_ELEMENTS).join(", ")}, ...]`;
}
