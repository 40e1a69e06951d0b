import { byteWidth } from "@hloom/shape";
import type { LoopBuilder, Operand } from "../kernel/loop/builder.js";
import type { Value } from "../kernel/loop/ir.js";
import { bitsOf, INFINITY, withSignOf } from "../kernel/math/primitives.js";
import type { FloatType } from "./routine.js";

/** Takes (x, y) to (cos x + sin y, cos y - sin x). */
export interface Rotation {
  readonly cos: Value;
  readonly sin: Value;
}

/** The arithmetic of numerical linear algebra in one type, with no branch, so that it serves vectors of matrices too. */
export class Floats {
  readonly bytes: number;
  /** Half the distance from 1 to the next number. */
  readonly epsilon: number;
  readonly #significandBits: number;
  readonly #bias: number;

  constructor(
    readonly b: LoopBuilder,
    readonly type: FloatType,
  ) {
    this.bytes = byteWidth(type);
    [this.#significandBits, this.#bias] = type === "f32" ? [23, 127] : [52, 1023];
    this.epsilon = 2 ** -(this.#significandBits + 1);
  }

  of(value: number): Value {
    return this.b.constant(this.type, value);
  }

  abs(x: Value): Value {
    return this.b.op("abs", x);
  }

  neg(x: Value): Value {
    return this.b.op("neg", x);
  }

  div(x: Operand, y: Value): Value {
    return this.b.op("div", x, y);
  }

  sqrt(x: Value): Value {
    return this.b.op("sqrt", x);
  }

  /** `sum - x * y`. Where `x` is the same for many, so is its negation. */
  lessProduct(sum: Value, x: Value, y: Value): Value {
    return this.b.mulAdd(this.neg(x), y, sum);
  }

  /** The larger of `size` and |x|. A NaN in `x` is passed over. */
  larger(size: Value, x: Value): Value {
    return this.b.op("pmax", size, this.abs(x));
  }

  isFinite(x: Value): Value {
    return this.b.compare("lt", this.abs(x), INFINITY);
  }

  /** A normal power of two near `size`, and its reciprocal. Scaling by them is exact, and keeps squares in range. */
  unitOf(size: Value): { unit: Value; inverse: Value } {
    const { b } = this;
    const place = 2 ** this.#significandBits;
    const bounded = b.op("pmin", b.op("pmax", this.of(2 ** (1 - this.#bias)), size), 2 ** (this.#bias - 1));
    const exponent = b.op("and", bitsOf(b, bounded), -place);
    return {
      unit: b.bitcast(exponent, this.type),
      inverse: b.bitcast(b.sub(2 * this.#bias * place, exponent), this.type),
    };
  }

  hypot(x: Value, y: Value): Value {
    const { b } = this;
    const { unit, inverse } = this.unitOf(this.larger(this.abs(x), y));
    const [p, q] = [b.mul(x, inverse), b.mul(y, inverse)];
    return b.mul(this.sqrt(b.mulAdd(p, p, b.mul(q, q))), unit);
  }

  /** The rotation that takes (x, y) to (length, 0), where the length has the sign of x. */
  givens(x: Value, y: Value): Rotation & { length: Value } {
    const { b } = this;
    const { unit, inverse } = this.unitOf(this.larger(this.abs(x), y));
    const [p, q] = [b.mul(x, inverse), b.mul(y, inverse)];
    const scaled = withSignOf(b, this.sqrt(b.mulAdd(p, p, b.mul(q, q))), x);
    const isDone = b.compare("eq", y, 0);
    return {
      cos: b.select(isDone, 1, this.div(p, scaled)),
      sin: b.select(isDone, 0, this.div(q, scaled)),
      length: b.select(isDone, x, b.mul(scaled, unit)),
    };
  }

  rotated({ cos, sin }: Rotation, x: Value, y: Value): [Value, Value] {
    const { b } = this;
    return [b.mulAdd(sin, y, b.mul(cos, x)), this.lessProduct(b.mul(cos, y), sin, x)];
  }

  /** The eigenvalue of [[p, off], [off, q]] that is nearer to `q`. */
  wilkinsonShift(p: Value, off: Value, q: Value): Value {
    const { b } = this;
    const half = b.mul(b.sub(p, q), 0.5);
    const shifted = this.lessProduct(q, off, this.div(off, b.add(half, withSignOf(b, this.hypot(half, off), half))));
    return b.select(b.compare("eq", off, 0), q, shifted);
  }

  /**
   * As `larfg`: `I - tau v vᵀ` takes a vector to (beta, 0, ...), where v is 1 and then `tailOfV` of each other element.
   * `largest` is the largest of those in size, and `squares` sums their squares once they are multiplied by its argument.
   */
  reflector(alpha: Value, largest: Value, squares: (inverse: Value) => Value) {
    const { b } = this;
    const { unit, inverse } = this.unitOf(this.larger(largest, alpha));
    const [first, sum] = [b.mul(alpha, inverse), squares(inverse)];
    const length = withSignOf(b, this.sqrt(b.mulAdd(first, first, sum)), alpha);
    const isDone = b.op("and", b.compare("eq", largest, 0), b.compare("eq", sum, 0));
    const pivot = b.select(isDone, 1, b.add(first, length));
    return {
      beta: b.select(isDone, alpha, b.mul(this.neg(length), unit)),
      tau: b.select(isDone, 0, this.div(pivot, length)),
      tailOfV: (x: Value): Value => this.div(b.mul(x, inverse), pivot),
    };
  }

  /** LAPACK's `info` after step `step`, which counts from 0: the first that has failed, counted from 1. */
  firstFailure(info: Value, hasFailed: Value, step: Operand): Value {
    const { b } = this;
    return b.select(b.op("and", b.compare("eq", info, 0), hasFailed), b.add(step, 1), info);
  }
}
