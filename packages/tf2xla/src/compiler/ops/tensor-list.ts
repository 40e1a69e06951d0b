import { XlaOp } from "@hloom/hlo";
import { add, constantR0, constantR1, reshape, zerosLike } from "@hloom/hlo/ops";
import { invalidArgument } from "@hloom/status";
import type { InputId, PartialShape } from "../../kernels/context.js";
import {
  capacityOf,
  concat,
  elementShapeOf,
  emptyList,
  getItem,
  growTo,
  isEveryIndex,
  knownLength,
  lengthOf,
  listFromTensor,
  mergeShapes,
  pack,
  popBack,
  pushBack,
  requireLength,
  resize,
  setItem,
  split,
  stack,
} from "../lists.js";
import type { CoreKernel, NodeContext } from "../node-context.js";
import type { Tracer } from "../tracer.js";
import { unify } from "../unify.js";
import { describeValue, isList, isOptional, type TensorList, type Value } from "../values.js";

/** A scalar, which is -1, says that not even the rank is known. */
function shapeInput(context: NodeContext, id: InputId = "element_shape"): PartialShape {
  const isKnown = context.input(id).rank === 1 && context.tryConstantInput(id);
  return isKnown ? context.constantInputAsInts(id) : null;
}

function newList(context: NodeContext, length: number, maxLength?: number): TensorList {
  // A list of lists has no dtype of its own. It stays static, where the dtype is not used.
  const dtype = context.node.attr("element_dtype", "type") === "variant" ? "pred" : context.typeAttr("element_dtype");
  return emptyList(dtype, shapeInput(context), length, maxLength);
}

export function gather(context: NodeContext, list: TensorList, indices: XlaOp, hint: PartialShape): XlaOp {
  const { builder } = context;
  const { buffer } = pack(builder, list, hint);
  if (isEveryIndex(builder, indices, buffer.dimensions[0])) return buffer;
  return context.invoke("GatherV2", [buffer, indices, constantR0(builder, "s32", 0)]);
}

/** The length that a list needs for `indices`, which must be known. */
export const lengthFor = (context: NodeContext): number =>
  context.constantInputAsInts("indices").reduce((most, index) => Math.max(most, index + 1), 0);

export function scatter(
  context: NodeContext,
  list: TensorList,
  indices: XlaOp,
  rows: XlaOp,
  op: "TensorScatterUpdate" | "TensorScatterAdd" = "TensorScatterUpdate",
): TensorList {
  const packed = pack(context.builder, list, rows.dimensions.slice(1));
  const count = capacityOf(packed);
  if (op === "TensorScatterUpdate" && rows.dimensions[0] === count && isEveryIndex(context.builder, indices, count))
    return { ...packed, buffer: rows };
  return { ...packed, buffer: context.invoke(op, [packed.buffer, reshape(indices, [...indices.dimensions, 1]), rows]) };
}

const scatterInput = (context: NodeContext, list: TensorList) =>
  scatter(context, list, context.input("indices"), context.input("tensor"));

export function concatenated(context: NodeContext, list: TensorList, hint: PartialShape): XlaOp[] {
  const { tensor, lengths } = concat(context.builder, list, hint?.length ? hint.with(0, -1) : null);
  return [tensor, constantR1(context.builder, "s64", lengths)];
}

