// The entry `@hloom/interpreter/core`: what a compiler needs, without the routines for FFTs and LAPACK, which are large.
import type { Instruction } from "@hloom/hlo";
import type { Literal } from "@hloom/shape";
import { Interpreter } from "./interpreter.js";

export { checkSupported } from "./check-supported.js";
export { callbackSource, isIdentityCall, isKnownCallTarget, topKOfCall } from "./ops/custom-call.js";

/** `evaluateInstruction`, for an op that is no FFT, factorisation, solve or custom call. */
export const evaluatePlainInstruction = (instruction: Instruction, operands: readonly Literal[]): Literal =>
  new Interpreter({}, () => undefined).evaluate(instruction, operands);
