const LINES_LISTED = 12;

/** Indented lines for a message, each after a line break. */
export function abridge(lines: readonly string[]): string {
  const more = lines.length > LINES_LISTED ? [`and ${lines.length - LINES_LISTED} more`] : [];
  return [...lines.slice(0, LINES_LISTED), ...more].map((line) => `\n  ${line}`).join("");
}
