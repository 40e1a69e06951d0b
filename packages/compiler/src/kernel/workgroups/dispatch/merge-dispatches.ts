import {
  type BufferAllocation,
  type BufferSlice,
  ConditionalThunk,
  CopyThunk,
  KernelThunk,
  type Program,
  SequentialThunk,
  type Thunk,
  WhileThunk,
} from "@hloom/runtime";
import type { Sequencing } from "../../../backend.js";
import { getOrCreate } from "../../../maps.js";
import { stageExcessArguments } from "../../../memory/argument-staging.js";
import { bindingsOf } from "../../../memory/bindings.js";
import type { Target } from "../../../target.js";
import type { Kernel } from "../../loop/ir.js";
import { BOOKMARK, bookmarkBytesOf } from "../../sequence/emit.js";
import { instructionOf, type Step, StepReader } from "../../sequence/steps.js";
import { copyKernel } from "./copy.js";
import { tasksAt } from "./embed.js";
import { emitInWorkgroup, regionsOf, sharedBytesForSteps } from "./in-workgroup.js";
import { emitSiblings, groupSiblings, type Launch } from "./siblings.js";
import { taskWorkOf, traitsOf } from "./traits.js";

/**
 * In statements of one thread, which take some nanoseconds each. So a step takes no longer than a dispatch of its own
 * would, and the fuel lasts some tens of milliseconds, far from a driver's reset.
 */
const SEQUENCING: Sequencing = { maxStepCost: 4000, maxSize: 12_000, fuel: 2 ** 20 };
/** Each turn of a step waits for memory, which several workgroups would do at one time. */
const MAX_TURNS = 8;
/** A loop's arguments beyond those that a shader can bind are copied, which is worth it only for small ones. */
const MAX_STAGED_BYTES = 2 ** 20;
/** A section of a paused kernel spends one unit of fuel more than its steps cost. */
const FUEL_OVERHEAD = 1.1;

function turnsInOneWorkgroup(kernel: Kernel, target: Target): number | undefined {
  const turns = tasksAt(kernel, target.maxTaskThreads);
  // A subgroup would count the threads that only keep the others company.
  const canHaveCompany = !traitsOf(kernel).usesSubgroups || kernel.workgroupSize === target.maxTaskThreads;
  return turns <= MAX_TURNS && canHaveCompany && kernel.scratchBytes <= sharedBytesForSteps(target) ? turns : undefined;
}

class DispatchMerger {
  /** Those that the merged programs launch. */
  readonly kernels: Kernel[] = [];
  readonly #numbers = new Map<unknown, number>();
  readonly #copies = new Map<number, Kernel>();
  readonly #reader: StepReader;
  #allocations: BufferAllocation[] = [];

