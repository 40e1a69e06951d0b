import type { Computation } from "./ir/computation.js";
import type { Instruction } from "./ir/instruction.js";

/** Words of HLO text that cannot be names, even after a `%`: the element types are among them. */
const RESERVED =
  /^(ENTRY|ROOT|HloModule|pred|token|opaque|[su](1|2|4|8|16|32|64)|b?f16|f32|f64|f[468]e\d\w+|c64|c128)$/;

/** The nearest name that XLA accepts. */
export function legalName(name: string): string {
  const legal = name.replace(/[^\w.-]/g, "_");
  if (!/^[A-Za-z_]/.test(legal)) return `_${legal}`;
  if (RESERVED.test(legal)) return `${legal}_`;
  // XLA's backends keep names that start with two underscores for themselves.
  return legal.startsWith("__") && !legal.startsWith("__xla_") ? `a${legal.slice(1)}` : legal;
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
