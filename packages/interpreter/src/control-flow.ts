// The ops that run a computation as a program does. They are generators, so that a caller can stop a loop between trips.
import type { Computation, Instruction } from "@hloom/hlo";
import type { HostArray, Literal } from "@hloom/shape";

/** An evaluation that pauses before each trip of a loop, and with a promise for a routine that is asynchronous. */
export type Steps = Generator<void | Promise<void>, Literal, void>;

type ControlFlowOpcode = "call" | "conditional" | "fusion" | "while";
type Call = (computation: Computation, args: readonly Literal[]) => Steps;
type Rule<K extends ControlFlowOpcode> = (op: Instruction<K>, operands: readonly Literal[], call: Call) => Steps;

const isTrue = (predicate: Literal): boolean => (predicate as HostArray).data[0] !== 0;

const RULES: { [K in ControlFlowOpcode]: Rule<K> } = {
  call: (op, operands, call) => call(op.toApply, operands),
  conditional({ branchComputations: branches }, [selector, ...args], call) {
    const { dtype, data } = selector as HostArray;
    const asked = dtype === "pred" ? Number(!isTrue(selector)) : Number(data[0]);
    const branch = asked >= 0 && asked < branches.length ? asked : branches.length - 1;
    return call(branches[branch], [args[branch]]);
  },
  fusion: (op, operands, call) => call(op.calls, operands),
  *while({ condition, body }, [initial], call) {
    let state = initial;
    while (isTrue(yield* call(condition, [state]))) {
      yield;
      state = yield* call(body, [state]);
    }
    return state;
  },
};

export type ControlFlow = Instruction<ControlFlowOpcode>;

export const isControlFlow = (instruction: Instruction): instruction is ControlFlow => instruction.opcode in RULES;

export const stepsOf = (instruction: ControlFlow, operands: readonly Literal[], call: Call): Steps =>
  (RULES[instruction.opcode] as Rule<ControlFlowOpcode>)(instruction, operands, call);

export function finish(steps: Steps): Literal {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
