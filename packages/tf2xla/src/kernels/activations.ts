import type { XlaOp } from "@hloom/hlo";
import {
  abs,
  add,
  and,
  convertElementType,
  div,
  eq,
  exp,
  expm1,
  ge,
  gt,
  log,
  log1p,
  logistic,
  lt,
  max,
  min,
  mul,
  neg,
  select,
  sub,
} from "@hloom/hlo/ops";
import type { XlaOpKernel } from "./context.js";
import { binary, unary } from "./lib/adapters.js";
import { positions, precisely, widened } from "./lib/arrays.js";
import { broadcastAll, spread } from "./lib/broadcasting.js";
import { checkDimensions, checkRank, type Kernels } from "./lib/checks.js";
import { MAXIMUM, reduceWith, sum } from "./lib/monoids.js";

const SELU_SCALE = 1.0507009873554805;
const SELU_SCALED_ALPHA = 1.7580993408473768;

export const elu = (x: XlaOp): XlaOp => select(lt(x, 0), expm1(x), x);
export const leakyRelu = (x: XlaOp, alpha: number): XlaOp => select(gt(x, 0), x, mul(x, alpha));
export const relu = (x: XlaOp): XlaOp => max(x, 0);
export const relu6 = (x: XlaOp): XlaOp => min(max(x, 0), 6);
export const softplus = (x: XlaOp): XlaOp => add(max(x, 0), log1p(exp(neg(abs(x)))));

/** The logits less their greatest, so that no exponential overflows. */
function shifted(logits: XlaOp): XlaOp {
  checkRank("the logits", logits, 1, Infinity);
  const last = [logits.rank - 1];
  return sub(logits, spread(reduceWith(MAXIMUM, logits, last), logits, last));
}

function softmax(logits: XlaOp): XlaOp {
  const [weights, last] = [exp(shifted(logits)), [logits.rank - 1]];
  return div(weights, spread(sum(weights, last), weights, last));
}

function logSoftmax(logits: XlaOp): XlaOp {
  const [x, last] = [shifted(logits), [logits.rank - 1]];
  return sub(x, spread(log(sum(exp(x), last)), x, last));
}

const crossEntropy: XlaOpKernel = (context) => {
  const [logits, labels] = broadcastAll([context.input(0), context.input(1)]).map(widened);
  checkRank("the features", logits, 2);
  const loss = sum(mul(labels, neg(logSoftmax(logits))), [1]);
  return [loss, sub(softmax(logits), labels)].map((x) => convertElementType(x, context.inputType(0)));
};

/** A label out of range gives NaN. */
const sparseCrossEntropy: XlaOpKernel = (context) => {
  const [logits, labels] = [widened(context.input(0)), context.input(1)];
  checkRank("the features", logits, 2);
  checkDimensions("the labels", labels.dimensions, logits.dimensions.slice(0, 1));
  const chosen = eq(positions(context.builder, logits.dimensions, 1, labels.dtype), labels, [0]);
  const valid = and(ge(labels, 0), lt(labels, logits.dimensions[1]));
  const loss = neg(sum(select(chosen, logSoftmax(logits), 0), [1]));
  const gradient = sub(softmax(logits), convertElementType(chosen, logits.dtype));
  const outputs = [select(valid, loss, NaN), select(spread(valid, logits, [1]), gradient, NaN)];
  return outputs.map((x) => convertElementType(x, context.inputType(0)));
};

export const activationKernels: Kernels = {
  Elu: unary(elu),
  EluGrad: binary((dy, y) => select(lt(y, 0), mul(dy, add(y, 1)), dy)),
  LeakyRelu: (context) => leakyRelu(context.input(0), context.floatAttr("alpha")),
  LeakyReluGrad: (context) => binary((dy, x) => select(gt(x, 0), dy, mul(dy, context.floatAttr("alpha"))))(context),
  LogSoftmax: unary(precisely(logSoftmax)),
  Relu: unary(relu),
  Relu6: unary(relu6),
  Relu6Grad: binary((dy, x) => select(and(gt(x, 0), lt(x, 6)), dy, 0)),
  ReluGrad: binary((dy, x) => select(gt(x, 0), dy, 0)),
  Selu: unary(precisely((x) => select(lt(x, 0), mul(expm1(x), SELU_SCALED_ALPHA), mul(x, SELU_SCALE)))),
  SeluGrad: binary(precisely((dy, y) => mul(dy, select(lt(y, 0), add(y, SELU_SCALED_ALPHA), SELU_SCALE)))),
  Softmax: unary(precisely(softmax)),
  SoftmaxCrossEntropyWithLogits: crossEntropy,
  Softplus: unary(precisely(softplus)),
  SoftplusGrad: binary(precisely((dy, x) => mul(dy, logistic(x)))),
  Softsign: unary(precisely((x) => div(x, add(abs(x), 1)))),
  SoftsignGrad: binary(
    precisely((dy, x) => {
      const denominator = add(abs(x), 1);
      return div(dy, mul(denominator, denominator));
    }),
  ),
  SparseSoftmaxCrossEntropyWithLogits: sparseCrossEntropy,
};
