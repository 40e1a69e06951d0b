import { type Computation, cloneModule, computationsPostOrder, type HloModule, printHlo } from "@hloom/hlo";

const ELIDE_CONSTANTS_ABOVE = 16;

/** A computation as it is printed, where each name is unique. */
export interface Listing {
  readonly name: string;
  readonly text: string;
  /** One for each instruction. */
  readonly lines: readonly string[];
}

/** The module as it stood at one moment of compiling. */
export interface Snapshot {
  readonly entry: Computation;
  readonly text: string;
  /** The entry comes first. */
  readonly listings: ReadonlyMap<Computation, Listing>;
}

/** The name that a printed instruction or computation defines. */
export const nameIn = (line: string): string => /%(\S+)/.exec(line)?.[1] ?? "";

export function takeSnapshot(module: HloModule): Snapshot {
  const copy = cloneModule(module);
  const computations = computationsPostOrder(copy.entry);
  // Source locations would be most of each line.
  for (const { instructions } of computations) for (const instruction of instructions) instruction.metadata = undefined;
  const text = printHlo(copy, { elideConstantsAbove: ELIDE_CONSTANTS_ABOVE });
  const [, ...blocks] = text.trimEnd().split("\n\n");
  const listings = blocks.map((block, i): [Computation, Listing] => [
    computations[i],
    { name: nameIn(block), text: block, lines: block.split("\n").slice(1, -1) },
  ]);
  return { entry: copy.entry, text, listings: new Map(listings.reverse()) };
}
