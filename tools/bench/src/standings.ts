// From the times of the rounds to the figures of a table.
import type { Contest, Standing, Start } from "./results.js";
import { median, medianRatio } from "./statistics.js";

export interface Work {
  readonly flops: number;
  readonly bytes: number;
}

export const standingOf = (times: readonly number[], ours: readonly number[]): Standing => ({
  ms: median(times),
  ratio: medianRatio(times, ours),
});

/** `peaks` holds what the machine could do in a second, as measured beside each of `times`. */
export function shareOfPeak(work: Work, times: readonly number[], peaks: readonly Work[]): Contest["peak"] {
  const [flops, bytes] = (["flops", "bytes"] as const).map((bound) => {
    const rates = times.map((ms) => (1000 * work[bound]) / ms);
    const limits = peaks.map((peak) => peak[bound]);
    return { bound, rate: median(rates), share: medianRatio(rates, limits) };
  });
  return flops.share >= bytes.share ? flops : bytes;
}

export function medianStart(starts: readonly Start[]): Start {
  const compileTimes = starts.flatMap(({ compileMs }) => compileMs ?? []);
  return {
    coldMs: median(starts.map(({ coldMs }) => coldMs)),
    peakBytes: median(starts.map(({ peakBytes }) => peakBytes)),
    compileMs: median(compileTimes),
  };
}
