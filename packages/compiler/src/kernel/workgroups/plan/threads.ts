import type { Target } from "../../../target.js";

/** A multiple of every common subgroup size, and small enough to spread a small array over several cores. */
const WORKGROUP_SIZE = 64;

/** For a kernel whose threads work alone. */
export interface Threads {
  /** The most that share a workgroup. */
  readonly workgroupSize: number;
}

export const planThreads = ({ maxTaskThreads }: Target): Threads => ({
  workgroupSize: Math.min(WORKGROUP_SIZE, maxTaskThreads),
});
