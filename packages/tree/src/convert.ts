// From what a user has at hand to the array that a parameter takes.
import { checkHostArray, type DeviceArray } from "@hloom/runtime";
import {
  type DType,
  elementCount,
  type HostArray,
  isComplex,
  isFloat,
  isSmallFloat,
  readScalar,
  type Scalar,
  storageOf,
  type TypedArray,
  writeScalar,
  zeros,
} from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { type ArraySpec, fits, formatSpec } from "./array-spec.js";
import { MAX_DEPTH } from "./paths.js";

/** The values of one array: a number, a flat typed array, or lists of those. */
export type Values = number | bigint | boolean | TypedArray | Uint8ClampedArray | readonly Values[];

/** What `call` takes for one array. */
export type ArrayInput = Values | HostArray | DeviceArray;

const isTyped = (value: unknown): value is TypedArray => ArrayBuffer.isView(value) && "length" in value;
const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || isTyped(value);

export const isScalar = (value: unknown): value is Scalar | boolean =>
  typeof value === "number" || typeof value === "bigint" || typeof value === "boolean";

/** A host or a device array. A dict may have a key `dtype`, but no string under it. */
export const isArrayObject = (value: unknown): value is HostArray | DeviceArray =>
  typeof (value as HostArray | undefined)?.dtype === "string";

export const isDeviceArray = (value: unknown): value is DeviceArray =>
  isArrayObject(value) && typeof (value as DeviceArray).read === "function";

export function describe(value: unknown): string {
  if (isArrayObject(value)) return `${value.dtype}[${value.shape}]`;
  if (isTyped(value)) return `${value[Symbol.toStringTag]}(${value.length})`;
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "string") return `the string ${JSON.stringify(value.slice(0, 40))}`;
  return value !== null && (typeof value === "object" || typeof value === "function") ? "an object" : String(value);
}

/** Stores `value`, and says whether it is still the same. With `mayRound`, a float need only stay finite. */
function store(array: HostArray, index: number, value: Scalar | boolean, mayRound: boolean): boolean {
  writeScalar(array, index, value);
  const stored = readScalar(array, index);
  // biome-ignore lint/suspicious/noDoubleEquals: it compares a bigint, a number and a boolean by exact value
  if (stored == value || Object.is(stored, value)) return true;
  return mayRound && typeof value === "number" && Number.isFinite(value) && Number.isFinite(stored);
}

/** The shape that a flat list fills: the parameter's, of which one dimension may be open. */
function shapeForFlat({ shape, unknownRank }: ArraySpec, length: number): number[] | undefined {
  if (unknownRank) return [length];
  const open = shape.filter((size) => size === null).length;
  const fixed = elementCount(shape.map((size) => size ?? 1));
  const inferred = open === 0 || fixed === 0 ? 1 : length / fixed;
  if (open > 1 || !Number.isInteger(inferred) || inferred * fixed !== length) return undefined;
  return shape.map((size) => size ?? inferred);
}

/** The lengths along the first element of each level. */
function nestingOf(value: unknown): number[] {
  const lengths: number[] = [];
  for (let level = value; isList(level) && lengths.length <= MAX_DEPTH; level = level[0]) lengths.push(level.length);
  return lengths;
}

function fromValues(spec: ArraySpec, value: unknown, fail: (found: string) => never): HostArray {
  const { dtype } = spec;
  const nesting = nestingOf(value);
  const parts = isComplex(dtype) ? 2 : 1;
  if (isTyped(value) && value[Symbol.toStringTag] === storageOf(dtype).name) {
    if (isSmallFloat(dtype) || parts === 2)
      fail(`${describe(value)}, which may be its values or its storage. Pass a list, or { dtype, shape, data }`);
    // A narrower type than its storage has to be checked.
    const shape = /^(pred|[su][24])$/.test(dtype) ? undefined : shapeForFlat(spec, value.length);
    if (shape) return { dtype, shape, data: value };
  }
  const isEmpty = nesting.at(-1) === 0 && nesting.length > 1;
  const given = isEmpty ? [...nesting, ...spec.shape.slice(nesting.length).map((size) => size ?? 0)] : nesting;
  const shape = nesting.length === 1 ? shapeForFlat(spec, nesting[0]) : given;
  if (!fits(spec, shape)) return fail(nesting.length > 1 ? `lists of shape [${nesting}]` : describe(value));

  // The rows are checked first, so that memory is taken only for values that are there.
  let rows: ArrayLike<unknown>[] = [[value]];
  for (const length of nesting) {
    rows = rows.flatMap((row) =>
      Array.from(row, (item) =>
        isList(item) && item.length === length
          ? item
          : fail(`ragged lists: ${describe(item)} beside a list of ${length}`),
      ),
    );
  }
  const array = zeros(dtype, shape);
  let index = 0;
  for (const row of rows) {
    // A plain number has no type of its own to lose.
    const mayRound = (isFloat(dtype) || parts === 2) && !isTyped(row);
    for (let i = 0; i < row.length; i++, index++) {
      const item = row[i];
      if (!isScalar(item)) fail(`${describe(item)} at element ${index}`);
      else if (!store(array, index * parts, item, mayRound) || isInexactInteger(dtype, item))
        fail(lossOf(dtype, item, index, isTyped(row)));
    }
  }
  return array;
}

/** Past 2^53, a number has lost its low bits before it gets here. */
const isInexactInteger = (dtype: DType, value: Scalar | boolean): boolean =>
  (dtype === "s64" || dtype === "u64") && typeof value === "number" && !Number.isSafeInteger(value);

const lossOf = (dtype: DType, value: Scalar | boolean, index: number, isTypedSource: boolean): string =>
  `${value} at element ${index}, which ${dtype} cannot hold exactly${isTypedSource ? `. Convert it to ${dtype}` : ""}`;

function fromHostArray(spec: ArraySpec, given: HostArray, fail: (found: string) => never): HostArray {
  const { dtype } = spec;
  if (given.dtype === dtype) return given;
  if (isComplex(given.dtype) !== isComplex(dtype)) fail(`${describe(given)}. Convert it to ${dtype}`);
  const array = zeros(dtype, given.shape);
  for (let i = 0; i < array.data.length; i++) {
    const value = readScalar(given, i);
    if (!store(array, i, value, false)) fail(`${describe(given)} with ${lossOf(dtype, value, i, true)}`);
  }
  return array;
}

/** `value` as the array that `spec` takes, which may share its memory. `place` names it in an error. */
export function toArray(place: string, spec: ArraySpec, value: unknown): HostArray | DeviceArray {
  const fail = (found: string): never => {
    throw invalidArgument(`${place}: expected ${formatSpec(spec)}, got ${found}.`);
  };
  if (!isArrayObject(value))
    return isScalar(value) || isList(value) ? fromValues(spec, value, fail) : fail(describe(value));
  if (!fits(spec, value.shape)) fail(describe(value));
  if (isDeviceArray(value)) return value.dtype === spec.dtype ? value : fail(`a device array of ${describe(value)}`);
  checkHostArray(place, value);
  return fromHostArray(spec, value, fail);
}
