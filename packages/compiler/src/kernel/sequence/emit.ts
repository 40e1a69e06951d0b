import type { BufferSlice } from "@hloom/runtime";
import { LoopBuilder, type Operand } from "../loop/builder.js";
import type { Kernel, MemoryAccess, Value } from "../loop/ir.js";
import { relocate } from "./relocate.js";
import { nestedSteps, type Step, type Steps, total } from "./steps.js";

/** Where a kernel that has spent its fuel keeps its place, in bytes. The counters of its loops follow. */
export const BOOKMARK = { isUnfinished: 0, section: 4, counters: 8 } as const;
const FINISHED = -1;

/** Steps that run with no pause. `leave` then gives the number of the section to run next. */
interface Section {
  readonly steps: Step[];
  leave?: () => Operand;
}

export interface Sequence extends Omit<Kernel, "name"> {
  /** The size of a last argument that holds a `BOOKMARK`; 0 for a kernel that always runs to its end. */
  readonly bookmarkBytes: number;
}

/** How a kernel runs one step, and reads or writes a number that steers it. */
export interface Stepper {
  run(step: Extract<Step, { kind: "kernel" }>): void;
  /** A pred or an i32. */
  read(slice: BufferSlice): Value;
  write(slice: BufferSlice, value: Value): void;
}

const pauses = ({ kind, cost }: Step, fuel: number): boolean => kind !== "kernel" && cost > fuel;

/** The size of the `BOOKMARK` that a kernel for `steps` needs; 0 if it always runs to its end. */
export function bookmarkBytesOf(steps: Steps, fuel: number): number {
  const counters = (inner: Steps): number =>
    inner
      .filter((step) => pauses(step, fuel))
      .reduce(
        (sum, step) => sum + Number(step.kind === "while" && step.trips !== undefined) + counters(nestedSteps(step)),
        0,
      );
  return steps.some((step) => pauses(step, fuel)) ? BOOKMARK.counters + 4 * counters(steps) : 0;
}

/** Writes the control flow of steps. `bookmark` is the allocation in which a kernel that pauses keeps its place. */
export class SequenceEmitter {
  readonly #b: LoopBuilder;
  readonly #sections: Section[] = [{ steps: [] }];
  #nextCounter: number = BOOKMARK.counters;

  constructor(
    b: LoopBuilder,
    private readonly stepper: Stepper,
    private readonly bookmark: number,
    private readonly fuel: number,
  ) {
    this.#b = b;
  }

  emit(steps: Steps): void {
    if (steps.some(this.#pauses)) this.#emitWithPauses(steps);
    else this.#emitSteps(steps);
  }

  readonly #pauses = (step: Step): boolean => pauses(step, this.fuel);

  #bookmark(offset: number): BufferSlice {
    return { allocation: this.bookmark, offset, size: 4 };
  }

  #read(slice: BufferSlice): Value {
    return this.stepper.read(slice);
  }

