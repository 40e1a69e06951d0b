import { type ComparisonDirection, type ComputationBuilder, dimensionsOf, type Instruction, Term } from "@hloom/hlo";

/** A batch of matrices, in the last two dimensions of an array. */
export class Matrices {
  readonly batch: readonly number[];
  readonly rows: number;
  readonly columns: number;

  constructor(
    readonly builder: ComputationBuilder,
    readonly value: Instruction,
  ) {
    this.batch = dimensionsOf(value).slice(0, -2);
    [this.rows, this.columns] = dimensionsOf(value).slice(-2);
  }

  get term(): Term {
    return new Term(this.builder, this.value);
  }

  wrap(value: Instruction | Term): Matrices {
    return new Matrices(this.builder, value instanceof Term ? value.instruction : value);
  }

  rowsFrom(start: number, end = this.rows): Matrices {
    return this.wrap(this.builder.sliceInDimension(this.value, this.batch.length, start, end));
  }

  columnsFrom(start: number, end = this.columns): Matrices {
    return this.wrap(this.builder.sliceInDimension(this.value, this.batch.length + 1, start, end));
  }

  part([top, bottom]: readonly number[], [left, right]: readonly number[]): Matrices {
    return this.wrap(
      this.builder.slice(this.value, [...this.batch.map(() => 0), top, left], [...this.batch, bottom, right]),
    );
  }

  /** With `block` in place of the elements from `row` and `column` on. */
  with(block: Matrices, row: number, column: number): Matrices {
    const starts = [...this.batch.map(() => 0), row, column].map((start) => this.builder.splat("s32", [], start));
    return this.wrap(this.builder.add({ opcode: "dynamic-update-slice" }, [this.value, block.value, ...starts]));
  }

  transposed(): Matrices {
    const rank = this.batch.length;
    return this.wrap(this.builder.transpose(this.value, [...this.batch.keys(), rank + 1, rank]));
  }

  above(...others: Matrices[]): Matrices {
    return this.#joined(others, this.batch.length);
  }

  beside(...others: Matrices[]): Matrices {
    return this.#joined(others, this.batch.length + 1);
  }

  times(other: Matrices): Matrices {
    const batch = [...this.batch.keys()];
    const contraction = { lhsContractingDims: [batch.length + 1], rhsContractingDims: [batch.length] };
    const dot = { opcode: "dot", lhsBatchDims: batch, rhsBatchDims: batch, ...contraction } as const;
    return this.wrap(this.builder.add(dot, [this.value, other.value]));
  }

  minus(other: Matrices): Matrices {
    return this.wrap(this.term.minus(other.term));
  }

  /** With `replacement` wherever the row's number compares so with the column's. */
  unlessRowIs(direction: ComparisonDirection, replacement: Matrices | number): Matrices {
    const { term, builder, batch } = this;
    const [row, column] = [0, 1].map((i) => term.wrap(builder.iota("s32", term.dimensions, batch.length + i)));
    return this.wrap(
      term.unless(row.is(direction, column), typeof replacement === "number" ? replacement : replacement.term),
    );
  }

  /** Of square matrices. */
  diagonal(): Term {
    const { builder, batch, rows } = this;
    const [flat, along] = [
      builder.reshape(this.value, [...batch, rows * rows]),
      (others: number, own: number) => [...batch.map(() => others), own],
    ];
    return new Term(builder, builder.slice(flat, along(0, 0), dimensionsOf(flat), along(1, rows + 1)));
  }

  zeros(rows: number, columns: number): Matrices {
    return this.wrap(this.builder.splat(this.term.dtype, [...this.batch, rows, columns], 0));
  }

  /** Row i times element i of a batch of vectors. */
  rowsScaledBy(factors: Instruction): Matrices {
    const { term } = this;
    return this.wrap(
      term.times(term.wrap(this.builder.broadcast(factors, term.dimensions, [...dimensionsOf(factors).keys()]))),
    );
  }

  /** Row i is row `order[i]` of these. */
  rowsInOrder(order: Instruction): Matrices {
    const batch = [...this.batch.keys()];
    const gather = {
      opcode: "gather",
      offsetDims: [batch.length + 1],
      collapsedSliceDims: [batch.length],
      startIndexMap: [batch.length],
      operandBatchingDims: batch,
      startIndicesBatchingDims: batch,
      indexVectorDim: batch.length + 1,
      sliceSizes: [...batch.map(() => 1), 1, this.columns],
    } as const;
    return this.wrap(this.builder.add(gather, [this.value, order]));
  }

  #joined(others: readonly Matrices[], dimension: number): Matrices {
    const parts = [this, ...others].filter(({ rows, columns }) => rows * columns > 0).map(({ value }) => value);
    return this.wrap(this.builder.concatenate(parts, dimension));
  }
}
