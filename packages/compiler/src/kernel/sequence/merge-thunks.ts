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
import type { Sequencing } from "../../backend.js";
import { getOrCreate } from "../../maps.js";
import type { Target } from "../../target.js";
import type { Kernel } from "../loop/ir.js";
import { BOOKMARK, emitSequence } from "./emit.js";
import { allocationsOf, instructionOf, oneThread, type Step, StepReader, type Steps } from "./steps.js";

const hasLoop = (thunk: Thunk): boolean => thunk.kind === "while" || thunk.nested().some(hasLoop);

/**
 * Makes one kernel of each loop over few numbers, and of each run of small steps in a loop that must stay a thunk. The
 * state stays where buffer assignment put it, so the steps compute what they did.
 */
export class ThunkMerger {
  /** Those that the merged programs launch. */
  readonly kernels: Kernel[] = [];
  readonly #numbers = new Map<Kernel, number>();
  readonly #reader: StepReader;

  constructor(
    private readonly separate: readonly Kernel[],
    private readonly sequencing: Sequencing,
    target: Target,
  ) {
    this.#reader = new StepReader(separate, sequencing, oneThread(target));
  }

  merge(program: Program): Program {
    const allocations = [...program.allocations];
    return { ...program, thunks: this.#sequence(program.thunks, false, allocations), allocations };
  }

  #numberOf(kernel: Kernel): number {
    return getOrCreate(this.#numbers, kernel, () => this.kernels.push(kernel) - 1);
  }

  #sequence({ info, thunks }: SequentialThunk, isInLoop: boolean, allocations: BufferAllocation[]): SequentialThunk {
    const merged: Thunk[] = [];
    let run: { thunk: Thunk; step: Step }[] = [];
    const finishRun = (): void => {
      const [members, steps] = [run.map(({ thunk }) => thunk), run.map(({ step }) => step)];
      if (steps.length > 1 || (steps.length === 1 && steps[0].kind !== "kernel"))
        merged.push(...this.#asOneKernel(members, steps, allocations));
      else merged.push(...members.map((thunk) => this.#kept(thunk, isInLoop, allocations)));
      run = [];
    };
    for (const thunk of thunks) {
      // What runs once keeps its own kernel, which equal layers share and a profile shows.
      const step = isInLoop || hasLoop(thunk) ? this.#reader.stepOf(thunk) : undefined;
      if (!step || !isInLoop || !this.#reader.fit([...run.map((member) => member.step), step])) finishRun();
      if (step) run.push({ thunk, step });
      else merged.push(this.#kept(thunk, isInLoop, allocations));
    }
    finishRun();
    return new SequentialThunk(info, merged);
  }

  #kept(thunk: Thunk, isInLoop: boolean, allocations: BufferAllocation[]): Thunk {
    const { info } = thunk;
    if (thunk instanceof KernelThunk)
      return new KernelThunk(info, this.#numberOf(this.separate[thunk.kernel]), thunk.args);
    if (thunk instanceof ConditionalThunk) {
      const branches = thunk.branches.map((branch) => this.#sequence(branch, isInLoop, allocations));
      return new ConditionalThunk(info, thunk.selector, branches);
    }
    if (!(thunk instanceof WhileThunk)) return thunk;
    const [condition, body] = [thunk.condition, thunk.body].map((part) => this.#sequence(part, true, allocations));
    return new WhileThunk(info, thunk.loop, thunk.conditionResult, condition, body, thunk.tripCount);
  }

  #asOneKernel(members: readonly Thunk[], steps: Steps, allocations: BufferAllocation[]): Thunk[] {
    const whole = (allocation: number): BufferSlice => ({ allocation, offset: 0, size: allocations[allocation].size });
    const allocate = (allocation: BufferAllocation): BufferSlice => whole(allocations.push(allocation) - 1);
    const used = [...allocationsOf(steps)];
    const { bookmarkBytes, ...code } = emitSequence(steps, used, this.sequencing.fuel);
    const name = `sequence.${this.separate.length + this.kernels.length}`;
    const kernel = this.#numberOf({ name, ...code });
    // It goes by the name of its costliest step.
    const costliest = members[steps.reduce((best, { cost }, i) => (cost > steps[best].cost ? i : best), 0)];
    const [{ info }, instruction] = [costliest, instructionOf(costliest)];
    const launch = (...more: BufferSlice[]): Thunk =>
      new KernelThunk({ ...info, profileAnnotation: `${name} ${instruction}` }, kernel, [...used.map(whole), ...more]);
    if (bookmarkBytes === 0) return [launch()];

    // A thunk resumes the kernel until it is done. Between turns the run can be stopped, and V8 swaps in optimised code.
    const bookmark = allocate({ kind: "temp", size: bookmarkBytes });
    const start = allocate({ kind: "constant", bytes: new Uint8Array(BOOKMARK.counters), size: BOOKMARK.counters });
    const [turn, nothing] = [[launch(bookmark)], []].map((thunks) => new SequentialThunk(info, thunks));
    return [
      new CopyThunk(info, start, { ...bookmark, size: start.size }),
      new WhileThunk(info, instruction, { ...bookmark, offset: BOOKMARK.isUnfinished, size: 1 }, turn, nothing),
    ];
  }
}
