import type { Statement, Value } from "./ir.js";

/**
 * Merges runs of definitions, one from each in turn. A run may use what an earlier run defines, and then waits for it.
 * Runs with any other statement in them stay as they are.
 */
export function interleave(runs: readonly (readonly Statement[])[]): Statement[] {
  const lets = runs.map((run) => run.filter((statement) => statement.kind === "let"));
  if (lets.some((run, i) => run.length < runs[i].length)) return runs.flat();
  const pending = new Set<Value>(lets.flat().map(({ result }) => result));
  const next = lets.map(() => 0);
  const merged: Statement[] = [];
  while (pending.size > 0) {
    for (const [i, run] of lets.entries()) {
      const statement = run[next[i]];
      if (!statement || statement.args.some((arg) => pending.has(arg))) continue;
      merged.push(statement);
      pending.delete(statement.result);
      next[i]++;
    }
  }
  return merged;
}
