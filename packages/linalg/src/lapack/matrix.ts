import { type Complex, complex, ONE } from "./scalar.js";

/** A strided view of doubles. Real data has no `im`, and takes the real loop of each operation. */
export class Vector {
  constructor(
    readonly re: Float64Array,
    readonly im: Float64Array | undefined,
    readonly offset: number,
    readonly stride: number,
    readonly length: number,
  ) {}

  static zeros(length: number, isComplex: boolean): Vector {
    return new Vector(new Float64Array(length), isComplex ? new Float64Array(length) : undefined, 0, 1, length);
  }

  get(i: number): Complex {
    const at = this.offset + i * this.stride;
    return complex(this.re[at], this.im?.[at]);
  }

  set(i: number, value: Complex): void {
    const at = this.offset + i * this.stride;
    this.re[at] = value.re;
    if (this.im) this.im[at] = value.im;
  }

  slice(start: number, end = this.length): Vector {
    return new Vector(this.re, this.im, this.offset + start * this.stride, this.stride, end - start);
  }

  reversed(): Vector {
    return new Vector(this.re, this.im, this.offset + (this.length - 1) * this.stride, -this.stride, this.length);
  }

  update(change: (value: Complex, i: number) => Complex): this {
    for (let i = 0; i < this.length; i++) this.set(i, change(this.get(i), i));
    return this;
  }

  copy(): Vector {
    return Vector.zeros(this.length, this.im !== undefined).update((_, i) => this.get(i));
  }

  swap(other: Vector): void {
    this.update((value, i) => {
      const theirs = other.get(i);
      other.set(i, value);
      return theirs;
    });
  }

  /** The position of the first element that is largest by `size`. */
  largestAt(size: (value: Complex) => number): number {
    let best = 0;
    for (let i = 1; i < this.length; i++) if (size(this.get(i)) > size(this.get(best))) best = i;
    return best;
  }

  /** The largest part of any element, or NaN if there is one. */
  maxAbs(): number {
    const { re, im, stride, length } = this;
    let largest = 0;
    for (let k = 0, i = this.offset; k < length; k++, i += stride) {
      largest = Math.max(largest, Math.abs(re[i]), im ? Math.abs(im[i]) : 0);
    }
    return largest;
  }

  /** The Euclidean norm, with no overflow or underflow on the way. */
  norm(): number {
    const { re, im, stride, length } = this;
    const unit = this.maxAbs();
    if (unit === 0 || !Number.isFinite(unit)) return unit;
    let sum = 0;
    for (let k = 0, i = this.offset; k < length; k++, i += stride) {
      sum += (re[i] / unit) ** 2 + (im ? (im[i] / unit) ** 2 : 0);
    }
    return unit * Math.sqrt(sum);
  }

  /** `this += factor * x` */
  addScaled({ re: a, im: b }: Complex, x: Vector): void {
    const { re, im, stride, length } = this;
    const { re: xRe, im: xIm, stride: step } = x;
    if (!im || !xIm) {
      for (let k = 0, i = this.offset, j = x.offset; k < length; k++, i += stride, j += step) re[i] += a * xRe[j];
      return;
    }
    for (let k = 0, i = this.offset, j = x.offset; k < length; k++, i += stride, j += step) {
      re[i] += a * xRe[j] - b * xIm[j];
      im[i] += a * xIm[j] + b * xRe[j];
    }
  }

  /** `conj(this) · x` */
  dot(x: Vector): Complex {
    const { re, im, stride, length } = this;
    const { re: xRe, im: xIm, stride: step } = x;
    let sumRe = 0;
    let sumIm = 0;
    if (!im || !xIm) {
      for (let k = 0, i = this.offset, j = x.offset; k < length; k++, i += stride, j += step) sumRe += re[i] * xRe[j];
      return complex(sumRe);
    }
    for (let k = 0, i = this.offset, j = x.offset; k < length; k++, i += stride, j += step) {
      sumRe += re[i] * xRe[j] + im[i] * xIm[j];
      sumIm += re[i] * xIm[j] - im[i] * xRe[j];
    }
    return complex(sumRe, sumIm);
  }

  /** `(this, other) = (cos * this + sin * other, cos * other - sin * this)` */
  rotate(other: Vector, cos: number, sin: number): void {
    const { stride, length } = this;
    const turn = (xs: Float64Array, ys: Float64Array) => {
      for (let k = 0, i = this.offset, j = other.offset; k < length; k++, i += stride, j += other.stride) {
        const x = xs[i];
        xs[i] = cos * x + sin * ys[j];
        ys[j] = cos * ys[j] - sin * x;
      }
    };
    turn(this.re, other.re);
    if (this.im && other.im) turn(this.im, other.im);
  }
}

