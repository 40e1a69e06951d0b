import {
  type Computation,
  type ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type HloModule,
  type Instruction,
} from "@hloom/hlo";
import { byteSize, elementCount } from "@hloom/shape";
import { sequentialComputations } from "../../queries.js";
import { invariantInstructions } from "../hoisting.js";
import { StepwiseValues } from "../stepwise.js";
import { readsInvariantSlot } from "../while-invariant-code-motion.js";
import { slotRead } from "../while-loop.js";
import type { narrowFormOf, Term } from "./narrow-form.js";
import { WeightMatrix } from "./weight-matrix.js";

/** A smaller step is packed on each trip at little cost. */
const MIN_STEP_BYTES = 16 * 1024;
/** A stack is packed whole only if that takes little more than it does already. */
const MAX_STACK_GROWTH = 2;

/** Weights that are packed ahead of the op that reads them. */
export interface FixedWeights {
  /** For one step of a stack, the whole stack. */
  readonly weights: Instruction;
  readonly matrix: WeightMatrix;
  /** Unless they are best kept as they are. */
  readonly form: Term | undefined;
  /** What the op should read, from `weights` in another form. */
  operandFrom(repacked: Instruction): Instruction;
}

export type WeightFinder = (
  op: Instruction<"dot" | "convolution" | "gather">,
  builder: ComputationBuilder,
) => FixedWeights | undefined;

function finderIn(
  computation: Computation,
  invariant: Set<Instruction>,
  constant: Set<Instruction>,
  formOf?: typeof narrowFormOf,
): WeightFinder {
  const steps = new StepwiseValues(computation, constant, Number.POSITIVE_INFINITY);
  return (op, builder) => {
    const operand = op.operands[op.opcode === "gather" ? 0 : 1];
    const matrix = WeightMatrix.of(op);
    if (invariant.has(operand))
      return { weights: operand, matrix, form: formOf?.(operand, matrix), operandFrom: (repacked) => repacked };
    const count = steps.stepCount(operand);
    if (count === 0 || byteSize(operand.shape) < MIN_STEP_BYTES) return undefined;
    const { values, position } = steps.stacked(operand, builder);
    const sizes = dimensionsOf(operand);
    const stack = matrix.stacked(count);
    const form = formOf?.(values, stack);
    const packedBytes = form ? (elementCount(sizes) * form.bits) / 8 : byteSize(operand.shape);
    if (packedBytes > MAX_STACK_GROWTH * steps.stepBytes(operand)) return undefined;
    const operandFrom = (repacked: Instruction): Instruction => {
      const starts = [position, ...sizes.map(() => builder.splat(dtypeOf(position), [], 0))];
      const step = builder.add({ opcode: "dynamic-slice", dynamicSliceSizes: [1, ...sizes] }, [repacked, ...starts]);
      return builder.reshape(step, sizes);
    };
    return { weights: values, matrix: stack, form, operandFrom };
  };
}

/**
 * For each computation that becomes thunks, what finds the weights that a later pass will pack only once: constants, what
 * a loop leaves alone, and the steps of a constant stack, such as the layers of a `scan`.
 */
export function weightFinders(module: HloModule, formOf?: typeof narrowFormOf): Map<Computation, WeightFinder> {
  const { entry } = module;
  const finders = new Map<Computation, WeightFinder>();
  const constants = new Map([[entry, invariantInstructions(entry, () => false)]]);
  const bodies = new Set<Computation>();
  for (const computation of sequentialComputations(module).toReversed()) {
    const constant = constants.get(computation) ?? new Set();
    const isBody = bodies.has(computation);
    const invariant = isBody ? invariantInstructions(computation, readsInvariantSlot(computation)) : constant;
    finders.set(computation, finderIn(computation, invariant, constant, formOf));
    for (const loop of computation.instructions) {
      if (loop.opcode !== "while") continue;
      const isInvariant = readsInvariantSlot(loop.body);
      const isConstant = (read: Instruction): boolean =>
        isInvariant(read) && constant.has(loop.operands[0].operands[slotRead(read) ?? -1]);
      bodies.add(loop.body);
      constants.set(loop.body, invariantInstructions(loop.body, isConstant));
    }
  }
  return finders;
}
