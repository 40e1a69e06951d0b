import { type Computation, calledComputations, type HloModule } from "@hloom/hlo";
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

export function resultSlots(module: HloModule): Map<Computation, ResultSlot[]> {
  const { entry } = module;
  const donors = new Map(
    module.inputOutputAlias.map(({ outputIndex, parameterNumber }) => [outputIndex[0], parameterNumber]),
  );
  const slots = new Map<Computation, ResultSlot[]>();
  slots.set(
    entry,
    entry.root.operands.map((_, i) =>
      donors.has(i) ? { kind: "input", input: donors.get(i) ?? 0 } : { kind: "fresh" },
    ),
  );
  for (const caller of sequentialComputations(module).flatMap(({ instructions }) =>
    instructions.filter(isControlFlow),
  )) {
    if (caller.opcode === "while") {
      const { condition, body } = caller;
      slots.set(condition, [{ kind: "anywhere" }]);
      slots.set(
        body,
        body.root.operands.map((_, input) =>
          isInvariantSlot(body, input) ? { kind: "anywhere" } : { kind: "input", input },
        ),
      );
    } else
      for (const branch of calledComputations(caller))
        slots.set(
          branch,
          branch.root.operands.map(() => ({ kind: "fresh" })),
        );
  }
  return slots;
}

/** The values of a computation's parameters, by flat position. */
export const inputValues = (computation: Computation, analysis: AliasAnalysis): HloValue[] =>
  computation.parameters().flatMap((parameter) => analysis.valuesOf(parameter));
