/** Beyond it, most kernels are bound by memory, and each worker still costs its start. */
export const MAX_DEFAULT_THREADS = 8;

const DETAILS = {
  cores: `There is one for each core, up to ${MAX_DEFAULT_THREADS}.`,
  option: "The threads option asks for this many.",
  "small-program": "No kernel of the program is large enough to share.",
  "not-isolated":
    "The page is not cross-origin isolated. Serve it with Cross-Origin-Opener-Policy: same-origin and Cross-Origin-Embedder-Policy: require-corp.",
} as const;

/** How many threads run a program's kernels, the caller's included, and why. */
export interface ThreadPlan {
  readonly count: number;
  readonly reason: keyof typeof DETAILS | "no-workers";
  /** The reason as a sentence. */
  readonly detail: string;
}

export const threadPlan = (count: number, reason: keyof typeof DETAILS): ThreadPlan => ({
  count,
  reason,
  detail: DETAILS[reason],
});

export const withoutWorkers = (obstacle: string): ThreadPlan => ({
  count: 1,
  reason: "no-workers",
  detail: `Worker threads cannot start here: ${obstacle}.`,
});
