import type { Computation } from "@hloom/hlo";
import {
  formatShape,
  type HostArray,
  isTupleLiteral,
  type Literal,
  type Shape,
  sameNumbers,
  storageLength,
  storageOf,
} from "@hloom/shape";
import { invalidArgument } from "@hloom/status";

const isHostArray = (value: Literal | undefined): value is HostArray =>
  typeof value === "object" && value !== null && !isTupleLiteral(value) && Array.isArray(value.shape);

function describe(value: Literal): string {
  if (isTupleLiteral(value)) return `a tuple of ${value.length}`;
  return isHostArray(value) ? `${value.dtype}[${value.shape}]` : "a value that is not { dtype, shape, data }";
}

function checkValue(place: string, shape: Shape, value: Literal): void {
  const mismatch = (hint = "") =>
    invalidArgument(`${place}: expected ${formatShape(shape)}, got ${describe(value)}.${hint}`);
  if (shape.kind !== "array") {
    const elements = shape.kind === "tuple" ? shape.elements : [];
    if (!isTupleLiteral(value) || value.length !== elements.length) throw mismatch();
    for (const [i, element] of elements.entries()) checkValue(`${place}, element ${i}`, element, value[i]);
    return;
  }
  if (!isHostArray(value) || !sameNumbers(value.shape, shape.dimensions)) throw mismatch();
  if (value.dtype !== shape.dtype) throw mismatch(` Convert it to ${shape.dtype}.`);
  const expected = `${storageOf(shape.dtype).name}(${storageLength(shape.dtype, shape.dimensions)})`;
  const found = ArrayBuffer.isView(value.data)
    ? `${value.data[Symbol.toStringTag]}(${value.data.length})`
    : "no typed array";
  if (found !== expected)
    throw invalidArgument(`${place}: expected the data of ${formatShape(shape)} in a ${expected}, got ${found}.`);
}

export function checkArguments(entry: Computation, args: readonly Literal[]): void {
  const parameters = entry.parameters();
  if (args.length !== parameters.length) {
    const signature = parameters.map(({ shape }) => formatShape(shape)).join(", ");
    throw invalidArgument(`${entry.name}(${signature}): expected ${parameters.length} arguments, got ${args.length}.`);
  }
  for (const [i, { name, shape }] of parameters.entries()) checkValue(`Argument ${i} (${name})`, shape, args[i]);
}
