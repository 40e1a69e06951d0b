import { type Computation, rewrite } from "@hloom/hlo";

/** Inlines `call`s, and the fusions of an already optimised program, which suited another compiler. Run it on callees first. */
export function inlineCalls(computation: Computation): boolean {
  return rewrite(computation, (instruction, builder) => {
    if (instruction.opcode === "call") return builder.inline(instruction.toApply, instruction.operands);
    return instruction.opcode === "fusion" ? builder.inline(instruction.calls, instruction.operands) : undefined;
  });
}
