const FENCE =
  /^(?:[ \t]*<!-- not run:(?<reason>[^\n]*?)-->\s*?\n)?(?<indent>[ \t]*)```(?<language>[jt]s|javascript|typescript|python)\n(?<code>[\s\S]*?)^\k<indent>```$/gm;

/** The JavaScript and TypeScript blocks of a page. */
export const findSamples = (markdown) => findBlocks(markdown).filter(({ isPython }) => !isPython);

/** Those and the Python ones. `reason` says why one is not to be run. */
export function findBlocks(markdown) {
  const text = markdown.replaceAll("\r\n", "\n");
  return Array.from(text.matchAll(FENCE), ({ index, groups: { reason, language, code } }) => ({
    line: text.slice(0, index).split("\n").length,
    code,
    isPython: language === "python",
    reason: reason?.trim() || undefined,
  }));
}
