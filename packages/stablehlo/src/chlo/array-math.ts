import {
  type BinaryOpcode,
  type ComparisonDirection,
  type ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  type UnaryOpcode,
} from "@hloom/hlo";

/** A polynomial, from its highest power down, in the variable that runs from -1 to 1 between `low` and `high`. */
export interface Piece {
  readonly low: number;
  readonly high: number;
  readonly coefficients: readonly number[];
}

export type Fit = Readonly<Record<"f32" | "f64", readonly Piece[]>>;

type Operand = Term | number | bigint;

/** An array in a formula. Each method appends an elementwise op, and a number stands for its splat. */
export class Term {
  readonly builder: ComputationBuilder;
  readonly instruction: Instruction;

  constructor(builder: ComputationBuilder, instruction: Instruction) {
    this.builder = builder;
    this.instruction = instruction;
  }

  get isDouble(): boolean {
    return dtypeOf(this.instruction) === "f64";
  }

  /** `value` in this term's dtype and shape. */
  like(value: Operand): Term {
    if (value instanceof Term) return value;
    return this.wrap(this.builder.splat(dtypeOf(this.instruction), dimensionsOf(this.instruction), value));
  }

  wrap(instruction: Instruction): Term {
    return new Term(this.builder, instruction);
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

  /** `value - this`. */
  takenFrom(value: number): Term {
    return this.like(value).minus(this);
  }

  reciprocal(): Term {
    return this.like(1).over(this);
  }

  isInteger(): Term {
    return this.is("EQ", this.apply("floor"));
  }

  /** This term, but `replacement` wherever `condition` holds. */
  except(condition: Term, replacement: Operand): Term {
    return this.wrap(this.builder.select(condition.instruction, this.like(replacement).instruction, this.instruction));
  }

  negatedWhere(condition: Term): Term {
    return this.except(condition, this.apply("negate"));
  }

  /** By Horner's rule, from the highest power down. */
  polynomial(coefficients: readonly number[]): Term {
    return coefficients.slice(1).reduce((sum, c) => sum.times(this).plus(c), this.like(coefficients[0]));
  }

  /** The fitted function of this term. */
  fitted(fit: Fit): Term {
    const evaluate = ({ low, high, coefficients }: Piece) =>
      this.minus((low + high) / 2)
        .times(2 / (high - low))
        .polynomial(coefficients);
    const [first, ...rest] = fit[this.isDouble ? "f64" : "f32"];
    return rest.reduce((below, piece) => below.except(this.is("GT", piece.low), evaluate(piece)), evaluate(first));
  }
}