  constructor(
    private readonly separate: readonly Kernel[],
    private readonly target: Target,
  ) {
    this.#reader = new StepReader(separate, SEQUENCING, {
      maxAllocations: Number.POSITIVE_INFINITY,
      copyKernel: (size) => this.#copyKernel(size),
      turnsOf: (kernel) => turnsInOneWorkgroup(kernel, target),
    });
  }

  merge(program: Program): Program {
    const allocations = [...program.allocations];
    this.#allocations = allocations;
    return { ...program, thunks: this.#sequence(program.thunks, false), allocations };
  }

  #copyKernel(size: number): Kernel {
    return getOrCreate(this.#copies, size, () => ({ ...copyKernel(size, this.target), name: `copy.${size}` }));
  }

  /** With `isGated`, a device may start the trips of a loop ahead, and it can call off only kernels. */
  #sequence({ info, thunks }: SequentialThunk, isGated: boolean): SequentialThunk {
    const merged: Thunk[] = [];
    let launches: (Launch & { thunk: Thunk })[] = [];
    const finishLaunches = (): void => {
      for (const group of groupSiblings(launches, this.target)) {
        const [{ thunk, args }] = group;
        // WebGPU has no copy within one buffer.
        const isPlainCopy =
          group.length === 1 && thunk instanceof CopyThunk && args[0].allocation !== args[1].allocation;
        merged.push(isPlainCopy && !isGated ? thunk : this.#dispatch(group));
      }
      launches = [];
    };
    for (const { thunk, isFinal } of thunks.flatMap((each) => this.#expand(each, isGated))) {
      if (!isFinal && thunk instanceof KernelThunk)
        launches.push({ thunk, kernel: this.separate[thunk.kernel], args: thunk.args });
      else if (thunk instanceof CopyThunk) {
        const { source, destination } = thunk;
        if (source.size > 0)
          launches.push({ thunk, kernel: this.#copyKernel(source.size), args: [source, destination] });
      } else {
        finishLaunches();
        merged.push(thunk);
      }
    }
    finishLaunches();
    return new SequentialThunk(info, merged);
  }

  /** A thunk that is final names a merged kernel already. */
  #expand(thunk: Thunk, isGated: boolean): { thunk: Thunk; isFinal?: boolean }[] {
    if (!(thunk instanceof WhileThunk || thunk instanceof ConditionalThunk)) return [{ thunk }];
    const step = this.#reader.stepOf(thunk);
    const inOne = step && this.#inOneWorkgroup(thunk, step);
    if (inOne) return inOne.map((each) => ({ thunk: each, isFinal: true }));
    if (thunk instanceof ConditionalThunk) {
      const branches = thunk.branches.map((branch) => this.#sequence(branch, false));
      return [{ thunk: new ConditionalThunk(thunk.info, thunk.selector, branches) }];
    }
    const { info, loop, conditionResult, condition, body, tripCount } = thunk;
    const parts = [this.#sequence(condition, false), this.#sequence(body, isGated || tripCount === undefined)] as const;
    return [{ thunk: new WhileThunk(info, loop, conditionResult, ...parts, tripCount) }];
  }

  #launch(
    key: unknown,
    kind: string,
    names: string,
    args: readonly BufferSlice[],
    emit: () => Omit<Kernel, "name">,
  ): Thunk {
    const number = getOrCreate(this.#numbers, key, () => {
      const name = `${kind}.${this.kernels.length}`;
      return this.kernels.push({ ...emit(), name, bindings: bindingsOf(args, this.#allocations) }) - 1;
    });
    return new KernelThunk({ profileAnnotation: `${this.kernels[number].name} ${names}` }, number, args);
  }

  #dispatch(group: readonly (Launch & { thunk: Thunk })[]): Thunk {
    const args = group.flatMap((launch) => launch.args);
    const names = group.map(({ kernel }) => kernel.name);
    const key = JSON.stringify([names, bindingsOf(args, this.#allocations)]);
    const kind = [...new Set(names.map((name) => name.split(".")[0]))].join("+");
    const [{ kernel }] = group;
    return this.#launch(key, kind, group.map(({ thunk }) => instructionOf(thunk)).join(" "), args, () =>
      group.length > 1
        ? emitSiblings(group)
        : { ...kernel, taskWork: taskWorkOf(kernel.taskCount, traitsOf(kernel).workgroupSize, traitsOf(kernel).cost) },
    );
  }

  #inOneWorkgroup(thunk: Thunk, step: Step): Thunk[] | undefined {
    const { target } = this;
    const { info } = thunk;
    const regions = regionsOf(step);
    if (regions.length === 0) return undefined;
    const bookmarkBytes = bookmarkBytesOf([step], SEQUENCING.fuel);
    const bookmark = { allocation: this.#allocations.length, offset: 0, size: bookmarkBytes, isWritten: true };
    if (bookmarkBytes > 0) regions.push(bookmark);
    const staging = { kind: "temp" as const, size: 0 };
    const detours = stageExcessArguments(
      regions,
      (size) => {
        staging.size = size;
        return bookmark.allocation + Number(bookmarkBytes > 0);
      },
      target.limits,
    );
    if (staging.size > MAX_STAGED_BYTES) return undefined;
    if (bookmarkBytes > 0) this.#allocations.push({ kind: "temp", size: bookmarkBytes });
    if (staging.size > 0) this.#allocations.push(staging);

    const args = regions.map(({ allocation, offset, size }, i) => detours[i]?.staged ?? { allocation, offset, size });
    const moved = regions.flatMap((region, i) =>
      detours[i] && region !== bookmark ? [{ ...detours[i], ...region }] : [],
    );
    const launch = this.#launch(thunk, "sequence", info.profileAnnotation, args, () =>
      emitInWorkgroup(step, regions, SEQUENCING.fuel, target),
    );
    return [
      ...moved.map(({ home, staged }) => new CopyThunk(info, home, staged)),
      ...(bookmarkBytes > 0 ? this.#resumed(launch, args[args.length - 1], step.cost) : [launch]),
      ...moved.flatMap(({ home, staged, isWritten }) => (isWritten ? [new CopyThunk(info, staged, home)] : [])),
    ];
  }

  /** Launches a kernel that pauses until it is done. If its `cost` is known, nothing is read back: a launch too many does nothing. */
  #resumed(launch: Thunk, bookmark: BufferSlice, cost: number): Thunk[] {
    const { info } = launch;
    const size = BOOKMARK.counters;
    const start = {
      allocation: this.#allocations.push({ kind: "constant", bytes: new Uint8Array(size), size }) - 1,
      offset: 0,
      size,
    };
    const isUnfinished = { ...bookmark, offset: bookmark.offset + BOOKMARK.isUnfinished, size: 1 };
    const [turn, nothing] = [[launch], []].map((thunks) => new SequentialThunk(info, thunks));
    const turns = Math.ceil((FUEL_OVERHEAD * cost) / SEQUENCING.fuel);
    return [
      new CopyThunk(info, start, { ...bookmark, size }),
      Number.isSafeInteger(turns)
        ? new WhileThunk(info, instructionOf(launch), isUnfinished, nothing, turn, turns)
        : new WhileThunk(info, instructionOf(launch), isUnfinished, turn, nothing),
    ];
  }
}

/** Runs each loop and branch over few numbers in one workgroup, and independent kernels side by side. */
export function mergeDispatches(programs: readonly Program[], kernels: readonly Kernel[], target: Target) {
  if (!target.features.storageBarriers) return { programs: [...programs], kernels: [...kernels] };
  const merger = new DispatchMerger(kernels, target);
  return { programs: programs.map((program) => merger.merge(program)), kernels: merger.kernels };
}
