import type { LoopBuilder } from "../../loop/builder.js";
import type { Kernel, Value } from "../../loop/ir.js";
import { type Place, relocate } from "../../sequence/relocate.js";
import { traitsOf } from "./traits.js";

/** The workgroups of `size` threads that `kernel` takes. */
export function tasksAt(kernel: Kernel, size: number): number {
  const { cooperates, threads } = traitsOf(kernel);
  return cooperates ? kernel.taskCount : Math.ceil(threads / size);
}

/** Emits one of the `tasksAt` tasks of `kernel`, for a workgroup of `size` threads. */
export function embedTask(b: LoopBuilder, kernel: Kernel, places: readonly Place[], task: Value, size: number): void {
  const { cooperates, threads, workgroupSize } = traitsOf(kernel);
  const thread = b.workgroup("thread");
  if (workgroupSize === size) b.embed((fresh) => relocate(kernel.body, places, fresh, { task, thread }));
  else if (cooperates) {
    const role = {
      task,
      thread: b.op("remU", thread, workgroupSize),
      isNeeded: b.compare("ltU", thread, workgroupSize),
    };
    b.embed((fresh) => relocate(kernel.body, places, fresh, role));
  } else {
    const flat = b.add(b.mul(task, size), thread);
    const role =
      kernel.taskCount === 1
        ? { thread: flat }
        : { task: b.op("divU", flat, workgroupSize), thread: b.op("remU", flat, workgroupSize) };
    b.if(b.compare("ltU", flat, threads), () => b.embed((fresh) => relocate(kernel.body, places, fresh, role)));
  }
}
