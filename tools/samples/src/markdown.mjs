const FENCE =
  /^(?:[ \t]*<!-- not run:(?<reason>[^\n]*?)-->\s*?\n)?(?<indent>[ \t]*)```(?:[jt]s|javascript|typescript)\n(?<code>[\s\S]*?)^\k<indent>```$/gm;

/** The JavaScript and TypeScript blocks of a page. `reason` says why one is not to be run. */
export function findSamples(markdown) {
  const text = markdown.replaceAll("\r\n", "\n");
  return Array.from(text.matchAll(FENCE), ({ index, groups: { reason, code } }) => ({
    line: text.slice(0, index).split("\n").length,
    code,
    reason: reason?.trim() || undefined,
  }));
}
