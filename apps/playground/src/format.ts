/** The interpreter goes last, since it may take long enough to be stopped. */
export const BACKENDS = { cpu: "CPU", webgpu: "WebGPU", interpreter: "Interpreter" };

export const formatType = (dtype: string, shape: readonly number[]): string => `${dtype}[${shape}]`;

export const formatCount = (count: number): string => count.toLocaleString("en");

export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

export function formatTime(ms: number): string {
  // A page's clock has coarse ticks.
  if (ms === 0) return "under a tick";
  const [value, unit] = ms >= 1000 ? [ms / 1000, "s"] : ms >= 1 ? [ms, "ms"] : [ms * 1000, "µs"];
  return `${Number(value.toPrecision(3))} ${unit}`;
}
