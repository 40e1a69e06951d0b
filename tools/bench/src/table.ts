import type { Measurement } from "./measure.js";

export interface Row extends Measurement {
  /** This workload's GFLOP/s over the best of the run. */
  readonly shareOfBest: number;
}

export function withShares(measurements: readonly Measurement[]): Row[] {
  const best = Math.max(...measurements.map(({ gflops }) => gflops));
  return measurements.map((measurement) => ({ ...measurement, shareOfBest: measurement.gflops / best }));
}

const mebibytes = (bytes: number): string => (bytes / 2 ** 20).toFixed(1);

const COLUMNS: Readonly<Record<string, (row: Row) => string>> = {
  workload: (row) => row.name,
  "compile ms": (row) => row.compileMs.toFixed(0),
  "run ms": (row) => row.runMs.toFixed(2),
  "1 thread ms": (row) => row.oneThreadMs.toFixed(2),
  speedup: (row) => `${row.speedup.toFixed(2)}x`,
  "GFLOP/s": (row) => row.gflops.toFixed(1),
  "of best": (row) => `${(100 * row.shareOfBest).toFixed(0)}%`,
  kernels: (row) => String(row.kernels),
  MiB: (row) => mebibytes(row.plannedBytes),
  "temp MiB": (row) => mebibytes(row.temporaryBytes),
};

export const formatTable = (rows: readonly Row[]): string => formatColumns(rows, COLUMNS);

export function formatColumns<T>(rows: readonly T[], formats: Readonly<Record<string, (row: T) => string>>): string {
  const columns = Object.entries(formats).map(([title, format], i) => {
    const cells = [title, ...rows.map(format)];
    const width = Math.max(...cells.map(({ length }) => length));
    return cells.map((cell) => (i === 0 ? cell.padEnd(width) : cell.padStart(width)));
  });
  return columns[0].map((_, line) => columns.map((cells) => cells[line]).join("  ")).join("\n");
}
