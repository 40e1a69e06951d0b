// The ops that Grappler and TensorFlow.js's converter make of several others. They are taken apart again, because the
// compiler does its own fusion.
import type { XlaOp } from "@hloom/hlo";
import {
  add,
  convertElementType,
  div,
  logistic,
  lt,
  mul,
  reshape,
  rsqrt,
  scalarLike,
  select,
  sub,
  tanh,
} from "@hloom/hlo/ops";
import { invalidArgument, unimplemented } from "@hloom/status";
import { elu, leakyRelu, relu, relu6, softplus } from "./activations.js";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { convolve } from "./convolution.js";
import { binary } from "./lib/adapters.js";
import { padWith, widened } from "./lib/arrays.js";
import { broadcastTo } from "./lib/broadcasting.js";
import {
  checkDimensions,
  checkLength,
  checkRange,
  choiceAttr,
  type Kernels,
  mismatch,
  tabulate,
} from "./lib/checks.js";
import { chlo } from "./lib/chlo.js";
import { formatOf } from "./lib/windows.js";
import { batchMatMul, plainMatMul } from "./matmul.js";
import { fusedBatchNorm } from "./normalization.js";

/** An entry of `fused_ops`, which takes the next `arity` of the node's `args`. */
interface Step {
  readonly arity: number;
  readonly apply: (x: XlaOp, args: readonly XlaOp[], context: XlaOpKernelContext) => XlaOp;
}

const activation = (formula: (x: XlaOp) => XlaOp): Step => ({ arity: 0, apply: (x) => formula(x) });
const prelu = (x: XlaOp, alpha: XlaOp): XlaOp => select(lt(x, 0), mul(x, alpha), x);

const biasAdd: Step["apply"] = (x, [given], context) => {
  const { feature } = formatOf(context, x.rank);
  const channels = x.dimensions[feature];
  // Grappler also takes an `Add` of shape [1, …, 1, channels] for a bias.
  const leading = feature === x.rank - 1 ? x.dimensions.slice(0, Math.max(given.rank - 1, 0)).slice(0, feature) : [];
  checkDimensions("the bias", given.dimensions, [...leading.map(() => 1), channels]);
  return add(x, reshape(given, [channels]), [feature]);
};

const batchNorm: Step["apply"] = (x, args, context) => {
  const { feature } = formatOf(context, x.rank);
  for (const vector of args) checkDimensions("each of args", vector.dimensions, [x.dimensions[feature]]);
  const [scale, offset, mean, variance] = args;
  const factor = mul(rsqrt(add(variance, context.floatAttr("epsilon"))), scale);
  return add(mul(sub(x, mean, [feature]), factor, [feature]), offset, [feature]);
};

const STEPS = new Map<string, Step>([
  ["Add", { arity: 1, apply: (x, [addend]) => add(x, broadcastTo(addend, x.dimensions)) }],
  ["BiasAdd", { arity: 1, apply: biasAdd }],
  ["Elu", activation(elu)],
  ["FusedBatchNorm", { arity: 4, apply: batchNorm }],
  [
    "GeluApproximate",
    activation((x) => mul(x, logistic(mul(add(x, mul(mul(mul(x, x), x), 0.044715)), Math.sqrt(8 / Math.PI))))),
  ],
  ["GeluExact", activation((x) => mul(mul(x, 0.5), chlo("erfc")(mul(x, -Math.SQRT1_2))))],
  ["LeakyRelu", { arity: 0, apply: (x, _, context) => leakyRelu(x, context.floatAttr("leakyrelu_alpha")) }],
  ["Mish", activation((x) => mul(x, tanh(softplus(x))))],
  ["Mul", { arity: 1, apply: (x, [factor]) => mul(x, broadcastTo(factor, x.dimensions)) }],
  ["Prelu", { arity: 1, apply: (x, [alpha]) => prelu(x, broadcastTo(alpha, x.dimensions)) }],
  ["Relu", activation(relu)],
  ["Relu6", activation(relu6)],
  ["Sigmoid", activation(logistic)],
  ["Tanh", activation(tanh)],
  ["_FusedHardSwish", activation((x) => div(mul(x, relu6(add(x, 3))), 6))],
  ["_MklSwish", activation((x) => mul(x, logistic(x)))],
]);

function applyFusedOps(context: XlaOpKernelContext, product: XlaOp): XlaOp {
  const names = context.stringsAttr("fused_ops");
  if (names.length === 0) throw invalidArgument("expected at least one op in fused_ops");
  const steps = names.map((name) => {
    const step = STEPS.get(name);
    if (!step) throw unimplemented(`${JSON.stringify(name)} in fused_ops is not implemented`);
    return step;
  });
  const args = context.inputList("args").map(widened);
  const arity = steps.reduce((total, step) => total + step.arity, 0);
  if (args.length !== arity) throw mismatch(`num_args for fused_ops [${names}]`, arity, args.length);
  const result = steps.reduce((x, step) => step.apply(x, args.splice(0, step.arity), context), widened(product));
  return convertElementType(result, product.dtype);
}

const fusedConvolution: XlaOpKernel = (context) => applyFusedOps(context, convolve(context, 4, context.input(0)));

/** It may have taken in a `Pad`, and nothing else. */
const fusedConv3D: XlaOpKernel = (context) => {
  const [x, amounts] = [context.input(0), context.intsAttr("padding_list")];
  if (amounts.length > 0) checkLength("padding_list", amounts, 2 * x.rank);
  const pairs = tabulate(x.rank, (axis): [number, number] => [amounts[2 * axis] ?? 0, amounts[2 * axis + 1] ?? 0]);
  const product = convolve(context, 5, padWith(x, scalarLike(x, 0), pairs));
  return context.stringsAttr("fused_ops").length > 0 ? applyFusedOps(context, product) : product;
};

const fusedBatchNormEx: XlaOpKernel = (context) => {
  const [y, ...statistics] = fusedBatchNorm(context);
  checkRange("num_side_inputs", context.intAttr("num_side_inputs"), 0, 1);
  const [side] = context.inputList("side_input");
  if (side) checkDimensions("side_input", side.dimensions, y.dimensions);
  const total = side ? add(y, side) : y;
  return [choiceAttr(context, "activation_mode", ["Identity", "Relu"]) === "Relu" ? relu(total) : total, ...statistics];
};

export const fusedKernels: Kernels = {
  FusedDepthwiseConv2dNative: fusedConvolution,
  Prelu: binary(prelu),
  _FusedBatchNormEx: fusedBatchNormEx,
  _FusedConv2D: fusedConvolution,
  _FusedConv3D: fusedConv3D,
  _FusedDepthwiseConv2dNative: fusedConvolution,
  _FusedMatMul: (context) => applyFusedOps(context, plainMatMul(context)),
  _MklFusedBatchMatMulV2: (context) => applyFusedOps(context, batchMatMul(context)),
};
