// The interpreter's control flow, taken a step at a time so that a signal can stop a loop.
import {
  type Computation,
  ComputationBuilder,
  calledComputations,
  cloneInstruction,
  computationsPostOrder,
  type HloModule,
  type Instruction,
} from "@hloom/hlo";
import { evaluateInstruction, evaluateModule } from "@hloom/interpreter";
import type { CustomCalls } from "@hloom/linalg";
import type { MaybePromise } from "@hloom/runtime";
import type { HostArray, Literal } from "@hloom/shape";

export type Stepper = (args: readonly Literal[], checkpoint: () => MaybePromise<void>) => Promise<Literal>;

/** The instructions that are an `opcode`, or call one however deeply. */
function reaching(computations: readonly Computation[], opcode: Instruction["opcode"]): Set<Instruction> {
  const found = new Set<Instruction>();
  const holders = new Set<Computation>();
  for (const computation of computations) {
    for (const instruction of computation.instructions) {
      if (instruction.opcode !== opcode && !calledComputations(instruction).some((one) => holders.has(one))) continue;
      found.add(instruction);
      holders.add(computation);
    }
  }
  return found;
}

function moduleOf(instruction: Instruction): HloModule {
  const builder = new ComputationBuilder();
  const operands = instruction.operands.map(({ shape }, number) =>
    builder.add({ opcode: "parameter", number }, [], shape),
  );
  const entry = builder.build(instruction.name, builder.tuple(operands));
  entry.root = cloneInstruction(instruction, operands);
  entry.instructions.push(entry.root);
  return { name: instruction.name, entry, inputOutputAlias: [] };
}

const scalarOf = (literal: Literal): number => Number((literal as HostArray).data[0]);

/** Gives nothing for a module without a loop, which ends by itself. */
export function stepperOf({ entry }: HloModule, customCalls: CustomCalls | undefined): Stepper | undefined {
  const computations = computationsPostOrder(entry);
  const looping = reaching(computations, "while");
  if (looping.size === 0) return undefined;
  // Only a module is evaluated with the user's routines.
  const modules = new Map(Array.from(reaching(computations, "custom-call"), (one) => [one, moduleOf(one)]));
  const lastUsers = new Map<Instruction, Instruction>();
  for (const { instructions, root } of computations) {
    for (const user of instructions) for (const operand of user.operands) lastUsers.set(operand, user);
    lastUsers.delete(root);
  }

  return (entryArgs, checkpoint) => {
    const whole = (op: Instruction, operands: readonly Literal[]): Literal => {
      const module = modules.get(op);
      return module ? evaluateModule(module, operands, { customCalls }) : evaluateInstruction(op, operands);
    };
    const inSteps = async (op: Instruction, operands: readonly Literal[]): Promise<Literal> => {
      if (op.opcode === "call" || op.opcode === "fusion") return call(calledComputations(op)[0], operands);
      if (op.opcode === "conditional") {
        const [selector, last] = [scalarOf(operands[0]), op.branchComputations.length - 1];
        const index = (operands[0] as HostArray).dtype === "pred" ? Number(!selector) : selector;
        const branch = index < 0 || index > last ? last : index;
        return call(op.branchComputations[branch], [operands[branch + 1]]);
      }
      if (op.opcode !== "while") return whole(op, operands);
      let [state] = operands;
      while (scalarOf(await call(op.condition, [state]))) state = await call(op.body, [state]);
      return state;
    };
    const call = async ({ instructions, root }: Computation, args: readonly Literal[]): Promise<Literal> => {
      await checkpoint();
      const values = new Map<Instruction, Literal>();
      for (const op of instructions) {
        const operands = op.operands.map((operand) => values.get(operand) as Literal);
        if (op.opcode === "parameter") values.set(op, args[op.number]);
        else values.set(op, looping.has(op) ? await inSteps(op, operands) : whole(op, operands));
        for (const operand of op.operands) if (lastUsers.get(operand) === op) values.delete(operand);
      }
      return values.get(root) as Literal;
    };
    return call(entry, entryArgs);
  };
}
