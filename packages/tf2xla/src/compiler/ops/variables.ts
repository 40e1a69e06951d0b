import type { XlaOp } from "@hloom/hlo";
import { add, broadcast, constantR0, constantR1, reshape, sub } from "@hloom/hlo/ops";
import { compatible } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { philoxSkip } from "../../kernels/random.js";
import { asTensor, type CoreKernel, type NodeContext } from "../node-context.js";
import { describeValue, type Value } from "../values.js";

export function readVariable(context: NodeContext, position = 0): XlaOp {
  const variable = context.resource(position);
  return asTensor(context.builder.read(variable), variable.name);
}

export function checkLike(variable: XlaOp, operand: XlaOp): XlaOp {
  if (compatible(variable.shape, operand.shape)) return operand;
  throw invalidArgument(`expected ${describeValue(variable)}, as the variable is, got ${describeValue(operand)}`);
}

/** Writes to input 0. An op on a reference variable passes the reference on. */
export function assign(context: NodeContext, value: Value): Value[] {
  const variable = context.resource(0);
  context.builder.write(variable, value);
  return context.numOutputs > 0 ? [variable] : [];
}

const update =
  (compute: (context: NodeContext, old: XlaOp) => XlaOp): CoreKernel =>
  (context) =>
    assign(context, compute(context, readVariable(context)));

const assignValue: CoreKernel = (context) => assign(context, context.value(1));
const assignAdd = update((context, old) => add(old, checkLike(old, context.input(1))));
const assignSub = update((context, old) => sub(old, checkLike(old, context.input(1))));

const scatterNd = (op: string) =>
  update((context, old) => context.invoke(op, [old, context.input(1), context.input(2)]));

/** The indices name rows, and a scalar update serves for all. */
const scatterRows = (op: string) =>
  update((context, old) => {
    const [indices, updates] = [context.input(1), context.input(2)];
    const rows = updates.rank === 0 ? broadcast(updates, [...indices.dimensions, ...old.dimensions.slice(1)]) : updates;
    return context.invoke(op, [old, reshape(indices, [...indices.dimensions, 1]), rows]);
  });

/** Gives the state of a `tf.random.Generator`, and moves it past the numbers that will be drawn from it. */
const rngReadAndSkip: CoreKernel = (context) => {
  const state = readVariable(context);
  assign(context, philoxSkip(context, state));
  return state;
};

const SLICE_MASKS = ["begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask"];

const handle: CoreKernel = ({ compilation, node }) => compilation.variable(node);
const isInitialized: CoreKernel = (context) =>
  constantR0(context.builder, "pred", context.resource(0).value !== undefined);

export const VARIABLE_KERNELS: Readonly<Record<string, CoreKernel>> = {
  VarHandleOp: handle,
  VariableV2: handle,
  Variable: handle,
  ReadVariableOp: (context) => context.builder.read(context.resource(0)),
  VarIsInitializedOp: isInitialized,
  IsVariableInitialized: isInitialized,
  VariableShape: (context) =>
    constantR1(context.builder, context.expectedOutputType(0), readVariable(context).dimensions),
  DisableCopyOnRead: () => [],
  DestroyResourceOp: () => [],
  AssignVariableOp: assignValue,
  Assign: assignValue,
  AssignAddVariableOp: assignAdd,
  AssignAdd: assignAdd,
  AssignSubVariableOp: assignSub,
  AssignSub: assignSub,
  ResourceGather: (context) => {
    const indices = context.input(1);
    const declared = context.intAttr("batch_dims");
    const batchDims = declared < 0 ? declared + indices.rank : declared;
    const axis = constantR0(context.builder, "s32", batchDims);
    return context.invoke("GatherV2", [readVariable(context), indices, axis], { batch_dims: batchDims });
  },
  ResourceGatherNd: (context) => context.invoke("GatherNd", [readVariable(context), context.input(1)]),
  RngReadAndSkip: rngReadAndSkip,
  ScatterUpdate: scatterRows("TensorScatterUpdate"),
  ScatterAdd: scatterRows("TensorScatterAdd"),
  ScatterSub: scatterRows("TensorScatterSub"),
  ResourceScatterUpdate: scatterRows("TensorScatterUpdate"),
  ResourceScatterAdd: scatterRows("TensorScatterAdd"),
  ResourceScatterSub: scatterRows("TensorScatterSub"),
  ResourceScatterMin: scatterRows("TensorScatterMin"),
  ResourceScatterMax: scatterRows("TensorScatterMax"),
  ResourceScatterNdUpdate: scatterNd("TensorScatterUpdate"),
  ResourceScatterNdAdd: scatterNd("TensorScatterAdd"),
  ResourceScatterNdSub: scatterNd("TensorScatterSub"),
  ResourceScatterNdMin: scatterNd("TensorScatterMin"),
  ResourceScatterNdMax: scatterNd("TensorScatterMax"),
  ResourceStridedSliceAssign: update((context, old) =>
    context.invoke(
      "TensorStridedSliceUpdate",
      [old, ...[1, 2, 3, 4].map((position) => context.input(position))],
      Object.fromEntries(SLICE_MASKS.map((mask) => [mask, context.intAttr(mask)])),
    ),
  ),
};
