import type { Case } from "./cases.js";
import type { FormatName } from "./formats/index.js";
import type { Outcome } from "./outcome.js";
import { type Budget, Supervisor } from "./supervisor.js";

export const DEFAULT_BUDGET: Budget = { seconds: 5, megabytes: 400 };

const BATCH = 250;

export type Tally = Map<FormatName, Record<Outcome["kind"], number>>;

export interface Finding extends Case {
  readonly kind: Outcome["kind"];
  readonly detail: string;
}

/** Gives each file to its reader, in the worker at `script`, and counts what comes of it. */
export async function fuzz(
  cases: AsyncIterable<Case> | Iterable<Case>,
  script: URL,
  onFinding: (finding: Finding) => void,
  budget = DEFAULT_BUDGET,
): Promise<Tally> {
  const tally: Tally = new Map();
  const supervisor = new Supervisor(script, budget);
  const run = async (batch: readonly Case[]) => {
    for (const [i, outcome] of (await supervisor.run(batch)).entries()) {
      const counts = tally.get(batch[i].format) ?? { read: 0, refused: 0, crash: 0, hang: 0, memory: 0 };
      counts[outcome.kind]++;
      tally.set(batch[i].format, counts);
      if ("detail" in outcome) onFinding({ ...batch[i], ...outcome });
    }
  };
  try {
    const batch: Case[] = [];
    for await (const one of cases) if (batch.push(one) === BATCH) await run(batch.splice(0));
    await run(batch);
  } finally {
    await supervisor.close();
  }
  return tally;
}
