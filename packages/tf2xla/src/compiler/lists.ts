import { XlaOp } from "@hloom/hlo";
import {
  add,
  concatInDim,
  constantR0,
  dynamicSlice,
  dynamicUpdateSlice,
  padInDim,
  reshape,
  sliceInDim,
  sub,
  zero,
  zeros,
} from "@hloom/hlo/ops";
import { arrayShape, type DType, sameNumbers } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { DynamicShapeError, dynamicShape } from "../dynamic-shape.js";
import { fitsPartialShape, formatPartialShape, isFullyDefined } from "../graph/tensor-proto.js";
import type { PartialShape } from "../kernels/context.js";
import type { Tracer } from "./tracer.js";
import { describeValue, type PackedList, type StaticList, type TensorList, type Value } from "./values.js";

const int = (tracer: Tracer, value: number): XlaOp => constantR0(tracer, "s32", value);

export function emptyList(dtype: DType, elementShape: PartialShape, length: number, maxLength?: number): StaticList {
  if (length < 0) throw invalidArgument(`expected a list's length to be 0 or more, got ${length}`);
  return { kind: "static list", dtype, elementShape, length, items: new Map(), maxLength };
}

export function listFromTensor(tracer: Tracer, buffer: XlaOp): PackedList {
  const [length, ...elementShape] = buffer.dimensions;
  if (length === undefined)
    throw invalidArgument("expected a tensor of rank 1 or more to make a list of, got a scalar");
  return { kind: "packed list", dtype: buffer.dtype, elementShape, length: int(tracer, length), buffer };
}

export const lengthOf = (tracer: Tracer, list: TensorList): XlaOp =>
  list.kind === "packed list" ? list.length : int(tracer, list.length);

export const knownLength = (tracer: Tracer, list: TensorList): number | undefined =>
  list.kind === "packed list" ? tracer.numberOf(list.length) : list.length;

export function requireLength(tracer: Tracer, list: TensorList): number {
  const length = knownLength(tracer, list);
  if (length !== undefined) return length;
  tracer.hasMissedConstant = true;
  throw dynamicShape("the length of the list must be a compile-time constant, but it is known only at run time");
}

export const capacityOf = (list: TensorList): number =>
  list.kind === "packed list" ? list.buffer.dimensions[0] : Math.max(list.length, list.maxLength ?? 0);

export function mergeShapes(a: PartialShape, b: PartialShape): PartialShape {
  if (!a || !b) return a ?? b;
  if (a.length === b.length && a.every((size, i) => size < 0 || b[i] < 0 || size === b[i]))
    return a.map((size, i) => Math.max(size, b[i]));
  throw dynamicShape(
    `expected the elements of a list to have one shape, got ${formatPartialShape(a)} and ${formatPartialShape(b)}`,
  );
}

function asElement(list: TensorList, item: Value): XlaOp {
  if (!(item instanceof XlaOp))
    throw new DynamicShapeError(
      "UNIMPLEMENTED",
      `a list that holds ${describeValue(item)} can be indexed only by compile-time constants`,
    );
  if (item.dtype !== list.dtype) throw invalidArgument(`expected an element of ${list.dtype}, got ${item.dtype}`);
  return item;
}

/** What the list and its elements say of their shape. */
export function elementShapeOf(list: TensorList): PartialShape {
  const [first] = list.kind === "static list" ? list.items.values() : [];
  return first instanceof XlaOp ? first.dimensions : list.elementShape;
}

function requireShape(list: TensorList, hint: PartialShape): readonly number[] {
  const shape = mergeShapes(elementShapeOf(list), hint);
  if (isFullyDefined(shape)) return shape;
  throw dynamicShape(
    `the list is read before an element is written, and its element shape ${formatPartialShape(shape)} is not known`,
  );
}

const startOf = (index: XlaOp, rank: number): XlaOp[] => [
  index,
  ...new Array<XlaOp>(rank).fill(zero(index.builder, index.dtype)),
];

function asRow(item: XlaOp, shape: readonly number[]): XlaOp {
  mergeShapes(shape, item.dimensions);
  return reshape(item, [1, ...shape]);
}

/** `hint` completes the element shape. The buffer has room for at least `capacity` elements. */
export function pack(tracer: Tracer, list: TensorList, hint: PartialShape, capacity = capacityOf(list)): PackedList {
  const elementShape = requireShape(list, hint);
  const { dtype, maxLength } = list;
  if (list.kind === "packed list") {
    const missing = capacity - capacityOf(list);
    return missing > 0 ? { ...list, buffer: padInDim(list.buffer, zero(tracer, dtype), 0, 0, missing) } : list;
  }
  const pieces: XlaOp[] = [];
  let filled = 0;
  const fillTo = (end: number) => {
    if (end > filled || (end === 0 && list.items.size === 0))
      pieces.push(zeros(tracer, arrayShape(dtype, [end - filled, ...elementShape])));
  };
  for (const [index, item] of Array.from(list.items).sort(([a], [b]) => a - b)) {
    fillTo(index);
    pieces.push(asRow(asElement(list, item), elementShape));
    filled = index + 1;
  }
  fillTo(Math.max(capacity, list.length));
  const buffer = pieces.length === 1 ? pieces[0] : concatInDim(tracer, pieces, 0);
  return { kind: "packed list", dtype, maxLength, elementShape, length: int(tracer, list.length), buffer };
}

/** The index, if it is known and in range. One that is out of range is an error only in code that is certain to run. */
function staticIndex(tracer: Tracer, list: TensorList, index: XlaOp): number | undefined {
  const known = tracer.numberOf(index);
  const length = knownLength(tracer, list) ?? capacityOf(list);
  if (known === undefined || (known >= 0 && known < length)) return known;
  if (tracer.isUnconditional)
    throw invalidArgument(`expected an index into a list of ${length} elements, got ${known}`);
  return undefined;
}

