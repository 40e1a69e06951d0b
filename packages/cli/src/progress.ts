import type { Progress } from "@hloom/array-io/url";
import { formatBytes } from "./format.js";

const REDRAW_MS = 100;
const ERASE_LINE = "\r\x1b[K";

export const showsProgress = (): boolean => process.stderr.isTTY === true && process.env.TERM !== "dumb";

export const formatProgress = ({ loaded, total }: Progress): string =>
  total ? `${Math.floor((100 * loaded) / total)}% of ${formatBytes(total)}` : formatBytes(loaded);

/** On a terminal, keeps one line on stderr while `work` lasts: the label, what `work` last said, and the time. */
export async function withProgress<T>(label: string, work: (say: (detail: string) => void) => Promise<T>): Promise<T> {
  if (!showsProgress()) return work(() => {});
  const start = performance.now();
  let detail = "";
  const draw = () => {
    const seconds = Math.floor((performance.now() - start) / 1000);
    const line = [`${label}…`, detail, seconds > 0 && `${seconds} s`].filter(Boolean).join(" ");
    // A line that wraps could not be erased.
    process.stderr.write(ERASE_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  };
  // At once, since the work may not give the timer a turn.
  draw();
  const timer = setInterval(draw, REDRAW_MS);
  try {
    return await work((text) => {
      detail = text;
    });
  } finally {
    clearInterval(timer);
    process.stderr.write(ERASE_LINE);
  }
}
