export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function formatTable(rows: readonly (readonly (string | number)[])[], indent = "  "): string {
  const widths: number[] = [];
  for (const row of rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, `${cell}`.length);
  const format = (row: readonly (string | number)[]) => row.map((cell, i) => `${cell}`.padEnd(widths[i])).join("  ");
  return rows.map((row) => indent + format(row).trimEnd()).join("\n");
}

function scaled(value: number, base: number, units: readonly string[]): string {
  const power = units.findLastIndex((_, i) => i === 0 || value >= base ** i);
  return `${power === 0 ? value : Number((value / base ** power).toPrecision(3))} ${units[power]}`;
}

export const formatBytes = (bytes: number): string => scaled(bytes, 1024, ["B", "KiB", "MiB", "GiB"]);
export const formatFlops = (flops: number): string => scaled(flops, 1000, ["FLOP", "kFLOP", "MFLOP", "GFLOP", "TFLOP"]);
export const formatMilliseconds = (ms: number): string => `${ms >= 100 ? Math.round(ms) : ms.toPrecision(3)} ms`;

/** Notes go to stderr, so that stdout holds the result alone. */
export const note = (text: string): void => console.error(`note: ${text}`);
