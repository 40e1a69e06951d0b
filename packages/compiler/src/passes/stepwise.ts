/** Values of a loop's body that come from one step of sequences that the loop leaves alone, as a recurrent layer's input does. */
import {
  type Computation,
  type ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  isElementwise,
  type Op,
  type Opcode,
} from "@hloom/hlo";
import { arrayShape, byteSize } from "@hloom/shape";
import { isView } from "../fusion/fusible.js";
import { getOrCreate, lookUp } from "../maps.js";

/** The most that an array computed for all the steps at once may take. */
export const MAX_STACKED_BYTES = 32 * 1024 * 1024;

/** A slice that takes one step of a sequence, and the dimension along which the steps run. */
interface Step {
  readonly slice: Instruction;
  readonly dimension: number;
}

const positionOf = ({ slice, dimension }: Step): Instruction => slice.operands[dimension + 1];
const countOf = ({ slice, dimension }: Step): number => dimensionsOf(slice.operands[0])[dimension];

const shifted = (dimensions: readonly number[]): number[] => dimensions.map((i) => i + 1);

/** Each op that moves elements, for operands with the steps as a new first dimension. */
const OVER_ALL_STEPS: { [K in Opcode]?: (op: Instruction<K>, count: number) => Op } = {
  broadcast: (op) => ({ opcode: op.opcode, dimensions: [0, ...shifted(op.dimensions)] }),
  concatenate: (op) => ({ opcode: op.opcode, dimension: op.dimension + 1 }),
  reshape: (op) => ({ opcode: op.opcode }),
  reverse: (op) => ({ opcode: op.opcode, dimensions: shifted(op.dimensions) }),
  slice: (op, count) => ({ opcode: op.opcode, slice: [{ start: 0, limit: count, stride: 1 }, ...op.slice] }),
  transpose: (op) => ({ opcode: op.opcode, permutation: [0, ...shifted(op.permutation)] }),
};

const overAllSteps = <K extends Opcode>(op: Instruction<K>, count: number): Op | undefined =>
  OVER_ALL_STEPS[op.opcode]?.(op, count);

export class StepwiseValues {
  readonly #steps = new Map<Instruction, Step>();
  readonly #stacks = new Map<Instruction, Instruction>();
  readonly #order: readonly Instruction[];

  constructor(
    body: Computation,
    private readonly invariant: ReadonlySet<Instruction>,
    private readonly maxBytes = MAX_STACKED_BYTES,
  ) {
    this.#order = body.instructions;
    for (const instruction of body.instructions) {
      const step = invariant.has(instruction) ? undefined : this.#analyse(instruction);
      if (step) this.#steps.set(instruction, step);
    }
  }

  /** The length of the sequences that `value` comes from; 0 if it does not come from them alone. */
  stepCount(value: Instruction): number {
    const step = this.#steps.get(value);
    return step ? countOf(step) : 0;
  }

  /** The bytes of the sequences that one step of `value` reads. */
  stepBytes(value: Instruction): number {
    return [...this.#coneOf(value)].reduce(
      (sum, op) => sum + (op.opcode === "dynamic-slice" ? byteSize(op.shape) : 0),
      0,
    );
  }

  /** What `value` is at every step, along a new first dimension. That is the same on each trip, unlike the position. */
  stacked(value: Instruction, builder: ComputationBuilder): { values: Instruction; position: Instruction } {
    const step = lookUp(this.#steps, value);
    const cone = this.#coneOf(value);
    for (const op of this.#order)
      if (cone.has(op)) getOrCreate(this.#stacks, op, () => this.#stack(op, countOf(step), builder));
    return { values: lookUp(this.#stacks, value), position: positionOf(step) };
  }

  #coneOf(value: Instruction): Set<Instruction> {
    const cone = new Set([value]);
    for (const { opcode, operands } of cone)
      if (opcode !== "dynamic-slice") for (const operand of operands) if (this.#steps.has(operand)) cone.add(operand);
    return cone;
  }

  /** The one dimension along which the slice moves from trip to trip, an element at a time. */
  #stepDimension({
    operands: [sequence, ...starts],
    dynamicSliceSizes,
  }: Instruction<"dynamic-slice">): number | undefined {
    const sizes = dimensionsOf(sequence);
    const moving = [...sizes.keys()].filter((i) => dynamicSliceSizes[i] < sizes[i] && !this.invariant.has(starts[i]));
    return this.invariant.has(sequence) && moving.length === 1 && dynamicSliceSizes[moving[0]] === 1
      ? moving[0]
      : undefined;
  }

  #analyse(op: Instruction): Step | undefined {
    if (op.opcode === "dynamic-slice") {
      const dimension = this.#stepDimension(op);
      return dimension === undefined ? undefined : { slice: op, dimension };
    }
    if (!isElementwise(op) && !Object.hasOwn(OVER_ALL_STEPS, op.opcode)) return undefined;
    const [first, ...others] = op.operands
      .filter((operand) => !this.invariant.has(operand))
      .map((operand) => this.#steps.get(operand));
    if (!first) return undefined;
    const isInStep = others.every(
      (step) => step && positionOf(step) === positionOf(first) && countOf(step) === countOf(first),
    );
    const isFree = isView(op) && op.opcode !== "broadcast";
    return isInStep && (isFree || countOf(first) * byteSize(op.shape) <= this.maxBytes) ? first : undefined;
  }

  #stack(op: Instruction, count: number, builder: ComputationBuilder): Instruction {
    const sizes = [count, ...dimensionsOf(op)];
    if (op.opcode === "dynamic-slice") return builder.reshape(this.#wholeSequence(op, builder), sizes);
    const operands = op.operands.map((operand) => {
      const own = dimensionsOf(operand);
      return this.#stacks.get(operand) ?? builder.broadcast(operand, [count, ...own], shifted([...own.keys()]));
    });
    const shape = arrayShape(dtypeOf(op), sizes);
    const moved = overAllSteps(op, count);
    return moved ? builder.add(moved, operands, shape) : builder.append({ ...op, operands, shape });
  }

  /** The slices of all the steps, with the steps outermost. */
  #wholeSequence(op: Instruction<"dynamic-slice">, builder: ComputationBuilder): Instruction {
    const [sequence, ...starts] = op.operands;
    const { dimension } = lookUp(this.#steps, op);
    const sizes = dimensionsOf(sequence);
    const dynamicSliceSizes = op.dynamicSliceSizes.with(dimension, sizes[dimension]);
    const isWhole = dynamicSliceSizes.map((size, i) => size === sizes[i]);
    const fixed = () => starts.map((start, i) => (isWhole[i] ? builder.splatLike(start, 0) : start));
    const window = isWhole.includes(false)
      ? builder.add({ opcode: "dynamic-slice", dynamicSliceSizes }, [sequence, ...fixed()])
      : sequence;
    return builder.transpose(window, [dimension, ...[...sizes.keys()].toSpliced(dimension, 1)]);
  }
}
