import { type Computation, ComputationBuilder, cloneComputation, type Instruction, rewrite } from "@hloom/hlo";
import { byteSize } from "@hloom/shape";
import { eliminateDeadCode } from "../passes/dce.js";
import { knownTripCount, type Loop, tripCountConfig } from "../passes/while-loop.js";
import { isControlFlow } from "../queries.js";
import { insertCopies } from "./copy-insertion.js";
import { loopSlots } from "./result-slots.js";
import { schedule } from "./scheduler.js";

/** A smaller copy costs about as much as starting a kernel. */
const MIN_SAVED_BYTES = 4096;

function copiedBytes(body: Computation): number {
  const trial = cloneComputation(body);
  const slots = loopSlots(trial);
  schedule(trial, slots);
  insertCopies(trial, slots);
  return trial.instructions.reduce((sum, { opcode, shape }) => sum + (opcode === "copy" ? byteSize(shape) : 0), 0);
}

function twice(body: Computation): Computation {
  const builder = new ComputationBuilder();
  const state = builder.parameter(0, body.root.shape);
  const doubled = builder.build(body.name, builder.inline(body, [builder.inline(body, [state])]));
  rewrite(doubled, (op) =>
    op.opcode === "get-tuple-element" && op.operands[0].opcode === "tuple"
      ? op.operands[0].operands[op.index]
      : undefined,
  );
  eliminateDeadCode(doubled);
  return doubled;
}

function doubleBuffer(loop: Loop, builder: ComputationBuilder): Instruction | undefined {
  const trips = knownTripCount(loop) ?? 0;
  if (trips < 2 || loop.body.instructions.some(isControlFlow)) return undefined;
  const copied = copiedBytes(loop.body);
  if (copied < MIN_SAVED_BYTES) return undefined;
  const body = twice(loop.body);
  if (copiedBytes(body) > copied) return undefined;
  const state = trips % 2 === 0 ? loop.operands[0] : builder.inline(loop.body, loop.operands);
  return builder.append({ ...loop, body, operands: [state], backendConfig: tripCountConfig(Math.floor(trips / 2)) });
}

/**
 * A body that cannot write over its state, such as a stencil, ends by copying its result back. Doing two trips in one
 * sends the state out and back with no copy. The kernels are shared, so this costs no code.
 */
export function doubleBufferLoops(computation: Computation): boolean {
  return rewrite(computation, (loop, builder) => (loop.opcode === "while" ? doubleBuffer(loop, builder) : undefined));
}
