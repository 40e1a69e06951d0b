import type { ComputationBuilder, Instruction } from "@hloom/hlo";
import { TOKEN_SHAPE } from "@hloom/shape";
import { type Random, range } from "./random.js";

/** How a list of arrays is spread over nested tuples. A number is a position in the list, and they come in order. */
export type Nesting = number | "token" | readonly Nesting[];

export function randomNesting(random: Random, count: number): Nesting {
  const items: Nesting[] = range(count);
  if (count === 1 && random.chance(0.4)) return 0;
  while (random.chance(0.3)) {
    const at = random.int(0, items.length);
    items.splice(at, 0, random.chance(0.2) ? "token" : items.splice(at, random.int(0, 3)));
  }
  return items;
}

export function packed(b: ComputationBuilder, nesting: Nesting, arrays: readonly Instruction[]): Instruction {
  if (nesting === "token") return b.add({ opcode: "after-all" }, [], TOKEN_SHAPE);
  return typeof nesting === "number" ? arrays[nesting] : b.tuple(nesting.map((inner) => packed(b, inner, arrays)));
}

/** The arrays in `value`, depth first. */
export function unpacked(b: ComputationBuilder, value: Instruction): Instruction[] {
  const { shape } = value;
  if (shape.kind !== "tuple") return shape.kind === "array" ? [value] : [];
  return shape.elements.flatMap((_, i) => unpacked(b, b.getTupleElement(value, i)));
}
