import { invalidArgument } from "@hloom/status";
import type { HostTensor } from "../host-routine.js";
import { Matrix, type Vector } from "./matrix.js";

/** A tensor seen as one matrix, vector or scalar for each index of the batch. */
export class Batched {
  readonly #data: Float32Array | Float64Array | Int32Array;
  readonly #rows: number;
  readonly #columns: number;
  readonly #parts: number;

  constructor({ dtype, data }: HostTensor, [rows = 1, columns = 1]: readonly number[]) {
    this.#data = data as Float64Array;
    this.#rows = rows;
    this.#columns = columns;
    this.#parts = dtype.startsWith("c") ? 2 : 1;
  }

  /** A copy, to work in. */
  load(index: number): Matrix {
    const matrix = Matrix.zeros(this.#rows, this.#columns, this.#parts === 2);
    const { re, im } = matrix;
    this.#forEach(index, matrix, (stored, at) => {
      re[at] = this.#data[stored];
      if (im) im[at] = this.#data[stored + 1];
    });
    return matrix;
  }

  loadVector(index: number): Vector {
    return this.load(index).column(0);
  }

  store(index: number, matrix: Matrix): void {
    const { re, im } = matrix;
    this.#forEach(index, matrix, (stored, at) => {
      this.#data[stored] = re[at];
      if (im && this.#parts === 2) this.#data[stored + 1] = im[at];
    });
  }

  storeVector(index: number, { re, im, offset, stride, length }: Vector): void {
    this.store(index, new Matrix(re, im, offset, stride, 0, length, 1));
  }

  fill(index: number, value: number): void {
    const size = this.#rows * this.#columns * this.#parts;
    this.#data.fill(value, index * size, (index + 1) * size);
  }

  #forEach(index: number, matrix: Matrix, visit: (stored: number, at: number) => void): void {
    let stored = index * this.#rows * this.#columns * this.#parts;
    for (let i = 0; i < this.#rows; i++) {
      for (let j = 0; j < this.#columns; j++, stored += this.#parts) visit(stored, matrix.indexOf(i, j));
    }
  }
}

export type LapackType = "f32" | "f64" | "c64" | "c128";

/** One call of a LAPACK target. It checks each tensor and attribute as the routine asks for it. */
export class LapackCall {
  constructor(
    readonly target: string,
    readonly dtype: LapackType,
    readonly operands: readonly HostTensor[],
    readonly results: readonly HostTensor[],
    readonly config: string,
    /** An operand that is a batch of matrices. */
    readonly matrixOperand: number,
  ) {}

  get isComplex(): boolean {
    return this.dtype.startsWith("c");
  }

  get realType(): LapackType {
    return this.dtype === "f32" || this.dtype === "c64" ? "f32" : "f64";
  }

  get complexType(): LapackType {
    return this.realType === "f32" ? "c64" : "c128";
  }

  get batchShape(): readonly number[] {
    return this.#shapeOf(this.matrixOperand, 2).slice(0, -2);
  }

  /** The last `rank` dimensions of an operand. */
  sizeOf(operand: number, rank = 2): readonly number[] {
    return this.#shapeOf(operand, rank).slice(-rank);
  }

  operand(index: number, size: readonly number[], dtype: string = this.dtype): Batched {
    return this.#batched(`operand ${index}`, this.operands[index], size, dtype);
  }

  result(index: number, size: readonly number[], dtype: string = this.dtype): Batched {
    return this.#batched(`result ${index}`, this.results[index], size, dtype);
  }

  info(index: number): Batched {
    return this.result(index, [], "s32");
  }

  /** An option such as `uplo`, which the program gives as an ASCII code. */
  letter(name: string, allowed: string): string {
    const letter = String.fromCharCode(this.integer(name));
    if (allowed.includes(letter)) return letter;
    throw this.fail(`expected ${name} to be the code of one of ${[...allowed].join(", ")}, got ${this.integer(name)}`);
  }

  /** An attribute of the MLIR dictionary; `true` is 1. */
  integer(name: string): number {
    const value = new RegExp(`\\b${name}\\s*=\\s*(-?\\d+|true|false)`).exec(this.config)?.[1];
    if (value === undefined)
      throw this.fail(`expected the attribute ${name} in the backend config, got "${this.config}"`);
    return value === "true" ? 1 : Number(value) || 0;
  }

  fail(message: string): Error {
    return invalidArgument(`${this.target}: ${message}`);
  }

  #shapeOf(index: number, rank: number): readonly number[] {
    const operand = this.operands[index];
    if (operand?.shape.length >= rank) return operand.shape;
    throw this.fail(`expected operand ${index} to have at least ${rank} dimensions, got ${describe(operand)}`);
  }

  #batched(place: string, tensor: HostTensor | undefined, size: readonly number[], dtype: string): Batched {
    const expected = `${dtype}[${[...this.batchShape, ...size]}]`;
    if (tensor && describe(tensor) === expected) return new Batched(tensor, size);
    throw this.fail(`expected ${place} to be ${expected}, got ${describe(tensor)}`);
  }
}

const describe = (tensor: HostTensor | undefined): string => (tensor ? `${tensor.dtype}[${tensor.shape}]` : "none");

/** Checks a call, and returns what to do for each matrix of its batch. */
export type Binding = (call: LapackCall) => (index: number) => void;
