import { CpuDevice } from "@hloom/backend-cpu/device";
import type { Device, KernelCode } from "@hloom/runtime";

const DETAILS = {
  cores: "There is one for each core, up to 8.",
  option: "The threads option asks for this many.",
  "small-program": "No kernel of the program is large enough to share.",
  "not-isolated":
    "The page is not cross-origin isolated. Serve it with Cross-Origin-Opener-Policy: same-origin and Cross-Origin-Embedder-Policy: require-corp.",
  backend: "Only the cpu backend uses threads.",
} as const;

/** How many threads run a function's kernels, the caller's included, and why. */
export interface Threads {
  readonly count: number;
  readonly reason: keyof typeof DETAILS;
  /** The reason as a sentence. */
  readonly detail: string;
}

export function threadsOf(device: Device | undefined, code: KernelCode, requested: number | undefined): Threads {
  const plan =
    device instanceof CpuDevice ? device.planThreads(code, requested) : ({ count: 1, reason: "backend" } as const);
  return { ...plan, detail: DETAILS[plan.reason] };
}