/** A strided view like `Vector`. Every precision is computed in double, and rounded when it is stored. */
export class Matrix {
  constructor(
    readonly re: Float64Array,
    readonly im: Float64Array | undefined,
    readonly offset: number,
    readonly rowStride: number,
    readonly columnStride: number,
    readonly rows: number,
    readonly columns: number,
  ) {}

  /** Column-major, since the algorithms work down columns. */
  static zeros(rows: number, columns: number, isComplex: boolean): Matrix {
    const { re, im } = Vector.zeros(rows * columns, isComplex);
    return new Matrix(re, im, 0, 1, rows, rows, columns);
  }

  static identity(rows: number, columns: number, isComplex: boolean): Matrix {
    const matrix = Matrix.zeros(rows, columns, isComplex);
    matrix.diagonal().update(() => ONE);
    return matrix;
  }

  get isComplex(): boolean {
    return this.im !== undefined;
  }

  indexOf(row: number, column: number): number {
    return this.offset + row * this.rowStride + column * this.columnStride;
  }

  real(row: number, column: number): number {
    return this.re[this.indexOf(row, column)];
  }

  get(row: number, column: number): Complex {
    const at = this.indexOf(row, column);
    return complex(this.re[at], this.im?.[at]);
  }

  set(row: number, column: number, value: Complex): void {
    const at = this.indexOf(row, column);
    this.re[at] = value.re;
    if (this.im) this.im[at] = value.im;
  }

  column(column: number, start = 0, end = this.rows): Vector {
    return new Vector(this.re, this.im, this.indexOf(start, column), this.rowStride, end - start);
  }

  row(row: number, start = 0, end = this.columns): Vector {
    return new Vector(this.re, this.im, this.indexOf(row, start), this.columnStride, end - start);
  }

  diagonal(): Vector {
    const length = Math.min(this.rows, this.columns);
    return new Vector(this.re, this.im, this.offset, this.rowStride + this.columnStride, length);
  }

  block(row: number, column: number, rowEnd = this.rows, columnEnd = this.columns): Matrix {
    const { re, im, rowStride, columnStride } = this;
    return new Matrix(re, im, this.indexOf(row, column), rowStride, columnStride, rowEnd - row, columnEnd - column);
  }

  transposed(): Matrix {
    return new Matrix(this.re, this.im, this.offset, this.columnStride, this.rowStride, this.columns, this.rows);
  }

  /** With the order of both rows and columns reversed, which exchanges the upper and the lower triangle. */
  reversed(): Matrix {
    const { re, im, rowStride, columnStride, rows, columns } = this;
    return new Matrix(re, im, this.indexOf(rows - 1, columns - 1), -rowStride, -columnStride, rows, columns);
  }

  /** A new matrix of the same size. */
  map(change: (value: Complex, row: number, column: number) => Complex, isComplex = this.isComplex): Matrix {
    const result = Matrix.zeros(this.rows, this.columns, isComplex);
    for (let j = 0; j < this.columns; j++) {
      for (let i = 0; i < this.rows; i++) result.set(i, j, change(this.get(i, j), i, j));
    }
    return result;
  }

  adjoint(): Matrix {
    return this.transposed().map(({ re, im }) => complex(re, -im));
  }

  maxAbs(): number {
    let largest = 0;
    for (let j = 0; j < this.columns; j++) largest = Math.max(largest, this.column(j).maxAbs());
    return largest;
  }
}

/** A power of two near the largest element of `a`: dividing by it is exact, and keeps squares in range. */
export function unitOf(a: Matrix): number {
  return 2 ** Math.max(Math.min(Math.round(Math.log2(a.maxAbs() || 1)), 1000), -1000);
}

export const realParts = (vector: Vector): Float64Array =>
  Float64Array.from({ length: vector.length }, (_, i) => vector.get(i).re);

export const realVector = (values: ArrayLike<number>): Vector =>
  new Vector(Float64Array.from(values), undefined, 0, 1, values.length);

/** A new matrix whose first columns are those of `a` that `order` names, followed by the rest as they are. */
export const withColumnOrder = (a: Matrix, order: readonly number[]): Matrix =>
  a.map((_, i, j) => a.get(i, order[j] ?? j));
