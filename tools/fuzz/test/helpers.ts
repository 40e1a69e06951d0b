import type { Block, Statement } from "@hloom/compiler/loop";
import type { Target } from "../src/targets.js";

type Change = (statement: Statement) => Block;

const changed = (block: Block, change: Change): Block =>
  block.flatMap((statement) => {
    if (statement.kind === "if")
      return { ...statement, onTrue: changed(statement.onTrue, change), onFalse: changed(statement.onFalse, change) };
    return "body" in statement ? { ...statement, body: changed(statement.body, change) } : change(statement);
  });

/** With those of the nested blocks. */
export const statementsOf = (block: Block): Statement[] =>
  block.flatMap((statement) => [statement, ...nestedBlocks(statement).flatMap(statementsOf)]);

function nestedBlocks(statement: Statement): Block[] {
  if (statement.kind === "if") return [statement.onTrue, statement.onFalse];
  if (statement.kind === "while") return [statement.header, statement.body];
  return "body" in statement ? [statement.body] : [];
}

/** `target`, with a backend that emits what `change` gives for each simple statement. */
export const withKernels = (target: Target, change: Change): Target => ({
  ...target,
  backend(optionalFeatures) {
    const backend = target.backend(optionalFeatures);
    return {
      ...backend,
      emitCode: (kernels, machine) =>
        backend.emitCode(
          kernels.map((kernel) => ({ ...kernel, body: changed(kernel.body, change) })),
          machine,
        ),
    };
  },
});