export function getItem(tracer: Tracer, list: TensorList, index: XlaOp, hint: PartialShape): Value {
  const known = staticIndex(tracer, list, index);
  const item = known !== undefined && list.kind === "static list" && list.items.get(known);
  if (item) return item;
  const shape = requireShape(list, hint);
  if (capacityOf(list) === 0 || (known !== undefined && list.kind === "static list"))
    return zeros(tracer, arrayShape(list.dtype, shape));
  return reshape(dynamicSlice(pack(tracer, list, shape).buffer, startOf(index, shape.length), [1, ...shape]), shape);
}

export function setItem(tracer: Tracer, list: TensorList, index: XlaOp, item: Value): TensorList {
  const known = staticIndex(tracer, list, index);
  if (known === undefined || list.kind === "packed list") return setPacked(tracer, list, index, item);
  if (item instanceof XlaOp && !fitsPartialShape(list.elementShape, asElement(list, item).dimensions))
    mergeShapes(list.elementShape, item.dimensions);
  return { ...list, items: new Map(list.items).set(known, item) };
}

function setPacked(tracer: Tracer, list: TensorList, index: XlaOp, item: Value): PackedList {
  const element = asElement(list, item);
  const packed = pack(tracer, list, element.dimensions);
  if (capacityOf(packed) === 0) return packed;
  const row = asRow(element, element.dimensions);
  return { ...packed, buffer: dynamicUpdateSlice(packed.buffer, row, startOf(index, element.rank)) };
}

/** New elements are zeros. */
export function resize(tracer: Tracer, list: TensorList, length: number): TensorList {
  if (length < 0) throw invalidArgument(`expected a list's length to be 0 or more, got ${length}`);
  if (list.kind === "static list") {
    const items = length < list.length ? new Map(Array.from(list.items).filter(([i]) => i < length)) : list.items;
    return { ...list, length, items };
  }
  const buffer = sliceInDim(list.buffer, 0, Math.min(length, requireLength(tracer, list)), 1, 0);
  const shorter: PackedList = { ...list, length: int(tracer, length), buffer };
  return pack(tracer, shorter, null, Math.max(length, list.maxLength ?? 0));
}

/** A list that is long enough to be written at `index`. */
export function growTo(tracer: Tracer, list: TensorList, index: XlaOp): TensorList {
  const known = tracer.numberOf(index);
  if (known === undefined) {
    throw dynamicShape(
      "a list of dynamic size is written at an index that is known only at run time. XLA needs a fixed size: make the TensorArray with dynamic_size=False",
    );
  }
  return known < requireLength(tracer, list) ? list : resize(tracer, list, known + 1);
}

export function pushBack(tracer: Tracer, list: TensorList, item: Value): TensorList {
  const index = lengthOf(tracer, list);
  if (knownLength(tracer, list) !== undefined) return setItem(tracer, growTo(tracer, list, index), index, item);
  // Without a bound, there is room for as many elements as there are pushes in the code.
  const roomy = list.maxLength === undefined ? pack(tracer, list, null, capacityOf(list) + 1) : list;
  return { ...setPacked(tracer, roomy, index, item), length: add(index, 1) };
}

export function popBack(tracer: Tracer, list: TensorList, hint: PartialShape): [TensorList, Value] {
  const last = sub(lengthOf(tracer, list), 1);
  const item = getItem(tracer, list, last, hint);
  return [
    list.kind === "static list" ? resize(tracer, list, Math.max(list.length - 1, 0)) : { ...list, length: last },
    item,
  ];
}

export function stack(tracer: Tracer, list: TensorList, hint: PartialShape, length?: number): XlaOp {
  const count = length ?? requireLength(tracer, list);
  return sliceInDim(pack(tracer, list, hint, count).buffer, 0, count, 1, 0);
}

/** The elements joined along their first dimension, and the size of each there. */
export function concat(tracer: Tracer, list: TensorList, hint: PartialShape): { tensor: XlaOp; lengths: number[] } {
  if (list.kind === "static list" && list.length > 0 && list.items.size === list.length) {
    const items = Array.from({ length: list.length }, (_, i) => asElement(list, list.items.get(i) as Value));
    return { tensor: concatInDim(tracer, items, 0), lengths: items.map(({ dimensions }) => dimensions[0]) };
  }
  const isEmpty = knownLength(tracer, list) === 0;
  const known = mergeShapes(elementShapeOf(list), hint);
  const stacked = stack(tracer, list, isEmpty && known?.[0] === -1 ? known.with(0, 0) : known);
  const [count, rows, ...rest] = stacked.dimensions;
  if (rows === undefined) throw invalidArgument("expected elements of rank 1 or more to concatenate, got scalars");
  return { tensor: reshape(stacked, [count * rows, ...rest]), lengths: new Array<number>(count).fill(rows) };
}

export function split(tensor: XlaOp, lengths: readonly number[]): StaticList {
  let start = 0;
  const items = lengths.map((length, i) => {
    start += length;
    return [i, sliceInDim(tensor, start - length, start, 1, 0)] as const;
  });
  if (start !== tensor.dimensions[0])
    throw invalidArgument(`expected lengths that add up to ${tensor.dimensions[0]}, got ${start}`);
  return { ...emptyList(tensor.dtype, tensor.dimensions.with(0, -1), lengths.length), items: new Map(items) };
}

/** Whether `indices` are known to be 0, 1, 2… and `count` of them. */
export function isEveryIndex(tracer: Tracer, indices: XlaOp, count: number): boolean {
  const known = sameNumbers(indices.dimensions, [count]) && tracer.valueOfOp(indices);
  return known ? known.data.every((index, i) => Number(index) === i) : false;
}
