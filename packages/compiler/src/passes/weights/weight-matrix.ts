import { type ComputationBuilder, dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { type Index, reshapeIndex } from "../../kernel/graph/index-expr.js";
import { freeDimensions } from "../../kernel/templates/contraction.js";
import { inversePermutation } from "../layout-normalization.js";

/** Smaller weights stay in the nearest cache however wide they are. */
export const MIN_NARROWED_BYTES = 16 * 1024;

/** An array of weights seen as `[batch, depth, columns]`. */
export class WeightMatrix {
  readonly batch: number;
  readonly depth: number;
  readonly columns: number;
  /** The size of the innermost dimension of the depth. */
  readonly innerDepth: number;
  readonly #order: readonly number[];

  /** `parts` are the array's `dimensions`, perhaps split further, and the two lists are of positions in it. */
  constructor(
    private readonly dimensions: readonly number[],
    private readonly batchParts: readonly number[],
    private readonly depthParts: readonly number[],
    private readonly parts = dimensions,
  ) {
    const lists = [batchParts, depthParts, freeDimensions(parts.length, batchParts, depthParts)];
    [this.batch, this.depth, this.columns] = lists.map((list) => elementCount(list.map((i) => parts[i])));
    this.innerDepth = depthParts.map((i) => parts[i]).findLast((size) => size > 1) ?? 1;
    this.#order = lists.flat();
  }

  /** The rhs of a product, or the table of a gather, whose rows count as columns here. */
  static of(op: Instruction<"dot" | "convolution" | "gather">): WeightMatrix {
    const sizes = dimensionsOf(op.operands[op.opcode === "gather" ? 0 : 1]);
    if (op.opcode === "gather") return new WeightMatrix(sizes, [], freeDimensions(sizes.length, op.startIndexMap));
    if (op.opcode === "dot") return new WeightMatrix(sizes, op.rhsBatchDims, op.rhsContractingDims);
    const [last, groups] = [sizes.length - 1, op.featureGroupCount];
    const grouped = sizes.toSpliced(last, 1, groups, sizes[last] / groups);
    return new WeightMatrix(sizes, [last], [...sizes.keys()].slice(0, last), grouped);
  }

  /** For `count` such arrays along a new first dimension. */
  stacked(count: number): WeightMatrix {
    const [batch, depth] = [this.batchParts, this.depthParts].map((list) => list.map((i) => i + 1));
    return new WeightMatrix([count, ...this.dimensions], [0, ...batch], depth, [count, ...this.parts]);
  }

  get sizes(): number[] {
    return [this.batch, this.depth, this.columns];
  }

  /** The array's index of an element. */
  indexAt(batch: Index, depth: Index, column: Index): Index[] {
    const ordered = reshapeIndex([batch, depth, column], this.sizes, this.#orderedParts);
    const index = inversePermutation(this.#order).map((i) => ordered[i]);
    return reshapeIndex(index, this.parts, this.dimensions);
  }

  arrange(builder: ComputationBuilder, array: Instruction): Instruction {
    return builder.reshape(builder.transpose(builder.reshape(array, this.parts), this.#order), this.sizes);
  }

  /** The inverse of `arrange`. */
  restore(builder: ComputationBuilder, matrix: Instruction): Instruction {
    const ordered = builder.reshape(matrix, this.#orderedParts);
    return builder.reshape(builder.transpose(ordered, inversePermutation(this.#order)), this.dimensions);
  }

  get #orderedParts(): number[] {
    return this.#order.map((i) => this.parts[i]);
  }
}

/** From `[batch, depth, columns]` to `[batch, panels, depth, width]`. Zeros fill up the last panel. */
export function toPanels(builder: ComputationBuilder, matrix: Instruction, width: number): Instruction {
  const [batch, depth, columns] = dimensionsOf(matrix);
  const panels = Math.ceil(columns / width);
  const padding = [0, 0, panels * width - columns].map((high) => ({ low: 0, high, interior: 0 }));
  const padded = builder.pad(matrix, builder.splat(dtypeOf(matrix), [], 0), padding);
  return builder.transpose(builder.reshape(padded, [batch, depth, panels, width]), [0, 2, 1, 3]);
}

/** The inverse of `toPanels`, in views alone. */
export function fromPanels(builder: ComputationBuilder, packed: Instruction, columns: number): Instruction {
  const [batch, panels, depth, width] = dimensionsOf(packed);
  const padded = builder.reshape(builder.transpose(packed, [0, 2, 1, 3]), [batch, depth, panels * width]);
  return builder.sliceInDimension(padded, 2, 0, columns);
}
