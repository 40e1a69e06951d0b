import type { Target } from "../../../target.js";
import type { ArrayRef } from "../../graph/expr.js";
import type { Kernel } from "../../loop/ir.js";
import { Lowering } from "../../lower/lowering.js";
import { forEachThread, runAt } from "../emit/threads.js";
import { planThreads, QUAD } from "../plan/threads.js";

/** Copies `size` bytes from its first argument to its second. */
export function copyKernel(size: number, target: Target): Omit<Kernel, "name"> {
  if (size === 0) return { body: [], taskCount: 1, workgroupSize: 1, scratchBytes: 0 };
  const lowering = new Lowering(target);
  const [dtype, count] = size % 4 === 0 ? (["s32", size / 4] as const) : (["u8", size] as const);
  const run = count % QUAD === 0 ? QUAD : 1;
  const [from, to] = [0, 1].map((buffer): ArrayRef => ({ buffer, dtype, dimensions: [count] }));
  const launch = forEachThread(lowering, [count / run], planThreads(target), ([number]) => {
    const places = runAt(number, run);
    const values = places.map((at) => lowering.loadNow(from, [at]));
    for (const [i, at] of places.entries()) lowering.store(to, [at], values[i]);
  });
  return { body: lowering.b.finish(), scratchBytes: 0, ...launch };
}
