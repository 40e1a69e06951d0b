/** A loop or a branch as one workgroup's work, with its small arrays in shared memory. */
import type { BufferSlice } from "@hloom/runtime";
import type { Target } from "../../../target.js";
import { LoopBuilder } from "../../loop/builder.js";
import type { Kernel, MemoryAccess } from "../../loop/ir.js";
import { SequenceEmitter, type Stepper } from "../../sequence/emit.js";
import type { Place } from "../../sequence/relocate.js";
import { nestedSteps, type Step } from "../../sequence/steps.js";
import { powerOfTwoAbove, SHARED_ALIGNMENT } from "../plan/threads.js";
import { embedTask, tasksAt } from "./embed.js";
import { overlap } from "./siblings.js";
import { taskWorkOf, traitsOf } from "./traits.js";

const WORD = 4;

const aligned = (size: number): number => Math.ceil(size / SHARED_ALIGNMENT) * SHARED_ALIGNMENT;

/** An emitter needs a word of shared memory for `uniform`. */
export const sharedBytesForSteps = ({ cacheBytes }: Target): number => cacheBytes - SHARED_ALIGNMENT;

const flattened = (step: Step): Step[] => [step, ...nestedSteps(step).flatMap(flattened)];

/** The slices that `step` uses, with those that overlap made one, and whether it writes each. */
export function regionsOf(step: Step): (BufferSlice & { readonly isWritten: boolean })[] {
  const uses = flattened(step).flatMap((each) => {
    if (each.kind === "kernel")
      return each.args.map((slice, i) => ({ ...slice, isWritten: traitsOf(each.kernel).written.has(i) }));
    if (each.kind === "conditional") return { ...each.selector, isWritten: false };
    return each.trips === undefined ? { ...each.verdict, isWritten: false } : [];
  });
  const regions: typeof uses = [];
  for (const use of uses.sort((a, b) => a.allocation - b.allocation || a.offset - b.offset)) {
    const last = regions.at(-1);
    if (last && overlap(last, use)) {
      last.size = Math.max(last.size, use.offset + use.size - last.offset);
      last.isWritten ||= use.isWritten;
    } else if (use.size > 0) regions.push(use);
  }
  return regions;
}

/**
 * The kernel's arguments stand for `regions`, which are those of `step` and then its bookmark, if it pauses after `fuel`.
 */
export function emitInWorkgroup(
  step: Step,
  regions: ReturnType<typeof regionsOf>,
  fuel: number,
  target: Target,
): Omit<Kernel, "name"> {
  const b = new LoopBuilder();
  const kernels = flattened(step).flatMap((each) => (each.kind === "kernel" ? [each.kernel] : []));
  const wanted = kernels
    .map(traitsOf)
    .map(({ cooperates, workgroupSize, threads }) => (cooperates ? workgroupSize : threads));
  const size = Math.min(target.maxTaskThreads, powerOfTwoAbove(Math.max(1, ...wanted)));
  const thread = b.workgroup("thread");

  // What changes from step to step goes to shared memory, the smallest first, above what the kernels use themselves.
  let scratchBytes = aligned(Math.max(0, ...kernels.map((kernel) => kernel.scratchBytes)));
  const shared = new Map<number, number>();
  for (const [i, region] of [...regions.entries()].sort(([, x], [, y]) => x.size - y.size)) {
    if (!region.isWritten || scratchBytes + aligned(region.size) > sharedBytesForSteps(target)) continue;
    shared.set(i, scratchBytes);
    scratchBytes += aligned(region.size);
  }
  const placeOf = (slice: BufferSlice): Place => {
    const i = Math.max(
      0,
      regions.findIndex((region) => overlap(region, slice)),
    );
    const [start, offset] = [shared.get(i), Math.max(0, slice.offset - regions[i].offset)];
    return start === undefined ? { buffer: i, offset } : { buffer: "scratch", offset: start + offset };
  };
  const accessOf = (slice: BufferSlice): MemoryAccess => {
    const place = placeOf(slice);
    return { ...place, element: slice.size === 1 ? "u8" : "i32", address: b.bufferStart(place.buffer) };
  };
  const transfer = (direction: "in" | "out"): void => {
    for (const [i, start] of shared) {
      const [element, width] = regions[i].size % WORD === 0 ? (["i32", WORD] as const) : (["u8", 1] as const);
      const count = regions[i].size / width;
      b.for(0, Math.ceil(count / size), (turn) => {
        const position = b.add(b.mul(turn, size), thread);
        const ends = [
          { buffer: i, offset: 0 },
          { buffer: "scratch" as const, offset: start },
        ].map(
          (place): MemoryAccess => ({
            ...place,
            element,
            address: b.addProduct(b.bufferStart(place.buffer), position, width),
          }),
        );
        const [from, to] = direction === "in" ? ends : ends.reverse();
        b.if(b.compare("ltU", position, count), () => b.store(to, b.loadNow(from, 1)));
      });
    }
  };

  const stepper: Stepper = {
    run({ kernel, args }) {
      const { cooperates, written } = traitsOf(kernel);
      const places = args.map(placeOf);
      const tasks = tasksAt(kernel, size);
      if (tasks === 1) embedTask(b, kernel, places, b.constant("i32", 0), size);
      else
        b.for(0, tasks, (task) => {
          embedTask(b, kernel, places, task, size);
          if (cooperates) b.barrier();
        });
      // Also where it only reads: a later step may overwrite that.
      b.barrier(args.some((slice, i) => places[i].buffer !== "scratch" && (written.has(i) || isWritten(slice))));
    },
    read: (slice) => b.workgroup("uniform", b.loadNow(accessOf(slice), 1)),
    write: (slice, value) => b.if(b.compare("eq", thread, 0), () => b.store(accessOf(slice), value)),
  };
  const isWritten = (slice: BufferSlice): boolean =>
    regions.some((region) => region.isWritten && overlap(region, slice));
  transfer("in");
  b.barrier();
  new SequenceEmitter(b, stepper, regions[regions.length - 1].allocation, fuel).emit([step]);
  b.barrier();
  transfer("out");
  return {
    body: b.finish(),
    taskCount: 1,
    workgroupSize: size,
    scratchBytes,
    taskWork: taskWorkOf(1, size, Math.min(step.cost, fuel)),
  };
}
