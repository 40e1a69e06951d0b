import { Random, range } from "../generator/random.js";
import type { Subgroups } from "./evaluate.js";

/** What WGSL allows at its worst: threads fall into subgroups anew for each workgroup, and no subgroup is full. */
export function shuffledSubgroups(size: number, seed = 1): Subgroups {
  const random = new Random(seed);
  return {
    size,
    assign(workgroupSize) {
      const threads = random.shuffled(range(workgroupSize));
      const filled = size - 1;
      return range(Math.ceil(workgroupSize / filled)).map((i) => threads.slice(i * filled, (i + 1) * filled));
    },
  };
}
