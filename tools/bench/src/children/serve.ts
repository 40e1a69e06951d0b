import { createInterface } from "node:readline";
import type { Methods } from "../child.js";

/** Answers the calls of a `Child` until the parent goes. */
export async function serve(methods: Methods): Promise<never> {
  // Standard output is for replies, whatever a library has to say.
  console.log = console.info = console.error;
  for await (const line of createInterface(process.stdin)) {
    const { method, argument } = JSON.parse(line);
    const reply = await (async () => ({ value: await methods[method](argument as never) }))().catch((error) => ({
      error: String(error?.message ?? error),
    }));
    process.stdout.write(`${JSON.stringify(reply)}\n`);
  }
  process.exit();
}

/** The least time of a call, in ms, among as many as fit in `budgetMs`, and at least one. */
export async function bestTime(budgetMs: number, call: () => unknown): Promise<number> {
  let best = Number.POSITIVE_INFINITY;
  const end = performance.now() + budgetMs;
  do {
    const start = performance.now();
    await call();
    best = Math.min(best, performance.now() - start);
  } while (performance.now() < end);
  return best;
}

/** On Linux this starts from the parent's size at the fork, so the parent keeps small while it has children. */
export const peakResidentBytes = (): number => 1024 * process.resourceUsage().maxRSS;