export const TENSOR_LIST_KERNELS: Readonly<Record<string, CoreKernel>> = {
  TensorListReserve: (context) => newList(context, context.constantInputAsInt("num_elements")),
  EmptyTensorList: (context) => {
    const maxLength = context.builder.numberOf(context.scalar("max_num_elements")) ?? -1;
    return newList(context, 0, maxLength < 0 ? undefined : maxLength);
  },
  TensorListFromTensor: (context) => listFromTensor(context.builder, context.input(0)),
  TensorListLength: (context) => lengthOf(context.builder, context.list(0)),
  TensorListElementShape: (context) => {
    const [list, dtype] = [context.list(0), context.expectedOutputType(0)];
    const shape = elementShapeOf(list);
    return shape ? constantR1(context.builder, dtype, shape) : constantR0(context.builder, dtype, -1);
  },
  TensorListGetItem: (context) => getItem(context.builder, context.list(0), context.scalar(1), shapeInput(context)),
  TensorListSetItem: (context) => {
    const [list, index] = [context.list(0), context.scalar(1)];
    const grown = context.boolAttr("resize_if_index_out_of_bounds") ? growTo(context.builder, list, index) : list;
    return setItem(context.builder, grown, index, context.value(2));
  },
  TensorListPushBack: (context) => pushBack(context.builder, context.list(0), context.value(1)),
  TensorListPopBack: (context) => popBack(context.builder, context.list(0), shapeInput(context)),
  TensorListResize: (context) => resize(context.builder, context.list(0), context.constantInputAsInt(1)),
  TensorListStack: (context) => {
    const [list, declared] = [context.list(0), context.intAttr("num_elements")];
    const length = knownLength(context.builder, list);
    if (declared >= 0 && length !== undefined && length !== declared)
      throw invalidArgument(`expected a list of ${declared} elements, got ${length}`);
    return stack(context.builder, list, shapeInput(context), declared < 0 ? length : declared);
  },
  TensorListGather: (context) => gather(context, context.list(0), context.input(1), shapeInput(context)),
  TensorListScatter: (context) => scatterInput(context, newList(context, lengthFor(context))),
  TensorListScatterV2: (context) => {
    const declared = context.constantInputAsInt("num_elements");
    return scatterInput(context, newList(context, declared < 0 ? lengthFor(context) : declared));
  },
  TensorListScatterIntoExistingList: (context) => {
    const list = context.list(0);
    const needed = context.tryConstantInput("indices") ? lengthFor(context) : 0;
    const isShort = needed > requireLength(context.builder, list);
    return scatterInput(context, isShort ? resize(context.builder, list, needed) : list);
  },
  TensorListConcat: (context) => concatenated(context, context.list(0), context.shapeAttr("element_shape")),
  TensorListConcatV2: (context) => concatenated(context, context.list(0), shapeInput(context)),
  TensorListSplit: (context) => split(context.input(0), context.constantInputAsInts("lengths")),
};

function zerosOf(value: Value): Value {
  if (value instanceof XlaOp) return zerosLike(value);
  if (isOptional(value)) return { ...value, components: value.components?.map(zerosOf) };
  if (!isList(value)) return value;
  if (value.kind === "packed list") return { ...value, buffer: zerosLike(value.buffer) };
  return { ...value, items: new Map(Array.from(value.items, ([index, item]) => [index, zerosOf(item)])) };
}

function sumOf(tracer: Tracer, a: Value, b: Value): Value {
  if (a instanceof XlaOp && b instanceof XlaOp) return add(a, b);
  if (isOptional(a) && isOptional(b)) {
    const others = b.components;
    if (!a.components || !others) return a.components ? a : b;
    return { ...a, components: a.components.map((component, i) => sumOf(tracer, component, others[i] ?? a)) };
  }
  if (!isList(a) || !isList(b)) throw invalidArgument(`cannot add ${describeValue(a)} and ${describeValue(b)}`);
  if (a.kind === "static list" && b.kind === "static list" && a.length === b.length) {
    const items = new Map(a.items);
    for (const [index, item] of b.items) {
      const other = items.get(index);
      items.set(index, other ? sumOf(tracer, other, item) : item);
    }
    return { ...a, elementShape: mergeShapes(a.elementShape, b.elementShape), items };
  }
  const [first, second] = unify(tracer, [a, b], "the lists").map((list) => pack(tracer, list as TensorList, null));
  return { ...first, buffer: add(first.buffer, second.buffer) };
}

/** Gradients apply these tensor ops to lists and optionals. */
export const LIST_OVERLOADS: Readonly<Record<string, CoreKernel>> = {
  ZerosLike: ({ values }) => zerosOf(values[0]),
  AddN: ({ builder, values }) => values.reduce((a, b) => sumOf(builder, a, b)),
};
