import type { Block, Kernel, KernelBuffer } from "../../loop/ir.js";
import { type Extent, extentOf } from "../../sequence/steps.js";

/** What decides which kernels can share a dispatch. Its extent is that of one thread. */
export interface Traits extends Extent {
  readonly workgroupSize: number;
  readonly threads: number;
  /** Whether its threads work together, and so need a workgroup of their own size. Others can be dealt out anew. */
  readonly cooperates: boolean;
  readonly usesSubgroups: boolean;
  /** Whether threads may share a word that they store, which makes every access to that binding atomic. */
  readonly sharesWords: boolean;
  readonly written: ReadonlySet<KernelBuffer>;
}

/** What a small GPU needs to hide the wait for memory. A kernel with fewer threads takes as long as one with this many. */
const THREADS_AT_ONCE = 8192;

export const taskWorkOf = (taskCount: number, workgroupSize: number, cost: number): number =>
  Math.ceil(Math.max(workgroupSize, THREADS_AT_ONCE / taskCount) * cost);

const known = new WeakMap<Block, Traits>();

function study({ body, taskCount, workgroupSize = 1, scratchBytes }: Kernel): Traits {
  const found = {
    cooperates: scratchBytes > 0,
    usesSubgroups: false,
    sharesWords: false,
    written: new Set<KernelBuffer>(),
  };
  const blocks = [body];
  for (const block of blocks) {
    for (const statement of block) {
      if (statement.kind === "if") blocks.push(statement.onTrue, statement.onFalse);
      if ("body" in statement) blocks.push(statement.body);
      if (statement.kind === "barrier") found.cooperates = true;
      if (statement.kind === "let" && statement.operation.op === "workgroup" && statement.operation.name !== "thread")
        found.usesSubgroups = true;
      if (statement.kind !== "store" && statement.kind !== "atomic") continue;
      found.written.add(statement.access.buffer);
      found.sharesWords ||= statement.kind === "atomic" || /^[su]/.test(statement.access.element);
    }
  }
  return { ...found, ...extentOf(body), workgroupSize, threads: taskCount * workgroupSize };
}

export function traitsOf(kernel: Kernel): Traits {
  const traits = known.get(kernel.body) ?? study(kernel);
  known.set(kernel.body, traits);
  return traits;
}
