import type { Computation } from "./ir/computation.js";
import type { Instruction } from "./ir/instruction.js";

/** The nearest name that XLA accepts. */
export function legalName(name: string): string {
  const legal = name.replace(/[^\w.-]/g, "_");
  return /^[A-Za-z_]/.test(legal) && !/^(ENTRY|ROOT|HloModule)$/.test(legal) ? legal : `_${legal}`;
}

/** The first to ask for a name keeps it, and each later one gets a number that nothing else has. */
function assignNames<T extends { readonly name: string }>(items: readonly T[], names: Map<unknown, string>): void {
  const taken = new Set<string>();
  const repeated: T[] = [];
  for (const item of items) {
    const name = legalName(item.name);
    if (taken.has(name)) repeated.push(item);
    else names.set(item, name);
    taken.add(name);
  }
  const lastSuffix = new Map<string, number>();
  for (const item of repeated) {
    const stem = legalName(item.name).replace(/\.\d+$/, "");
    let suffix = lastSuffix.get(stem) ?? 0;
    do suffix++;
    while (taken.has(`${stem}.${suffix}`));
    lastSuffix.set(stem, suffix);
    taken.add(`${stem}.${suffix}`);
    names.set(item, `${stem}.${suffix}`);
  }
}

export type NameOf = (item: Computation | Instruction) => string;

/** Legal names that are unique in the module. The entry comes last in `computations`, and has the first pick. */
export function uniqueNames(computations: readonly Computation[]): NameOf {
  const names = new Map<unknown, string>();
  const entryFirst = computations.toReversed();
  assignNames(entryFirst, names);
  const instructions = entryFirst.flatMap((computation) => computation.instructions);
  assignNames(instructions, names);
  // Only a broken module has anything else, and printing one is how it is debugged.
  return (item) => names.get(item) ?? legalName(item.name);
}
