import type { Target } from "../../../target.js";

/** A multiple of every common subgroup size, and small enough to spread a small array over several cores. */
const WORKGROUP_SIZE = 64;

/** The words that a thread reads or writes with one instruction, where they lie side by side. */
export const QUAD = 4;
/** Arrays in shared memory start at a whole quad. */
export const SHARED_ALIGNMENT = 16;
/** Fewer workgroups than this leave some of a large GPU's cores idle. */
export const ENOUGH_WORKGROUPS = 128;

/** For a kernel whose threads work alone. */
export interface Threads {
  /** The most that share a workgroup. */
  readonly workgroupSize: number;
}

export const planThreads = ({ maxTaskThreads }: Target): Threads => ({
  workgroupSize: Math.min(WORKGROUP_SIZE, maxTaskThreads),
});

export const powerOfTwoBelow = (limit: number): number => 2 ** Math.floor(Math.log2(Math.max(limit, 1)));
export const powerOfTwoAbove = (limit: number): number => 2 ** Math.ceil(Math.log2(Math.max(limit, 1)));
