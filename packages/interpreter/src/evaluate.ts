import type { HloModule, Instruction } from "@hloom/hlo";
import { type CustomCalls, findRoutine } from "@hloom/linalg";
import { copyLiteral, type Literal } from "@hloom/shape";
import { checkArguments } from "./check-arguments.js";
import { checkSizes } from "./check-sizes.js";
import { checkSupported } from "./check-supported.js";
import { finish, type Steps } from "./control-flow.js";
import { Interpreter } from "./interpreter.js";

export interface EvaluateOptions {
  readonly customCalls?: CustomCalls;
}

/** Runs a verified module. The arguments are checked and never changed, and the result shares no memory with anything. */
export function evaluateModule(module: HloModule, args: readonly Literal[], options: EvaluateOptions = {}): Literal {
  return finish(evaluateInSteps(module, args, options));
}

/**
 * Like `evaluateModule`, but pauses before each trip of a loop that is not inside a reducer or a comparator.
 * For an asynchronous routine it pauses with a promise, which must be waited for.
 */
export function* evaluateInSteps(module: HloModule, args: readonly Literal[], options: EvaluateOptions = {}): Steps {
  checkSupported(module, options.customCalls);
  checkSizes(module);
  checkArguments(module.entry, args);
  return copyLiteral(yield* new Interpreter(options.customCalls ?? {}, findRoutine).steps(module.entry, args));
}

/** Evaluates one verified instruction on values of its operands' shapes. The result may share memory with them. */
export function evaluateInstruction(instruction: Instruction, operands: readonly Literal[]): Literal {
  return new Interpreter({}, findRoutine).evaluate(instruction, operands);
}
