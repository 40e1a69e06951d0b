import { type Computation, describeInstruction, type HloModule, type Instruction } from "@hloom/hlo";
import type { CustomCalls } from "@hloom/linalg";
import { copyLiteral, type Literal } from "@hloom/shape";
import { withContext } from "@hloom/status";
import { checkArguments } from "./check-arguments.js";
import { checkSizes } from "./check-sizes.js";
import { checkSupported } from "./check-supported.js";
import { finish, isControlFlow, type Steps, stepsOf } from "./control-flow.js";
import type { Evaluator } from "./evaluator.js";
import { customCallSteps } from "./ops/custom-call.js";
import { applyRule } from "./rules.js";

/** For each instruction, the values that nothing after it reads. */
function lastUses({ instructions, root }: Computation): Instruction[][] {
  const needed = new Set([root]);
  const dying = instructions.map((): Instruction[] => []);
  for (let i = instructions.length - 1; i >= 0; i--) {
    for (const value of [instructions[i], ...instructions[i].operands]) {
      if (!needed.has(value)) dying[i].push(value);
      needed.add(value);
    }
  }
  return dying;
}

class Interpreter implements Evaluator {
  readonly customCalls: CustomCalls;
  readonly #lastUses = new Map<Computation, Instruction[][]>();
  /** The error on its way out, which already names the innermost instruction. */
  #failure: unknown;

  constructor(customCalls: CustomCalls) {
    this.customCalls = customCalls;
  }

  call(computation: Computation, args: readonly Literal[]): Literal {
    return finish(this.steps(computation, args));
  }

  evaluate(instruction: Instruction, operands: readonly Literal[]): Literal {
    try {
      return isControlFlow(instruction)
        ? finish(stepsOf(instruction, operands, this.#call))
        : applyRule(instruction, operands, this);
    } catch (error) {
      throw this.#placed(error, instruction);
    }
  }

  *steps(computation: Computation, args: readonly Literal[]): Steps {
    const dying = this.#lastUses.get(computation) ?? lastUses(computation);
    this.#lastUses.set(computation, dying);
    const values = new Map<Instruction, Literal>();
    const lookUp = (instruction: Instruction) => values.get(instruction) as Literal;
    for (const [i, instruction] of computation.instructions.entries()) {
      const operands = instruction.operands.map(lookUp);
      try {
        if (instruction.opcode === "parameter") values.set(instruction, args[instruction.number]);
        else if (isControlFlow(instruction)) values.set(instruction, yield* stepsOf(instruction, operands, this.#call));
        else if (instruction.opcode === "custom-call")
          values.set(instruction, yield* customCallSteps(instruction, operands, this));
        else values.set(instruction, applyRule(instruction, operands, this));
      } catch (error) {
        throw this.#placed(error, instruction);
      }
      for (const dead of dying[i]) values.delete(dead);
    }
    return lookUp(computation.root);
  }

  readonly #call = (computation: Computation, args: readonly Literal[]): Steps => this.steps(computation, args);

  #placed(error: unknown, instruction: Instruction): unknown {
    if (error === undefined || error !== this.#failure) {
      // The engine throws a RangeError when it runs out of memory or of stack.
      const code = error instanceof RangeError ? "RESOURCE_EXHAUSTED" : "INTERNAL";
      this.#failure = withContext(`Evaluating ${describeInstruction(instruction)}`, error, code);
    }
    return this.#failure;
  }
}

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
  return copyLiteral(yield* new Interpreter(options.customCalls ?? {}).steps(module.entry, args));
}

/** Evaluates one verified instruction on values of its operands' shapes. The result may share memory with them. */
export function evaluateInstruction(instruction: Instruction, operands: readonly Literal[]): Literal {
  return new Interpreter({}).evaluate(instruction, operands);
}
