/** What a kernel can run in place of thunks, with the figures that decide whether it should. */
import {
  type BufferSlice,
  ConditionalThunk,
  CopyThunk,
  KernelThunk,
  SequentialThunk,
  type Thunk,
  WhileThunk,
} from "@hloom/runtime";
import type { Sequencing } from "../../backend.js";
import { getOrCreate } from "../../maps.js";
import type { Target } from "../../target.js";
import type { Block, Kernel, Value } from "../loop/ir.js";
import { copyKernel } from "./copy.js";

export interface Extent {
  /** The statements that are run; infinite for a loop whose trips are not known. */
  readonly cost: number;
  /** The statements that are written. */
  readonly size: number;
}

export type Step = Extent & { readonly allocations: ReadonlySet<number> } & (
    | { readonly kind: "kernel"; readonly kernel: Kernel; readonly args: readonly BufferSlice[] }
    | { readonly kind: "conditional"; readonly selector: BufferSlice; readonly branches: readonly Steps[] }
    | {
        readonly kind: "while";
        readonly verdict: BufferSlice;
        readonly condition: Steps;
        readonly body: Steps;
        readonly trips?: number;
      }
  );

export type Steps = readonly Step[];

/** For a loop within a kernel whose bounds are not constants. */
const GUESSED_TRIPS = 8;
/** An offset within an allocation becomes that of a load, which every instruction set limits. */
const MAX_OFFSET = 2 ** 30;

export const total = (extents: readonly Extent[], of: keyof Extent): number =>
  extents.reduce((sum, extent) => sum + extent[of], 0);

/** The names in a thunk's annotation, without that of its kernel. */
export const instructionOf = ({ info }: Thunk): string =>
  info.profileAnnotation.slice(info.profileAnnotation.indexOf(" ") + 1);

export function extentOf(block: Block, constants = new Map<Value, number>()): Extent {
  const nested = (trips: number, ...blocks: Block[]): Extent => {
    const extents = blocks.map((inner) => extentOf(inner, constants));
    return { cost: trips * (1 + total(extents, "cost")), size: 1 + total(extents, "size") };
  };
  const extents = block.map((statement): Extent => {
    switch (statement.kind) {
      case "if":
        return nested(1, statement.onTrue, statement.onFalse);
      case "while":
        return nested(GUESSED_TRIPS, statement.header, statement.body);
      case "for": {
        const [start, end] = [constants.get(statement.start), constants.get(statement.end)];
        return nested(
          start === undefined || end === undefined ? GUESSED_TRIPS : Math.max(end - start, 0),
          statement.body,
        );
      }
      default:
        if (statement.kind !== "let" || statement.operation.op !== "constant") return { cost: 1, size: 1 };
        constants.set(statement.result, Number(BigInt.asIntN(32, statement.operation.bits)));
        return { cost: 0, size: 0 };
    }
  });
  return { cost: total(extents, "cost"), size: total(extents, "size") };
}

export function nestedSteps(step: Step): Steps {
  if (step.kind === "kernel") return [];
  return step.kind === "while" ? [...step.condition, ...step.body] : step.branches.flat();
}

export const allocationsOf = (steps: Steps, ...slices: BufferSlice[]): Set<number> =>
  new Set([...steps.flatMap(({ allocations }) => [...allocations]), ...slices.map(({ allocation }) => allocation)]);

const isNear = ({ offset, size }: BufferSlice): boolean => offset + size <= MAX_OFFSET;

/** What depends on whether a task is one thread's work or a workgroup's. */
export interface Machine {
  /** The most allocations that steps may use together. */
  readonly maxAllocations: number;
  copyKernel(size: number): Kernel;
  /** The times that one task goes through a kernel's body to do all its work; nothing if it cannot. */
  turnsOf(kernel: Kernel): number | undefined;
}

/** One argument is kept for a kernel's place in its steps. */
export const oneThread = (target: Target): Machine => ({
  maxAllocations: target.limits.maxKernelArguments - 1,
  copyKernel: (size) => copyKernel(size, target),
  turnsOf: ({ taskCount }) => (taskCount === 1 ? 1 : undefined),
});

/** Reads thunks as steps, each once. */
export class StepReader {
  readonly #steps = new Map<Thunk, { step?: Step }>();
  readonly #extents = new Map<Kernel, Extent>();
  readonly #copies = new Map<number, Kernel>();

  constructor(
    private readonly kernels: readonly Kernel[],
    private readonly sequencing: Sequencing,
    private readonly machine: Machine,
  ) {}

  /** Nothing for a thunk that needs the host or other threads, or that is too much for one kernel. */
  stepOf(thunk: Thunk): Step | undefined {
    return getOrCreate(this.#steps, thunk, () => {
      const step = this.#read(thunk);
      return step && this.fit([step]) ? { step } : {};
    }).step;
  }

  /** Whether one kernel can hold them all. */
  fit(steps: Steps): boolean {
    return total(steps, "size") <= this.sequencing.maxSize && allocationsOf(steps).size <= this.machine.maxAllocations;
  }

  #all({ thunks }: SequentialThunk): Steps | undefined {
    const steps = thunks.map((thunk) => this.stepOf(thunk));
    return steps.every((step) => step !== undefined) ? steps : undefined;
  }

  #launch(kernel: Kernel, args: readonly BufferSlice[]): Step | undefined {
    const turns = this.machine.turnsOf(kernel);
    if (turns === undefined || !args.every(isNear)) return undefined;
    const once = getOrCreate(this.#extents, kernel, () => extentOf(kernel.body));
    const extent = { ...once, cost: turns * once.cost };
    if (extent.cost > this.sequencing.maxStepCost) return undefined;
    return { kind: "kernel", kernel, args, ...extent, allocations: allocationsOf([], ...args) };
  }

  #read(thunk: Thunk): Step | undefined {
    if (thunk instanceof KernelThunk) return this.#launch(this.kernels[thunk.kernel], thunk.args);
    if (thunk instanceof CopyThunk) {
      const { source, destination } = thunk;
      const kernel = getOrCreate(this.#copies, source.size, () => this.machine.copyKernel(source.size));
      return this.#launch(kernel, [source, destination]);
    }
    const parts = thunk.nested().map((inner) => (inner instanceof SequentialThunk ? this.#all(inner) : undefined));
    if (!parts.every((part) => part !== undefined)) return undefined;
    const size = 1 + total(parts.flat(), "size");
    if (thunk instanceof ConditionalThunk && isNear(thunk.selector)) {
      const { selector } = thunk;
      const cost = 1 + Math.max(...parts.map((branch) => total(branch, "cost")));
      const allocations = allocationsOf(parts.flat(), selector);
      return { kind: "conditional", selector, branches: parts, cost, size, allocations };
    }
    if (!(thunk instanceof WhileThunk) || !isNear(thunk.conditionResult)) return undefined;
    const { conditionResult: verdict, tripCount: trips } = thunk;
    if (trips !== undefined && trips >= 2 ** 31) return undefined;
    const [condition, body] = parts;
    const cost = trips === 0 ? 0 : (trips ?? Number.POSITIVE_INFINITY) * (1 + total(body, "cost"));
    const allocations = allocationsOf(parts.flat(), ...(trips === undefined ? [verdict] : []));
    return { kind: "while", verdict, condition, body, trips, cost, size, allocations };
  }
}
