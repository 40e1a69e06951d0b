import { computationsPostOrder, type HloModule, type OpMetadata } from "@hloom/hlo";
import { instructionsOf, placeOf, type Snapshot } from "./snapshot.js";

/** An instruction of the program as it was read. */
export interface Origin {
  /** As every view calls it. */
  readonly name: string;
  /** As the program's text does, where a name need be unique only in its computation. */
  readonly written: { readonly name: string; readonly computation: string };
  readonly metadata: OpMetadata;
}

/** The life of one instruction. */
export interface Story {
  readonly name: string;
  readonly opcode: string;
  /** As it last stood. */
  readonly text: string;
  /** The first and the last stage that has it. */
  readonly first: number;
  readonly last: number;
  readonly events: readonly { readonly stage: number; readonly what: "made" | "changed" | "moved" | "removed" }[];
  /** What it is or comes from. Only this means the same in another compilation. */
  readonly origin?: Origin;
  /** The position among `Compiled.fusions` of the one that it is, or is in. */
  readonly fusion?: number;
}

/** Passes hand an instruction's metadata to all that they make of it, so an object of its own marks its descendants. */
export function markOrigins({ entry }: HloModule): void {
  for (const { instructions } of computationsPostOrder(entry))
    for (const instruction of instructions) instruction.metadata = { ...instruction.metadata };
}

/** The origin that each mark stands for. `asRead` is the snapshot of `module`. */
export function originsOf({ entry }: HloModule, asRead: Snapshot): Map<OpMetadata | undefined, Origin> {
  const names = new Map(instructionsOf(asRead).map(({ metadata, name }) => [metadata, name]));
  const origins = new Map<OpMetadata | undefined, Origin>();
  for (const computation of computationsPostOrder(entry))
    for (const { name, metadata = {} } of computation.instructions) {
      const written = { name, computation: computation.name };
      origins.set(metadata, { name: names.get(metadata) ?? name, written, metadata });
    }
  return origins;
}

export function storyOf(
  snapshots: readonly Snapshot[],
  origins: ReadonlyMap<OpMetadata | undefined, Origin>,
  name: string,
): Story | undefined {
  const places = snapshots.map((snapshot) => placeOf(snapshot, name));
  const [first, last] = [places.findIndex(Boolean), places.findLastIndex(Boolean)];
  const [born, { instruction, line: text } = {}] = [places[first], places[last]];
  if (!born || !instruction || !text) return undefined;
  const events = places.flatMap((now, stage): Story["events"] => {
    const before = stage > 0 ? places[stage - 1] : now;
    if (!now || !before) return now === before ? [] : [{ stage, what: now ? "made" : "removed" }];
    if (now.computation.name !== before.computation.name) return [{ stage, what: "moved" }];
    return now.line === before.line ? [] : [{ stage, what: "changed" }];
  });
  return {
    name,
    opcode: instruction.opcode,
    text,
    first,
    last,
    events,
    origin: origins.get(born.instruction.metadata),
  };
}

/** The names that have `query` in them, or whose opcode it is: the name itself first, and then the latest stage's. */
export function findNames(snapshots: readonly Snapshot[], query: string): string[] {
  const wanted = query.trim().replace(/^%/, "");
  const lowered = wanted.toLowerCase();
  if (!wanted) return [];
  const found = new Set<string>();
  for (const snapshot of new Set(snapshots.toReversed()))
    for (const { name, opcode } of instructionsOf(snapshot))
      if (opcode === lowered || name.toLowerCase().includes(lowered)) found.add(name);
  return found.delete(wanted) ? [wanted, ...found] : [...found];
}
