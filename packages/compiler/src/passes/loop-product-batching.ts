import {
  type Computation,
  type ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  rewrite,
} from "@hloom/hlo";
import { byteSize, elementCount, sameNumbers } from "@hloom/shape";
import { contractionOf } from "../kernel/templates/contraction.js";
import { invariantInstructions } from "./hoisting.js";
import { readsInvariantSlot } from "./while-invariant-code-motion.js";
import { knownTripCount } from "./while-loop.js";

/** A step with more rows fills its tiles by itself. */
const MAX_STEP_ROWS = 7;
const MIN_STEPS = 8;
const MAX_BATCHED_BYTES = 32 * 1024 * 1024;

function batched(
  dot: Instruction<"dot">,
  trips: number,
  invariant: ReadonlySet<Instruction>,
  builder: ComputationBuilder,
): Instruction | undefined {
  const [lhs, weights] = dot.operands;
  const step = lhs.opcode === "reshape" ? lhs.operands[0] : lhs;
  if (step.opcode !== "dynamic-slice" || invariant.has(step) || dot.lhsBatchDims.length > 0) return undefined;
  const [sequence, position] = step.operands;
  const [steps, ...rest] = dimensionsOf(sequence);
  const applies =
    invariant.has(sequence) && invariant.has(weights) && sameNumbers(step.dynamicSliceSizes, [1, ...rest]);
  const pays =
    steps >= MIN_STEPS &&
    2 * trips >= steps &&
    elementCount(contractionOf(dot).rows) <= MAX_STEP_ROWS &&
    steps * byteSize(dot.shape) <= MAX_BATCHED_BYTES;
  if (!applies || !pays) return undefined;

  const sizes = dimensionsOf(dot);
  const all = builder.add(
    {
      opcode: "dot",
      lhsBatchDims: [],
      rhsBatchDims: [],
      lhsContractingDims: dot.lhsContractingDims.map((i) => i + 1),
      rhsContractingDims: dot.rhsContractingDims,
    },
    [builder.reshape(sequence, [steps, ...dimensionsOf(lhs)]), weights],
  );
  const starts = [position, ...sizes.map(() => builder.splat(dtypeOf(position), [], 0))];
  return builder.reshape(
    builder.add({ opcode: "dynamic-slice", dynamicSliceSizes: [1, ...sizes] }, [all, ...starts]),
    sizes,
  );
}

/**
 * A recurrent layer multiplies one step of its input by the same weights on each trip. This makes it a step of the product
 * of the whole input, which code motion then takes out of the loop.
 */
export function batchLoopProducts({ instructions }: Computation): boolean {
  let changed = false;
  for (const loop of instructions) {
    if (loop.opcode !== "while" || !loop.body.instructions.some(({ opcode }) => opcode === "dot")) continue;
    const trips = knownTripCount(loop) ?? 0;
    const invariant = invariantInstructions(loop.body, readsInvariantSlot(loop.body));
    if (rewrite(loop.body, (op, builder) => (op.opcode === "dot" ? batched(op, trips, invariant, builder) : undefined)))
      changed = true;
  }
  return changed;
}
