import type { Computation, HloModule } from "@hloom/hlo";
import { isInvariantSlot } from "../passes/while-loop.js";
import { isControlFlow, sequentialComputations } from "../queries.js";
import type { AliasAnalysis, HloValue } from "./alias-analysis.js";

/** Where one result of a computation has to end up. */
export type ResultSlot =
  /** In memory that holds nothing else. */
  | { readonly kind: "fresh" }
  /** Anywhere: a loop's condition, or a slot that its body leaves alone. */
  | { readonly kind: "anywhere" }
  /** In the memory of an input, by flat position, which the computation may therefore overwrite. */
  | { readonly kind: "input"; readonly input: number };

export const loopSlots = (body: Computation): ResultSlot[] =>
  body.root.operands.map((_, input) =>
    isInvariantSlot(body, input) ? { kind: "anywhere" } : { kind: "input", input },
  );

/** The donated parameter whose memory each aliased result of the entry takes. */
export const donorsOf = ({ inputOutputAlias }: HloModule): Map<number, number> =>
  new Map(inputOutputAlias.map(({ outputIndex, parameterNumber }) => [outputIndex[0], parameterNumber]));

export function resultSlots(module: HloModule): Map<Computation, ResultSlot[]> {
  const fresh = ({ root }: Computation): ResultSlot[] => root.operands.map(() => ({ kind: "fresh" }));
  const entrySlots = fresh(module.entry);
  for (const [output, input] of donorsOf(module)) entrySlots[output] = { kind: "input", input };
  const slots = new Map([[module.entry, entrySlots]]);
  for (const caller of sequentialComputations(module).flatMap(({ instructions }) =>
    instructions.filter(isControlFlow),
  )) {
    if (caller.opcode === "while")
      slots.set(caller.condition, [{ kind: "anywhere" }]).set(caller.body, loopSlots(caller.body));
    else for (const branch of caller.branchComputations) slots.set(branch, fresh(branch));
  }
  return slots;
}

/** The values of a computation's parameters, by flat position. */
export const inputValues = (computation: Computation, analysis: AliasAnalysis): HloValue[] =>
  computation.parameters().flatMap((parameter) => analysis.valuesOf(parameter));
