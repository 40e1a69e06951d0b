import { type Computation, type Instruction, rewrite } from "@hloom/hlo";
import { leafShapes } from "@hloom/shape";
import type { BackendLimits } from "../target.js";

/**
 * Fusion keeps within the limit on a kernel's arguments, but one op, such as a sort of many arrays, can pass it alone.
 * Its operands and results then go through copies in the arena, which a kernel binds as one.
 */
export function stageExcessArguments(computation: Computation, { maxKernelArguments }: BackendLimits): boolean {
  return rewrite(computation, (fusion, builder) => {
    const results = leafShapes(fusion.shape);
    if (fusion.opcode !== "fusion" || fusion.operands.length + results.length <= maxKernelArguments) return undefined;
    const copy = (value: Instruction): Instruction => builder.add({ opcode: "copy" }, [value]);
    const staged = builder.append({ ...fusion, operands: fusion.operands.map(copy) });
    return staged.shape.kind === "tuple"
      ? builder.tuple(results.map((_, i) => copy(builder.getTupleElement(staged, i))))
      : copy(staged);
  });
}
