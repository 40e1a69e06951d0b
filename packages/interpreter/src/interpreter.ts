import { type Computation, describeInstruction, type Instruction } from "@hloom/hlo";
import type { CustomCalls } from "@hloom/linalg";
import type { Literal } from "@hloom/shape";
import { withContext } from "@hloom/status";
import { finish, isControlFlow, type Steps, stepsOf } from "./control-flow.js";
import type { Evaluator, FindRoutine } from "./evaluator.js";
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

export class Interpreter implements Evaluator {
  readonly customCalls: CustomCalls;
  readonly findRoutine: FindRoutine;
  readonly #lastUses = new Map<Computation, Instruction[][]>();
  /** The error on its way out, which already names the innermost instruction. */
  #failure: unknown;

  constructor(customCalls: CustomCalls, findRoutine: FindRoutine) {
    this.findRoutine = findRoutine;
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
