import { readFileSync, writeFileSync } from "node:fs";
import type { Results } from "../results.js";
import { drawChart } from "./chart.js";
import { comparisonOf, describeMachine, labelOf, TABLED_SECTIONS, tablesOf, toMarkdown } from "./tables.js";

function readRun(file: string): Results {
  const expected = `${file}: expected what \`npm run -s bench -- --json\` prints`;
  let run: Results;
  try {
    run = JSON.parse(readFileSync(file, "utf8").trim());
  } catch (error) {
    throw new Error(`${expected}. ${(error as Error).message}`);
  }
  if (!Array.isArray(run?.failures)) throw new Error(`${expected}, got other JSON.`);
  // A mean without the workload that failed would flatter.
  if (run.failures.length > 0) throw new Error(`${file}: expected a run with no failure, got ${run.failures[0]}`);
  return run;
}

export function markdownOf(runs: readonly Results[]): string {
  const comparisons = (["native", "race", "programs", "shapes"] as const).flatMap((section) =>
    comparisonOf(runs, section),
  );
  const details = runs.flatMap((run) => [
    `## ${labelOf(run)}`,
    `${describeMachine(run)}.`,
    ...run.notes,
    ...TABLED_SECTIONS.flatMap((section) => tablesOf(run, section)).map((table) => toMarkdown(table, "###")),
  ]);
  return [...comparisons.map((table) => toMarkdown(table, "##")), ...details].join("\n\n");
}

/** Writes the chart, and gives the Markdown. */
export function writeReport(chartFile: string, runFiles: readonly string[]): string {
  if (!chartFile.endsWith(".svg")) throw new Error(`--report: expected the name of an .svg file, got ${chartFile}`);
  const runs = runFiles.map(readRun);
  writeFileSync(chartFile, drawChart(runs));
  return markdownOf(runs);
}
