// TensorFlow 1's TensorArrays and stacks: resources that hold a list. Their `flow` edges only order the ops.
import type { XlaOp } from "@hloom/hlo";
import { add, constantR0 } from "@hloom/hlo/ops";
import { invalidArgument } from "@hloom/status";
import {
  elementShapeOf,
  emptyList,
  getItem,
  growTo,
  lengthOf,
  popBack,
  pushBack,
  requireLength,
  resize,
  setItem,
  split,
} from "../lists.js";
import { asTensor, type CoreKernel, type NodeContext } from "../node-context.js";
import { isList, type Resource, type TensorList } from "../values.js";
import { concatenated, gather, lengthFor, scatter } from "./tensor-list.js";

interface TensorArray extends Resource {
  readonly isDynamic?: boolean;
  /** A write to a gradient adds to what is there. */
  readonly isGradient?: boolean;
  /** By the name of the `tf.gradients` call. */
  gradients?: Map<string, TensorArray>;
}

const flow = ({ builder }: NodeContext): XlaOp => constantR0(builder, "f32", 0);

const newResource = ({ builder, nodeName }: NodeContext, value: TensorList): Resource => ({
  kind: "resource",
  name: nodeName,
  createdAt: builder.tick(),
  guard: builder.guard,
  value,
});

const arrayOf = (context: NodeContext): TensorArray => context.resource(0);

function contents(context: NodeContext): TensorList {
  const value = context.builder.read(arrayOf(context));
  if (isList(value)) return value;
  throw invalidArgument(`expected a TensorArray or a stack, got the variable ${arrayOf(context).name}`);
}

function store(context: NodeContext, list: TensorList): XlaOp {
  context.builder.write(arrayOf(context), list);
  return flow(context);
}

export const TENSOR_ARRAY_KERNELS: Readonly<Record<string, CoreKernel>> = {
  TensorArrayV3: (context) => {
    const list = emptyList(
      context.typeAttr("dtype"),
      context.shapeAttr("element_shape"),
      context.constantInputAsInt(0),
    );
    const array: TensorArray = { ...newResource(context, list), isDynamic: context.boolAttr("dynamic_size") };
    return [array, flow(context)];
  },
  TensorArrayGradV3: (context) => {
    const [array, list, source] = [arrayOf(context), contents(context), context.stringAttr("source")];
    const { name, createdAt, guard } = array;
    const value = emptyList(list.dtype, elementShapeOf(list), requireLength(context.builder, list));
    array.gradients ??= new Map();
    const gradient = array.gradients.get(source) ?? {
      kind: "resource",
      name,
      createdAt,
      guard,
      value,
      isGradient: true,
    };
    array.gradients.set(source, gradient);
    return [gradient, flow(context)];
  },
  TensorArraySizeV3: (context) => lengthOf(context.builder, contents(context)),
  TensorArrayReadV3: (context) => getItem(context.builder, contents(context), context.scalar("index"), null),
  TensorArrayWriteV3: (context) => {
    const { builder } = context;
    const { isDynamic, isGradient } = arrayOf(context);
    const [index, value] = [context.scalar("index"), context.input("value")];
    const list = isDynamic ? growTo(builder, contents(context), index) : contents(context);
    const item = isGradient
      ? add(asTensor(getItem(builder, list, index, value.dimensions), "an element"), value)
      : value;
    return store(context, setItem(builder, list, index, item));
  },
  TensorArrayGatherV3: (context) =>
    gather(context, contents(context), context.input("indices"), context.shapeAttr("element_shape")),
  TensorArrayScatterV3: (context) => {
    const { isDynamic, isGradient } = arrayOf(context);
    let list = contents(context);
    if (isDynamic)
      list = resize(context.builder, list, Math.max(lengthFor(context), requireLength(context.builder, list)));
    const op = isGradient ? "TensorScatterAdd" : "TensorScatterUpdate";
    return store(context, scatter(context, list, context.input("indices"), context.input("value"), op));
  },
  TensorArrayConcatV3: (context) => {
    const rest = context.shapeAttr("element_shape_except0");
    return concatenated(context, contents(context), rest && [-1, ...rest]);
  },
  TensorArraySplitV3: (context) =>
    store(context, split(context.input("value"), context.constantInputAsInts("lengths"))),
  TensorArrayCloseV3: () => [],

  StackV2: (context) => {
    const maxLength = context.builder.numberOf(context.scalar(0)) ?? -1;
    return newResource(
      context,
      emptyList(context.typeAttr("elem_type"), null, 0, maxLength < 0 ? undefined : maxLength),
    );
  },
  StackPushV2: (context) => {
    store(context, pushBack(context.builder, contents(context), context.value(1)));
    return context.value(1);
  },
  StackPopV2: (context) => {
    const [rest, item] = popBack(context.builder, contents(context), null);
    store(context, rest);
    return item;
  },
  StackCloseV2: () => [],
};
