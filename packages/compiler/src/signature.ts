import type { HloModule } from "@hloom/hlo";
import { checkArgument, type Port } from "@hloom/runtime";
import { type HostArray, leafShapes, type Shape } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";

const portsOf = (name: string, shape: Shape): Port[] =>
  leafShapes(shape).map((leaf) => ({
    name: leaf.index.length > 0 ? `${name}{${leaf.index}}` : name,
    shape: leaf.shape,
  }));

/** The arrays that a module takes and gives, with tuples flattened depth first. */
export function signatureOf({ entry }: HloModule): { inputs: Port[]; outputs: Port[] } {
  return {
    inputs: entry.parameters().flatMap(({ name, shape }) => portsOf(name, shape)),
    outputs: portsOf("result", entry.root.shape),
  };
}

/** Checks `constants` against the inputs that they stand for, and gives the inputs that are left. */
export function bindConstants(
  all: readonly Port[],
  constants: Readonly<Record<number, HostArray>> = {},
): { bound: Map<number, HostArray>; inputs: Port[] } {
  const bound = new Map<number, HostArray>();
  for (const [key, array] of Object.entries(constants)) {
    const index = Number(key);
    if (!/^\d+$/.test(key) || index >= all.length)
      throw invalidArgument(`Constant ${key}: expected the index of one of the program's ${all.length} inputs.`);
    checkArgument("Constant", index, all[index], array);
    bound.set(index, array);
  }
  return { bound, inputs: all.filter((_, index) => !bound.has(index)) };
}
