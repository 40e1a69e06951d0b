import { broadcast, concatInDim, reshape, sliceInDim, zeros } from "@hloom/hlo/ops";
import { arrayShape, elementCount, type HostArray, isDType } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { storageTypeOf, toDataType, typeNameOf } from "../../graph/data-types.js";
import { storedElements, type TensorProto } from "../../graph/tensor-proto.js";
import type { CoreKernel } from "../node-context.js";
import { STRING } from "../values.js";

/** A function is traced at each call, and a loop's body several times, but its weights are decoded once. */
const decoded = new WeakMap<TensorProto, { shape: readonly number[]; stored: HostArray }>();

const constant: CoreKernel = ({ node, builder }) => {
  const proto = node.attr("value", "tensor");
  const type = typeNameOf(proto.dtype);
  if (type === "string") return STRING;
  const { shape, stored } = decoded.get(proto) ?? storedElements({ ...proto, dtype: toDataType(storageTypeOf(type)) });
  decoded.set(proto, { shape, stored });
  const head = builder.constant(stored);
  const [count, wanted] = [elementCount(stored.shape), elementCount(shape)];
  if (count === wanted) return head;
  const last = reshape(sliceInDim(head, count - 1, count, 1, 0), []);
  if (count === 1) return broadcast(last, shape);
  return reshape(concatInDim(builder, [head, broadcast(last, [wanted - count])], 0), shape);
};

const identity: CoreKernel = ({ values }) => values[0];
const nothing: CoreKernel = () => [];
const text: CoreKernel = () => STRING;

const placeholder: CoreKernel = () => {
  throw invalidArgument("a placeholder needs a feed, and this one has none");
};

export const BASIC_KERNELS: Readonly<Record<string, CoreKernel>> = {
  Const: constant,
  Placeholder: placeholder,
  PlaceholderV2: placeholder,
  PlaceholderWithDefault: identity,
  Identity: identity,
  RefIdentity: identity,
  IdentityN: ({ values }) => values,
  Snapshot: identity,
  DeepCopy: identity,
  StopGradient: identity,
  PreventGradient: identity,
  GuaranteeConst: identity,
  DebugIdentity: identity,
  XlaSharding: identity,
  NoOp: nothing,
  ControlTrigger: nothing,
  // As in XLA, assertions are not checked and nothing is printed.
  Assert: nothing,
  Print: identity,
  PrintV2: nothing,
  StringFormat: text,
  AsString: text,
  StringJoin: text,
  // Stands in one branch for a value that only the other computes, and for a result that nothing reads.
  FakeParam: (context) => {
    if (!isDType(context.node.outputTypes[0])) return STRING;
    const shape = context.shapeAttr("shape") ?? [];
    return zeros(
      context.builder,
      arrayShape(
        context.typeAttr("dtype"),
        shape.map((size) => Math.max(size, 0)),
      ),
    );
  },
};
