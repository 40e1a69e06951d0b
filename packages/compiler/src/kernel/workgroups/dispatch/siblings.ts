/** Kernels that do not depend on each other, such as the products for queries, keys and values, in one dispatch. */
import type { BufferSlice } from "@hloom/runtime";
import type { Target } from "../../../target.js";
import { LoopBuilder } from "../../loop/builder.js";
import type { Kernel } from "../../loop/ir.js";
import { total } from "../../sequence/steps.js";
import { embedTask, tasksAt } from "./embed.js";
import { taskWorkOf, traitsOf } from "./traits.js";

/** A kernel with more threads fills a GPU by itself, so two of them gain nothing together. */
const MANY_THREADS = 2 ** 16;
const FEW_THREADS = 1024;
const FULL_WORKGROUP = 64;
/** Threads times statements. A kernel with less is over before it is fairly launched, however it is compiled. */
const LIGHT_WORK = 2 ** 22;
/** Of a shader, in statements. Drivers take more than twice as long over one that is twice as long. */
const MAX_SIZE = 6000;
const MAX_ARGUMENTS = 64;
/** How many dispatches a kernel may move up. */
const WINDOW = 24;

export interface Launch {
  readonly kernel: Kernel;
  readonly args: readonly BufferSlice[];
}

export const overlap = (a: BufferSlice, b: BufferSlice): boolean =>
  a.allocation === b.allocation && a.offset < b.offset + b.size && b.offset < a.offset + a.size;

function writesInto({ kernel, args }: Launch, other: Launch): boolean {
  const { written } = traitsOf(kernel);
  return args.some((slice, i) => written.has(i) && other.args.some((used) => overlap(slice, used)));
}

function canShare(launches: readonly Launch[], { limits }: Target): boolean {
  const traits = launches.map(({ kernel }) => traitsOf(kernel));
  const args = launches.flatMap((launch) => launch.args);
  const teams = traits.filter(({ cooperates }) => cooperates);
  const large = traits.filter(({ threads }) => threads > MANY_THREADS);
  const heavy = traits.filter(({ threads, cost }) => threads * cost > LIGHT_WORK);
  return (
    new Set(teams.map(({ workgroupSize }) => workgroupSize)).size <= 1 &&
    // The others take that size of workgroup, and a small one would leave most lanes of their subgroups idle.
    teams.every(
      ({ workgroupSize }) => workgroupSize >= FULL_WORKGROUP || traits.every(({ threads }) => threads <= FEW_THREADS),
    ) &&
    // Shared memory would let a core hold fewer of a large kernel's threads, and atomics would slow a heavy one's reads.
    large.length <= 1 &&
    large.every(({ cooperates }) => cooperates || teams.length === 0) &&
    (heavy.every(({ sharesWords }) => sharesWords) || !traits.some(({ sharesWords }) => sharesWords)) &&
    total(traits, "size") <= MAX_SIZE &&
    args.length <= MAX_ARGUMENTS &&
    new Set(args.map(({ allocation }) => allocation)).size <= limits.maxKernelArguments
  );
}

/** Puts each launch into the earliest dispatch that has room for it, after all that touch its memory. */
export function groupSiblings<L extends Launch>(launches: readonly L[], target: Target): L[][] {
  const groups: L[][] = [];
  for (const launch of launches) {
    const recent = groups.slice(-WINDOW);
    const free =
      recent.findLastIndex((group) => group.some((other) => writesInto(other, launch) || writesInto(launch, other))) +
      1;
    const group = recent.slice(free).find((members) => canShare([...members, launch], target));
    if (group) group.push(launch);
    else groups.push([launch]);
  }
  return groups;
}

/** One kernel for several, which takes their arguments one after another. Each has a range of the tasks. */
export function emitSiblings(launches: readonly Launch[]): Omit<Kernel, "name"> {
  const b = new LoopBuilder();
  const traits = launches.map(({ kernel }) => traitsOf(kernel));
  const workgroupSize =
    traits.find(({ cooperates }) => cooperates)?.workgroupSize ?? Math.max(...traits.map((each) => each.workgroupSize));
  let [taskCount, firstArgument] = [0, 0];
  for (const { kernel, args } of launches) {
    const places = args.map((_, i) => ({ buffer: firstArgument + i, offset: 0 }));
    const [task, count] = [b.sub(b.task(), taskCount), tasksAt(kernel, workgroupSize)];
    b.if(b.compare("ltU", task, count), () => embedTask(b, kernel, places, task, workgroupSize));
    taskCount += count;
    firstArgument += args.length;
  }
  return {
    body: b.finish(),
    taskCount,
    workgroupSize,
    scratchBytes: Math.max(...launches.map(({ kernel }) => kernel.scratchBytes)),
    taskWork: taskWorkOf(taskCount, workgroupSize, Math.max(...traits.map(({ cost }) => cost))),
  };
}
