import type { DType } from "@hloom/shape";
import type { ComputationBuilder } from "./ir/computation-builder.js";
import { dimensionsOf, dtypeOf, type Instruction } from "./ir/instruction.js";
import type { BinaryOpcode, ComparisonDirection, UnaryOpcode } from "./ir/opcodes.js";

/** A number stands for a splat of the other operand's type and dimensions. */
export type Operand = Term | number | bigint;

/** An array with its builder, so that a formula reads from left to right: `x.times(x).plus(1).apply("sqrt")`. */
export class Term {
  constructor(
    readonly builder: ComputationBuilder,
    readonly instruction: Instruction,
  ) {}

  get dtype(): DType {
    return dtypeOf(this.instruction);
  }

  get dimensions(): readonly number[] {
    return dimensionsOf(this.instruction);
  }

  /** `operand` itself, or a splat of it that is shaped like this term. */
  like(operand: Operand): Term {
    return operand instanceof Term ? operand : this.wrap(this.builder.splatLike(this.instruction, operand));
  }

  apply(opcode: UnaryOpcode): Term {
    return this.wrap(this.builder.unary(opcode, this.instruction));
  }

  combine(opcode: BinaryOpcode, other: Operand): Term {
    return this.wrap(this.builder.binary(opcode, this.instruction, this.like(other).instruction));
  }

  is(direction: ComparisonDirection, other: Operand): Term {
    return this.wrap(this.builder.compare(direction, this.instruction, this.like(other).instruction));
  }

  convert(dtype: DType): Term {
    return this.wrap(this.builder.convert(this.instruction, dtype));
  }

  /** `replacement` where `predicate` holds, and this term elsewhere. */
  unless(predicate: Term, replacement: Operand): Term {
    return this.wrap(this.builder.select(predicate.instruction, this.like(replacement).instruction, this.instruction));
  }

  plus(other: Operand): Term {
    return this.combine("add", other);
  }

  minus(other: Operand): Term {
    return this.combine("subtract", other);
  }

  times(other: Operand): Term {
    return this.combine("multiply", other);
  }

  over(other: Operand): Term {
    return this.combine("divide", other);
  }

  and(other: Operand): Term {
    return this.combine("and", other);
  }

  or(other: Operand): Term {
    return this.combine("or", other);
  }

  negated(): Term {
    return this.apply("negate");
  }

  abs(): Term {
    return this.apply("abs");
  }

  squared(): Term {
    return this.times(this);
  }

  reciprocal(): Term {
    return this.like(1).over(this);
  }

  /** `value - this`. */
  takenFrom(value: number): Term {
    return this.like(value).minus(this);
  }

  negatedWhere(predicate: Term): Term {
    return this.unless(predicate, this.negated());
  }

  /** Another instruction of the same builder, as a term. */
  wrap(instruction: Instruction): Term {
    return new Term(this.builder, instruction);
  }
}
