import { type Computation, type Instruction, isElementwise } from "@hloom/hlo";
import { type ArrayShape, byteWidth, elementCount, leafShapes } from "@hloom/shape";
import { updatedOperandCount } from "../fusion/fusible.js";
import { lookUp } from "../maps.js";
import { isInvariantSlot } from "../passes/while-loop.js";

/** An array that an instruction defines. Tuples and reshapes define none: they only pass values on. */
export interface HloValue {
  readonly instruction: Instruction;
  /** Its place among the instruction's results. */
  readonly index: number;
  readonly shape: ArrayShape;
  /** In the computation's order. */
  readonly position: number;
  /** The position of its last reader; infinite for a result of the computation. */
  lastUse: number;
  readonly readers: Instruction[];
  /** The value that this one overwrites, and so shares memory with. */
  readonly overwrites?: HloValue;
}

const FORWARDING = new Set(["tuple", "reshape", "bitcast", "opt-barrier", "get-tuple-element"]);

export const forwardsValues = ({ opcode }: Instruction): boolean => FORWARDING.has(opcode);

/** Which values each instruction of one computation stands for, and how long they live. */
export class AliasAnalysis {
  readonly #values = new Map<Instruction, readonly HloValue[]>();
  readonly #origins = new Map<HloValue, HloValue>();
  /** All that the computation defines, in order. */
  readonly defined: HloValue[] = [];
  readonly results: readonly HloValue[];

  constructor(computation: Computation) {
    for (const [position, instruction] of computation.instructions.entries()) {
      if (instruction.opcode === "get-tuple-element")
        this.#values.set(instruction, [this.valuesOf(instruction.operands[0])[instruction.index]]);
      else
        this.#values.set(
          instruction,
          forwardsValues(instruction) ? this.operandValues(instruction) : this.#define(instruction, position),
        );
    }
    this.results = this.valuesOf(computation.root);
    for (const value of this.results) value.lastUse = Number.POSITIVE_INFINITY;
  }

  valuesOf(instruction: Instruction): readonly HloValue[] {
    return lookUp(this.#values, instruction);
  }

  operandValues({ operands }: Instruction): HloValue[] {
    return operands.flatMap((operand) => this.valuesOf(operand));
  }

  /** The first value in the chain of updates in place that ends in `value`. */
  originOf(value: HloValue): HloValue {
    return this.#origins.get(value) ?? value;
  }

  /** Whether `result` may be written over `operand`: the kernel reads each element of it only to make the same element. */
  mayShare(result: HloValue, operand: HloValue): boolean {
    const fusion = result.instruction;
    if (fusion.opcode !== "fusion" || byteWidth(result.shape.dtype) !== byteWidth(operand.shape.dtype)) return false;
    if (elementCount(result.shape.dimensions) !== elementCount(operand.shape.dimensions)) return false;
    const dependent = new Set<Instruction>();
    for (const inner of fusion.calls.instructions) {
      if (inner.opcode === "parameter" && this.valuesOf(fusion.operands[inner.number])[0] === operand)
        dependent.add(inner);
      else if (inner.operands.some((input) => dependent.has(input))) {
        if (!isElementwise(inner) && inner.opcode !== "reshape" && inner.opcode !== "tuple") return false;
        dependent.add(inner);
      }
    }
    return true;
  }

  #define(instruction: Instruction, position: number): HloValue[] {
    const operands = this.operandValues(instruction);
    for (const value of operands) {
      value.lastUse = position;
      value.readers.push(instruction);
    }
    const updated =
      instruction.opcode === "while"
        ? operands.length
        : instruction.opcode === "fusion"
          ? updatedOperandCount(instruction.calls.root)
          : 0;
    return leafShapes(instruction.shape).map(({ shape }, index) => {
      if (instruction.opcode === "while" && isInvariantSlot(instruction.body, index)) return operands[index];
      const overwrites = index < updated ? operands[index] : undefined;
      const value = { instruction, index, shape, position, lastUse: position, readers: [], overwrites };
      if (overwrites) this.#origins.set(value, this.originOf(overwrites));
      this.defined.push(value);
      return value;
    });
  }
}