  /** Whether a branch other than the last is taken. A true pred takes the first. */
  #takes(selector: BufferSlice, branch: number): Value {
    return this.#b.compare(selector.size === 1 ? "ne" : "eq", this.#read(selector), branch);
  }

  #emitSteps(steps: Steps): void {
    const b = this.#b;
    for (const step of steps) {
      if (step.kind === "kernel") this.stepper.run(step);
      else if (step.kind === "while") b.for(0, step.trips ?? 0, () => this.#emitSteps(step.body));
      else this.#emitBranches(step, 0);
    }
  }

  #emitBranches(step: Extract<Step, { kind: "conditional" }>, first: number): void {
    const taken = (): void => this.#emitSteps(step.branches[first]);
    if (first === step.branches.length - 1) taken();
    else this.#b.if(this.#takes(step.selector, first), taken, () => this.#emitBranches(step, first + 1));
  }

  /** Ends the section with `leave`, and gives the number of the one that it opens. */
  #cut(leave?: Section["leave"]): number {
    this.#sections[this.#sections.length - 1].leave = leave;
    return this.#sections.push({ steps: [] }) - 1;
  }

  #layOut(steps: Steps): void {
    const b = this.#b;
    for (const step of steps) {
      if (step.kind === "kernel" || !this.#pauses(step)) this.#sections[this.#sections.length - 1].steps.push(step);
      else if (step.kind === "conditional") {
        const starts: number[] = [];
        const choose = (): Operand =>
          starts.reduceRight<Operand>(
            (later, start, i) =>
              i === starts.length - 1 ? later : b.select(this.#takes(step.selector, i), start, later),
            starts[starts.length - 1],
          );
        let next = this.#cut(choose);
        for (const branch of step.branches) {
          starts.push(next);
          this.#layOut(branch);
          next = this.#cut(() => next);
        }
      } else if (step.trips === undefined) {
        const head = this.#cut();
        this.#layOut(step.condition);
        const body: number = this.#cut(() => b.select(b.compare("ne", this.#read(step.verdict), 0), body, after));
        this.#layOut(step.body);
        const after = this.#cut(() => head);
      } else {
        const [trips, counter] = [step.trips, this.#bookmark(this.#nextCounter)];
        this.#nextCounter += 4;
        const countDownTo = (left: Value): Operand => {
          this.stepper.write(counter, left);
          return b.select(b.compare("lt", 0, left), body, after);
        };
        const body: number = this.#cut(() => countDownTo(b.constant("i32", trips)));
        this.#layOut(step.body);
        const after: number = this.#cut(() => countDownTo(b.sub(this.#read(counter), 1)));
      }
    }
  }

  /** The sections stand in order, each under a test of its number, so that only a jump back goes round the loop. */
  #emitWithPauses(steps: Steps): void {
    const b = this.#b;
    this.#layOut(steps);
    this.#sections[this.#sections.length - 1].leave = () => FINISHED;
    const next = b.variable(this.#read(this.#bookmark(BOOKMARK.section)));
    const fuel = b.variable(b.constant("i32", this.fuel));
    const isUnfinished = (): Value => b.compare("ne", b.read(next), FINISHED);
    const emitSection = ({ steps, leave }: Section, number: number): void =>
      b.if(b.compare("eq", b.read(next), number), () => {
        this.#emitSteps(steps);
        b.assign(fuel, b.sub(b.read(fuel), Math.min(total(steps, "cost") + 1, this.fuel)));
        const to = leave ? leave() : number + 1;
        b.assign(next, typeof to === "number" ? b.constant("i32", to) : to);
      });
    b.while(
      () => b.op("and", isUnfinished(), b.compare("lt", 0, b.read(fuel))),
      () => this.#sections.forEach(emitSection),
    );
    this.stepper.write(this.#bookmark(BOOKMARK.section), b.read(next));
    this.stepper.write(this.#bookmark(BOOKMARK.isUnfinished), b.select(isUnfinished(), 1, 0));
  }
}

/** One kernel for `steps`, whose arguments are the whole of `allocations`. It pauses after about `fuel` statements. */
export function emitSequence(steps: Steps, allocations: readonly number[], fuel: number): Sequence {
  const b = new LoopBuilder();
  const bookmark = -1;
  const placeOf = ({ allocation, offset }: BufferSlice) => ({
    buffer: [...allocations, bookmark].indexOf(allocation),
    offset,
  });
  const access = (slice: BufferSlice): MemoryAccess => {
    const place = placeOf(slice);
    return { ...place, element: slice.size === 1 ? "u8" : "i32", address: b.bufferStart(place.buffer) };
  };
  let scratchBytes = 0;
  const stepper: Stepper = {
    run({ kernel, args }) {
      scratchBytes = Math.max(scratchBytes, kernel.scratchBytes);
      b.embed((fresh) => relocate(kernel.body, args.map(placeOf), fresh));
    },
    read: (slice) => b.loadNow(access(slice), 1),
    write: (slice, value) => b.store(access(slice), value),
  };
  new SequenceEmitter(b, stepper, bookmark, fuel).emit(steps);
  return { body: b.finish(), taskCount: 1, scratchBytes, bookmarkBytes: bookmarkBytesOf(steps, fuel) };
}
