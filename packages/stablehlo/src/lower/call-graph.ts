import { LIMITS } from "@hloom/shape";
import { HloomError, invalidArgument } from "@hloom/status";
import { type Operation, type Region, textOf } from "../mlir/ir.js";
import type { MlirModule } from "../mlir/module.js";

export const tooDeep = (): HloomError => invalidArgument(`Calls and regions nest more than ${LIMITS.callDepth} deep`);

function calleesOf({ attributes }: Operation): readonly (string | undefined)[] {
  const listed = attributes.get("called_computations");
  if (listed?.kind === "array") return listed.elements.map(textOf);
  return [textOf(attributes.get("callee") ?? attributes.get("decomposition"))];
}

/**
 * Refuses a program that is too large once its calls are inlined. The verifier would too, but a function is lowered
 * again for each set of shapes and known arguments, so that getting there could take as long as inlining.
 */
export function checkInlinedSize({ functions }: MlirModule, entry: Operation): void {
  const sizes = new Map<Operation, number>();
  const sizeOfRegion = ({ operations }: Region, depth: number): number => {
    if (depth > LIMITS.callDepth) throw tooDeep();
    let size = operations.length;
    for (const operation of operations) {
      for (const region of operation.regions) size += sizeOfRegion(region, depth + 1);
      if (operation.attributes.size === 0) continue;
      for (const name of calleesOf(operation)) {
        const callee = name === undefined ? undefined : functions.get(name);
        if (callee) size += sizeOfFunction(callee, depth + 1);
      }
    }
    return size;
  };
  const sizeOfFunction = (func: Operation, depth: number): number => {
    const known = sizes.get(func);
    if (known !== undefined) return known;
    // Recursion is refused where it is lowered, with the name of the function.
    sizes.set(func, 0);
    const size = func.regions.length > 0 ? sizeOfRegion(func.regions[0], depth) : 0;
    if (size > LIMITS.instructions) {
      const place = `Function @${textOf(func.attributes.get("sym_name"))}`;
      const expected = `at most ${LIMITS.instructions} ops once its calls are inlined`;
      const advice = "Write what repeats as a loop, such as jax.lax.scan";
      throw new HloomError("RESOURCE_EXHAUSTED", `${place}: expected ${expected}, found ${size}. ${advice}`);
    }
    sizes.set(func, size);
    return size;
  };
  sizeOfFunction(entry, 1);
}
