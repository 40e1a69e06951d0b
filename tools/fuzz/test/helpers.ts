import type { Block, Statement } from "@hloom/compiler";
import type { Target } from "../src/targets.js";

type Change = (statement: Statement) => Block;

const changed = (block: Block, change: Change): Block =>
  block.flatMap((statement) => {
    if (statement.kind === "if")
      return { ...statement, onTrue: changed(statement.onTrue, change), onFalse: changed(statement.onFalse, change) };
    return "body" in statement ? { ...statement, body: changed(statement.body, change) } : change(statement);
  });

/** `target`, with a backend that emits what `change` gives for each simple statement. */
export const withKernels = (target: Target, change: Change): Target => ({
  ...target,
  backend(optionalFeatures) {
    const backend = target.backend(optionalFeatures);
    return {
      ...backend,
      emit: (kernels) => backend.emit(kernels.map((kernel) => ({ ...kernel, body: changed(kernel.body, change) }))),
    };
  },
});
