import type { Text } from "@codemirror/state";

/** The ways in which a message names an instruction of HLO text. */
const INSTRUCTION = /(?:^Instruction |^(?=[\w.-]+(?: \(|: ))|\bat )([\w.-]*\w)/g;

/** The range of the source that an error's message points at: by its line, or else by the node or instruction that it names. */
export function locate(message: string, source: Text): { from: number; to: number } | undefined {
  const [, number, column] = /\bline (\d+)(?:, column (\d+))?/.exec(message)?.map(Number) ?? [];
  if (number >= 1 && number <= source.lines) {
    const { from, to, text } = source.line(number);
    return { from: Math.min(to, from + (column ? column - 1 : text.search(/\S|$/))), to };
  }
  const text = source.toString();
  const [, node] = /\b[Nn]ode '([^']+)'/.exec(message) ?? [];
  const nodeAt = node ? text.indexOf(`name: "${node}"`) : -1;
  if (nodeAt >= 0) return { from: nodeAt, to: source.lineAt(nodeAt).to };
  // A name may be used again in another computation.
  const [, computation] = /in computation ([\w.-]*\w)/.exec(message) ?? [];
  const find = (pattern: string, start: number) =>
    Object.assign(new RegExp(pattern.replaceAll(".", "\\."), "gm"), { lastIndex: start }).exec(text)?.index;
  const start = (computation && find(`^[ \\t]*(ENTRY +)?%?${computation} *[({]`, 0)) || 0;
  for (const [, name] of message.matchAll(INSTRUCTION)) {
    const from = find(`(?<![\\w%.-])%?${name} *= `, start);
    if (from !== undefined) return { from, to: source.lineAt(from).to };
  }
  return undefined;
}
