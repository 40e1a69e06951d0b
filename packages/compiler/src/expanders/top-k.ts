import { type Computation, rewrite } from "@hloom/hlo";
import { topKOfCall } from "@hloom/interpreter/core";

/** Turns the `TopK` custom call of optimised HLO back into the `topk` that it came from. */
export function expandTopKCalls(computation: Computation): boolean {
  return rewrite(computation, (instruction, builder) => {
    const k = instruction.opcode === "custom-call" ? topKOfCall(instruction) : undefined;
    return k === undefined ? undefined : builder.add({ opcode: "topk", k, largest: true }, instruction.operands);
  });
}
