import type { BufferSlice } from "@hloom/runtime";
import { LoopBuilder, type Operand } from "../loop/builder.js";
import type { Kernel, MemoryAccess, MemoryType, Value } from "../loop/ir.js";
import { relocate } from "./relocate.js";
import { type Step, type Steps, total } from "./steps.js";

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

class SequenceEmitter {
  readonly #b = new LoopBuilder();
  readonly #sections: Section[] = [{ steps: [] }];
  #scratchBytes = 0;
  #bookmarkBytes = 0;

  constructor(
    private readonly allocations: readonly number[],
    private readonly fuel: number,
  ) {}

  emit(steps: Steps): Sequence {
    if (steps.some(this.#pauses)) this.#emitWithPauses(steps);
    else this.#emitSteps(steps);
    const body = this.#b.finish();
    return { body, taskCount: 1, scratchBytes: this.#scratchBytes, bookmarkBytes: this.#bookmarkBytes };
  }

  readonly #pauses = ({ kind, cost }: Step): boolean => kind !== "kernel" && cost > this.fuel;

  #access(buffer: number, element: MemoryType, offset: number): MemoryAccess {
    return { buffer, element, address: this.#b.bufferStart(buffer), offset };
  }

  #bookmark(offset: number): MemoryAccess {
    return this.#access(this.allocations.length, "i32", offset);
  }

  #read({ allocation, offset, size }: BufferSlice): Value {
    return this.#b.loadNow(this.#access(this.allocations.indexOf(allocation), size === 1 ? "u8" : "i32", offset), 1);
  }

  /** Whether a branch other than the last is taken. A true pred takes the first. */
  #takes(selector: BufferSlice, branch: number): Value {
    return this.#b.compare(selector.size === 1 ? "ne" : "eq", this.#read(selector), branch);
  }

  #emitSteps(steps: Steps): void {
    const b = this.#b;
    for (const step of steps) {
      if (step.kind === "kernel") {
        const places = step.args.map(({ allocation, offset }) => ({
          buffer: this.allocations.indexOf(allocation),
          offset,
        }));
        this.#scratchBytes = Math.max(this.#scratchBytes, step.kernel.scratchBytes);
        b.embed((fresh) => relocate(step.kernel.body, places, fresh));
      } else if (step.kind === "while") b.for(0, step.trips ?? 0, () => this.#emitSteps(step.body));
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
        const [trips, counter] = [step.trips, this.#bookmark(this.#bookmarkBytes)];
        this.#bookmarkBytes += 4;
        const countDownTo = (left: Value): Operand => {
          b.store(counter, left);
          return b.select(b.compare("lt", 0, left), body, after);
        };
        const body: number = this.#cut(() => countDownTo(b.constant("i32", trips)));
        this.#layOut(step.body);
        const after: number = this.#cut(() => countDownTo(b.sub(b.loadNow(counter, 1), 1)));
      }
    }
  }

  /** The sections stand in order, each under a test of its number, so that only a jump back goes round the loop. */
  #emitWithPauses(steps: Steps): void {
    const b = this.#b;
    this.#bookmarkBytes = BOOKMARK.counters;
    this.#layOut(steps);
    this.#sections[this.#sections.length - 1].leave = () => FINISHED;
    const next = b.variable(b.loadNow(this.#bookmark(BOOKMARK.section), 1));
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
    b.store(this.#bookmark(BOOKMARK.section), b.read(next));
    b.store(this.#bookmark(BOOKMARK.isUnfinished), b.select(isUnfinished(), 1, 0));
  }
}

/** One kernel for `steps`, whose arguments are the whole of `allocations`. It pauses after about `fuel` statements. */
export const emitSequence = (steps: Steps, allocations: readonly number[], fuel: number): Sequence =>
  new SequenceEmitter(allocations, fuel).emit(steps);
