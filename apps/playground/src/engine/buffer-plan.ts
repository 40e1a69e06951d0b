import {
  type BufferSlice,
  ConditionalThunk,
  CopyThunk,
  CustomCallThunk,
  type Executable,
  KernelThunk,
  plannedMemory,
  WhileThunk,
} from "@hloom/runtime";
import { formatShape, leafShapes } from "@hloom/shape";
import type { Step } from "./steps.js";

/** A temporary: where it lies in the arena, and the first and last step that need it. */
export interface Block {
  readonly name: string;
  /** The steps that write to it: the first, those that work in place, and one in each branch of a conditional. */
  readonly writers: string[];
  readonly shape: string;
  readonly offset: number;
  readonly size: number;
  readonly start: number;
  end: number;
}

export interface BufferPlan {
  readonly memory: ReturnType<typeof plannedMemory>;
  readonly stepCount: number;
  readonly loops: readonly { readonly start: number; readonly end: number }[];
  /** The largest first. */
  readonly blocks: readonly Block[];
}

function accessesOf({ thunk, instruction }: Step): { reads: readonly BufferSlice[]; writes: readonly BufferSlice[] } {
  if (thunk instanceof KernelThunk) {
    const operands = thunk.args.length - leafShapes(instruction.shape).length;
    return { reads: thunk.args.slice(0, operands), writes: thunk.args.slice(operands) };
  }
  if (thunk instanceof CopyThunk) return { reads: [thunk.source], writes: [thunk.destination] };
  if (thunk instanceof CustomCallThunk)
    return { reads: thunk.operands.map(({ slice }) => slice), writes: thunk.results.map(({ slice }) => slice) };
  return { reads: thunk instanceof ConditionalThunk ? [thunk.selector] : [], writes: [] };
}

/** Each branch of a conditional writes the result to the same place, which is kept for it from the start. */
function mergeBranchResults(blocks: readonly Block[], steps: readonly Step[]): Block[] {
  let merged = [...blocks];
  for (const [start, { thunk, instruction, last }] of steps.entries()) {
    if (!(thunk instanceof ConditionalThunk)) continue;
    const inside = merged.filter((block) => block.start > start && block.start <= last);
    for (const result of inside.filter(({ end }) => end > last)) {
      const parts = inside.filter(({ offset }) => offset === result.offset);
      const { name } = instruction;
      merged = merged.filter((block) => !parts.includes(block));
      merged.push({ ...result, name, writers: [name, ...parts.flatMap(({ writers }) => writers)], start });
    }
  }
  return merged;
}

/** Recovers the life of each temporary from the slices that the thunks write and read. */
export function planBuffers(executable: Executable, steps: readonly Step[]): BufferPlan {
  // The arena may be several allocations, which are drawn end to end.
  const bases = new Map<number, number>();
  let arenaSize = 0;
  for (const [i, { kind, size }] of executable.main.allocations.entries()) {
    if (kind !== "temp") continue;
    bases.set(i, arenaSize);
    arenaSize += size;
  }
  const placeOf = ({ allocation, offset }: BufferSlice) => (bases.get(allocation) ?? Number.NaN) + offset;

  const blocks: Block[] = [];
  const latestAt = new Map<number, Block>();
  const loops: { start: number; end: number }[] = [];
  const running: typeof loops = [];
  for (const [now, step] of steps.entries()) {
    while (running.length > 0 && running[running.length - 1].end < now) running.pop();
    if (step.thunk instanceof WhileThunk) {
      loops.push({ start: now, end: step.last });
      running.push({ start: now, end: step.last });
    }
    const { reads, writes } = accessesOf(step);
    for (const slice of reads) {
      const block = latestAt.get(placeOf(slice));
      // What a loop reads from before it is needed again on the next trip.
      if (block) block.end = Math.max(block.end, running.find(({ start }) => start > block.start)?.end ?? now);
    }
    const shapes = leafShapes(step.instruction.shape);
    for (const [i, slice] of writes.entries()) {
      const offset = placeOf(slice);
      if (Number.isNaN(offset)) continue;
      const [{ name }, earlier] = [step.instruction, latestAt.get(offset)];
      if (earlier && earlier.end >= now) {
        earlier.writers.push(name);
        continue;
      }
      // A kernel with more arguments than a GPU binds gets copies of some in the arena.
      const isStaged = step.thunk instanceof CopyThunk && step.instruction.opcode !== "copy";
      const shape = isStaged ? "a copy of an argument" : formatShape(shapes[i].shape);
      const block = { name, writers: [name], shape, offset, size: slice.size, start: now, end: now };
      blocks.push(block);
      latestAt.set(offset, block);
    }
  }
  const bySize = mergeBranchResults(blocks, steps).sort((a, b) => b.size - a.size);
  return { memory: plannedMemory(executable), stepCount: steps.length, loops, blocks: bySize };
}
