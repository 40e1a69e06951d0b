export { checkSupported } from "./check-supported.js";
export { type EvaluateOptions, evaluateInSteps, evaluateInstruction, evaluateModule } from "./evaluate.js";
export { callbackSource, isIdentityCall, isKnownCallTarget, topKOfCall } from "./ops/custom-call.js";
