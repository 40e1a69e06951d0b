import type { Computation, HloModule, Instruction } from "@hloom/hlo";
import { byteSize } from "@hloom/shape";
import { slotRead } from "../passes/while-loop.js";
import { isControlFlow, isScalar, producerOf, sequentialComputations } from "../queries.js";
import type { BackendLimits } from "../target.js";
import { updatedOperandCount } from "./fusible.js";

/** A temporary that is larger than this share of a buffer is likely to lie in a part of the arena of its own. */
const LARGE_SHARE = 1 / 16;

/** The operand whose memory `value` takes over. */
function overwrittenBy(value: Instruction): Instruction | undefined {
  const [producer, index] = producerOf(value);
  if (producer.opcode === "while") return producer.operands[0].operands[index];
  const updated = updatedOperandCount(producer.opcode === "fusion" ? producer.calls.root : producer);
  return index < updated || producer.opcode === "reshape" ? producer.operands[index] : undefined;
}

/**
 * The values that are likely to lie outside the arena: inputs, constants and results, also within loops and branches.
 * A shader binds each of those by itself, and all the others as one.
 */
export function ownAllocations(module: HloModule, { maxBufferBytes }: BackendLimits): ReadonlySet<Instruction> {
  const own = new Set<Instruction>([...module.entry.parameters(), ...module.entry.root.operands]);
  const handDown = (called: Computation, inputs: readonly boolean[], results: readonly boolean[]): void => {
    for (const value of called.instructions) if (inputs[slotRead(value) ?? -1]) own.add(value);
    for (const [i, result] of called.root.operands.entries()) if (results[i]) own.add(result);
  };
  for (const computation of sequentialComputations(module).toReversed()) {
    const { instructions } = computation;
    for (const value of instructions.toReversed()) {
      const source = own.has(value) && overwrittenBy(value);
      if (source) own.add(source);
    }
    for (const value of instructions) {
      const isLarge = value.shape.kind === "array" && byteSize(value.shape) > LARGE_SHARE * maxBufferBytes;
      const source = overwrittenBy(value);
      if (isLarge || (value.opcode === "constant" && !isScalar(value)) || (source && own.has(source))) own.add(value);
    }
    const slotsOf = (tuple: Instruction): boolean[] => tuple.operands.map((value) => own.has(value));
    for (const caller of instructions.filter(isControlFlow)) {
      if (caller.opcode === "while")
        for (const called of [caller.body, caller.condition])
          handDown(called, slotsOf(caller.operands[0]), called === caller.body ? slotsOf(caller.operands[0]) : []);
      else
        for (const [i, branch] of caller.branchComputations.entries())
          handDown(branch, slotsOf(caller.operands[i + 1]), []);
    }
  }
  return own;
}

/** Tells whether one kernel can take `args`. */
export type ArgumentLimit = (args: readonly Instruction[]) => boolean;

/** They are passed in a table, and each is a few instructions at the start of the kernel. */
const MAX_BOUND_ARGUMENTS = 48;

export function bindingLimit(module: HloModule, limits: BackendLimits): ArgumentLimit {
  const own = ownAllocations(module, limits);
  return (args) => {
    const apart = new Set(args.filter((arg) => own.has(arg))).size;
    return (
      args.length <= limits.maxKernelArguments ||
      (apart < limits.maxKernelArguments && args.length <= MAX_BOUND_ARGUMENTS)
    );
  };
}
