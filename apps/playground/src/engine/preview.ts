import { arrayShape, componentType, formatShape, isComplex, isFloat } from "@hloom/shape";
import { type HostArray, readScalar } from "hloom";

/** What the page shows of an array, however large it is. */
export interface Preview {
  readonly name: string;
  readonly type: string;
  readonly values: string;
  /** The top left corner of a matrix, each value scaled to a byte. */
  readonly picture?: { readonly width: number; readonly height: number; readonly levels: Uint8ClampedArray };
}

const VALUES_SHOWN = 12;
const PICTURE_SIDE = 256;

function formatElement(array: HostArray, index: number): string {
  const format = (at: number) => {
    const value = readScalar(array, at);
    return String(isFloat(componentType(array.dtype)) ? Number(Number(value).toPrecision(6)) : value);
  };
  if (array.dtype === "pred") return String(readScalar(array, index) !== 0);
  return isComplex(array.dtype) ? `(${format(2 * index)}, ${format(2 * index + 1)})` : format(index);
}

function pictureOf(array: HostArray): Preview["picture"] {
  const [rows, columns] = array.shape;
  if (array.shape.length !== 2 || Math.min(rows, columns) < 4 || isComplex(array.dtype)) return undefined;
  const [height, width] = [Math.min(rows, PICTURE_SIDE), Math.min(columns, PICTURE_SIDE)];
  const values = Float64Array.from({ length: width * height }, (_, i) =>
    Number(readScalar(array, Math.floor(i / width) * columns + (i % width))),
  );
  const sorted = values.filter(Number.isFinite).sort();
  const [least, greatest] = [sorted[0], sorted[sorted.length - 1]];
  const levels = Uint8ClampedArray.from(values, (value) => (255 * (value - least)) / (greatest - least));
  return { width, height, levels };
}

export function previewOf(name: string, array: HostArray): Preview {
  const count = array.data.length / (isComplex(array.dtype) ? 2 : 1);
  const values = Array.from({ length: Math.min(count, VALUES_SHOWN) }, (_, i) => formatElement(array, i));
  if (count > VALUES_SHOWN) values.push("…");
  const type = formatShape(arrayShape(array.dtype, array.shape));
  return { name, type, values: values.join(", "), picture: pictureOf(array) };
}
