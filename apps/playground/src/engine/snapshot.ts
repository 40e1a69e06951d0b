import {
  type Computation,
  cloneModule,
  computationsPostOrder,
  type HloModule,
  type Instruction,
  printHlo,
} from "@hloom/hlo";

const ELIDE_CONSTANTS_ABOVE = 16;

/** A computation as it is printed. */
export interface Listing {
  readonly text: string;
  /** One for each instruction. */
  readonly lines: readonly string[];
}

/** The module as it stood at one moment of compiling, under the names that are printed. */
export interface Snapshot {
  readonly entry: Computation;
  readonly text: string;
  readonly listings: ReadonlyMap<Computation, Listing>;
}

/** The name that a printed instruction or computation defines. */
const nameIn = (line: string): string => /%(\S+)/.exec(line)?.[1] ?? "";

export function takeSnapshot(module: HloModule): Snapshot {
  const copy = cloneModule(module);
  const computations = computationsPostOrder(copy.entry);
  const instructions = computations.flatMap((computation) => computation.instructions);
  // Source locations would be most of each line.
  const locations = instructions.map(({ metadata }) => metadata);
  for (const instruction of instructions) instruction.metadata = undefined;
  const text = printHlo(copy, { elideConstantsAbove: ELIDE_CONSTANTS_ABOVE });
  for (const [i, instruction] of instructions.entries()) instruction.metadata = locations[i];

  const [, ...blocks] = text.trimEnd().split("\n\n");
  const listings = blocks.map((block, i): [Computation, Listing] => {
    const [computation, lines] = [computations[i], block.split("\n").slice(1, -1)];
    // A frontend may repeat a name. The compiler starts from the printer's, and keeps them.
    computation.name = nameIn(block);
    for (const [j, instruction] of computation.instructions.entries()) instruction.name = nameIn(lines[j]);
    return [computation, { text: block, lines }];
  });
  return { entry: copy.entry, text, listings: new Map(listings) };
}

export interface Place {
  readonly computation: Computation;
  readonly instruction: Instruction;
  readonly line: string;
}

export function placeOf({ listings }: Snapshot, name: string): Place | undefined {
  for (const [computation, { lines }] of listings) {
    const i = computation.instructions.findIndex((instruction) => instruction.name === name);
    if (i >= 0) return { computation, instruction: computation.instructions[i], line: lines[i].trim() };
  }
  return undefined;
}

/** In the order in which they are printed. */
export const instructionsOf = ({ listings }: Snapshot): Instruction[] =>
  [...listings.keys()].flatMap(({ instructions }) => instructions);
