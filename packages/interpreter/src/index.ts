export { checkSupported } from "./check-supported.js";
export { type EvaluateOptions, evaluateInSteps, evaluateInstruction, evaluateModule } from "./evaluate.js";
export { isIdentityCall, isKnownCallTarget, topKOfCall } from "./ops/custom-call.js";
