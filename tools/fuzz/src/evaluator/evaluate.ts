import type { Kernel } from "@hloom/compiler/loop";
import { internalError, withContext } from "@hloom/status";
import { TaskMemory } from "./memory.js";
import { arithmeticFunction, type Lane } from "./scalars.js";
import { type Step, stepsOf, type Thread } from "./steps.js";
import { verifyKernel } from "./verify.js";

/** How a workgroup's threads fall into subgroups. */
export interface Subgroups {
  /** What a thread is told: the most that one holds. */
  readonly size: number;
  /** The numbers of the threads of each, in the order of its lanes. */
  assign(workgroupSize: number): readonly (readonly number[])[];
}

const ONE_THREAD_EACH: Subgroups = {
  size: 1,
  assign: (count) => Array.from({ length: count }, (_, number) => [number]),
};

function runUntilWait(steps: readonly Step[], thread: Thread): void {
  thread.waitsAt = undefined;
  while (!thread.waitsAt && thread.nextStep < steps.length) steps[thread.nextStep++](thread);
}

function meetingPlace(threads: readonly Thread[]): Thread["waitsAt"] {
  const [{ waitsAt }] = threads;
  if (threads.some((thread) => thread.waitsAt !== waitsAt))
    throw internalError("Some threads miss a barrier, or a sum over their subgroup");
  return waitsAt;
}

/** Runs a subgroup to the next barrier, or to the end. */
function runSubgroup(steps: readonly Step[], threads: readonly Thread[]): void {
  for (;;) {
    for (const thread of threads) runUntilWait(steps, thread);
    const place = meetingPlace(threads);
    if (place?.kind !== "let") return;
    const { operation, result, args } = place;
    const add = arithmeticFunction("add", result.type);
    const addends = threads.map(({ values }) => values[args[0].id][0]);
    const sum = (lanes: readonly Lane[]): Lane => (lanes.length > 0 ? lanes.reduce((a, b) => add(a, b, b)) : 0);
    const isExclusive = operation.op === "workgroup" && operation.name === "subgroupExclusiveAdd";
    for (const [rank, { values }] of threads.entries())
      values[result.id] = [sum(isExclusive ? addends.slice(0, rank) : addends)];
  }
}

/** Verifies a kernel, and gives a function that runs all its tasks on the bytes of its arguments. */
export function kernelEvaluator(kernel: Kernel, subgroups = ONE_THREAD_EACH): (args: readonly Uint8Array[]) => void {
  verifyKernel(kernel);
  const { name, taskCount, scratchBytes, workgroupSize } = kernel;
  const steps = stepsOf(kernel.body);
  const runTask = (task: number, views: readonly DataView[]): void => {
    const memory = new TaskMemory(views, scratchBytes, workgroupSize !== undefined);
    const groups = subgroups
      .assign(workgroupSize ?? 1)
      .map((numbers) =>
        numbers.map(
          (number): Thread => ({ task, number, subgroupSize: subgroups.size, memory, values: [], nextStep: 0 }),
        ),
      );
    do for (const threads of groups) runSubgroup(steps, threads);
    while (meetingPlace(groups.flat()));
  };
  return (args) => {
    const views = args.map(({ buffer, byteOffset, byteLength }) => new DataView(buffer, byteOffset, byteLength));
    try {
      // Last first, so that a kernel that counts on their order fails.
      for (let task = taskCount - 1; task >= 0; task--) runTask(task, views);
    } catch (error) {
      throw withContext(`Kernel ${name}`, error);
    }
  };
}
