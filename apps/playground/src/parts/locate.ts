import type { Text } from "@codemirror/state";

/** The ways in which a message names an instruction of HLO text. */
const INSTRUCTION = /(?:^Instruction |^(?=[\w.-]+(?: \(|: ))|\bat )([\w.-]*\w)/g;

interface Range {
  readonly from: number;
  readonly to: number;
}

export function locateLine(number: number, source: Text, column?: number): Range | undefined {
  if (!(number >= 1 && number <= source.lines)) return undefined;
  const { from, to, text } = source.line(number);
  return { from: Math.min(to, from + (column ? column - 1 : text.search(/\S|$/))), to };
}

/** Where HLO text defines `name`, which may be used again in another computation. */
export function locateInstruction(name: string, computation: string | undefined, source: Text): Range | undefined {
  const text = source.toString();
  const literal = (word: string) => word.replace(/\W/g, "\\$&");
  const find = (pattern: string, start: number) =>
    Object.assign(new RegExp(pattern, "gm"), { lastIndex: start }).exec(text)?.index;
  const start = (computation && find(`^[ \\t]*(ENTRY +)?%?${literal(computation)} *[({]`, 0)) || 0;
  const from = find(`(?<![\\w%.-])%?${literal(name)} *= `, start);
  return from === undefined ? undefined : { from, to: source.lineAt(from).to };
}

/** The range of the source that an error's message points at: by its line, or else by the node or instruction that it names. */
export function locate(message: string, source: Text): Range | undefined {
  const [, number, column] = /\bline (\d+)(?:, column (\d+))?/.exec(message)?.map(Number) ?? [];
  const line = locateLine(number, source, column);
  if (line) return line;
  const [, node] = /\b[Nn]ode '([^']+)'/.exec(message) ?? [];
  const nodeAt = node ? source.toString().indexOf(`name: "${node}"`) : -1;
  if (nodeAt >= 0) return { from: nodeAt, to: source.lineAt(nodeAt).to };
  const [, computation] = /in computation ([\w.-]*\w)/.exec(message) ?? [];
  for (const [, name] of message.matchAll(INSTRUCTION)) {
    const range = locateInstruction(name, computation, source);
    if (range) return range;
  }
  return undefined;
}
