import { add, div, mul, sqrt, sub } from "@hloom/hlo/ops";
import type { CoreKernel, NodeContext } from "../node-context.js";
import { assign, checkLike, readVariable } from "./variables.js";

const gradientDescent: CoreKernel = (context) => {
  const weights = readVariable(context);
  return assign(context, sub(weights, mul(context.scalar("alpha"), checkLike(weights, context.input("delta")))));
};

function momentumInputs(context: NodeContext) {
  const weights = readVariable(context);
  const [accumulator, gradient] = [readVariable(context, 1), context.input("grad")].map((x) => checkLike(weights, x));
  return { weights, accumulator, gradient, rate: context.scalar("lr"), decay: context.scalar("momentum") };
}

const momentum: CoreKernel = (context) => {
  const { weights, accumulator, gradient, rate, decay } = momentumInputs(context);
  const next = add(mul(accumulator, decay), gradient);
  context.builder.write(context.resource(1), next);
  const step = context.boolAttr("use_nesterov") ? add(gradient, mul(next, decay)) : next;
  return assign(context, sub(weights, mul(step, rate)));
};

/** Keras keeps the learning rate within the accumulator. */
const kerasMomentum: CoreKernel = (context) => {
  const { weights, accumulator, gradient, rate, decay } = momentumInputs(context);
  const next = sub(mul(accumulator, decay), mul(gradient, rate));
  context.builder.write(context.resource(1), next);
  const step = context.boolAttr("use_nesterov") ? sub(mul(next, decay), mul(gradient, rate)) : next;
  return assign(context, add(weights, step));
};

const adam: CoreKernel = (context) => {
  const weights = readVariable(context);
  const [m, v, gradient] = [readVariable(context, 1), readVariable(context, 2), context.input("grad")].map((x) =>
    checkLike(weights, x),
  );
  const complement = (name: string) => sub(1, context.scalar(name));
  const rate = div(mul(context.scalar("lr"), sqrt(complement("beta2_power"))), complement("beta1_power"));
  const nextM = add(m, mul(sub(gradient, m), complement("beta1")));
  const nextV = add(v, mul(sub(mul(gradient, gradient), v), complement("beta2")));
  context.builder.write(context.resource(1), nextM);
  context.builder.write(context.resource(2), nextV);
  const direction = context.boolAttr("use_nesterov")
    ? add(mul(gradient, complement("beta1")), mul(nextM, context.scalar("beta1")))
    : nextM;
  return assign(context, sub(weights, div(mul(direction, rate), add(sqrt(nextV), context.scalar("epsilon")))));
};

export const TRAINING_KERNELS: Readonly<Record<string, CoreKernel>> = {
  ApplyGradientDescent: gradientDescent,
  ResourceApplyGradientDescent: gradientDescent,
  ApplyMomentum: momentum,
  ResourceApplyMomentum: momentum,
  ResourceApplyKerasMomentum: kerasMomentum,
  ApplyAdam: adam,
  ResourceApplyAdam: adam,
};
