import { dimensionsOf, type Instruction, type Window } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { delinearize, floorDiv, type Index, linearize, modulo, plus, times } from "../graph/index-expr.js";

type Indices = readonly Index[];

/** A dot or a convolution as `result[batch, row, column] = Σ lhs[batch, row, depth] * rhs[batch, depth, column]`. */
export interface Contraction {
  readonly batch: readonly number[];
  /** Tiles run along the last of these. */
  readonly rows: readonly number[];
  readonly columns: number;
  readonly depth: readonly number[];
  lhsIndex(batch: Indices, row: Indices, depth: Indices): Index[];
  rhsIndex(batch: Indices, depth: Indices, column: Index): Index[];
  resultIndex(batch: Indices, row: Indices, column: Index): Index[];
  /** The inverse of `resultIndex`. */
  locate(result: Indices): { batch: Indices; row: Indices; column: Index };
}

export const freeDimensions = (rank: number, ...taken: (readonly number[])[]): number[] =>
  Array.from({ length: rank }, (_, i) => i).filter((i) => !taken.some((list) => list.includes(i)));

export const isPadded = (window: Window): boolean =>
  window.some(({ paddingLow, paddingHigh, baseDilation }) => paddingLow !== 0 || paddingHigh !== 0 || baseDilation > 1);

/** The position in the operand of element `position` of the window at `output`. Padding has been made explicit. */
export const windowIndex = (window: Window, output: Indices, position: Indices): Index[] =>
  window.map(({ stride, windowDilation }, i) => plus(times(output[i], stride), times(position[i], windowDilation)));

function dotContraction(dot: Instruction<"dot">): Contraction {
  const [lhs, rhs] = dot.operands.map(dimensionsOf);
  const lhsFree = freeDimensions(lhs.length, dot.lhsBatchDims, dot.lhsContractingDims);
  const rhsFree = freeDimensions(rhs.length, dot.rhsBatchDims, dot.rhsContractingDims);
  const [rowSizes, columnSizes] = [lhsFree.map((i) => lhs[i]), rhsFree.map((i) => rhs[i])];
  const arrange = (dimensions: readonly number[], positions: Indices): Index[] =>
    dimensions.map((_, i) => positions[dimensions.indexOf(i)]);
  const batchRank = dot.lhsBatchDims.length;
  return {
    batch: dot.lhsBatchDims.map((i) => lhs[i]),
    rows: [elementCount(rowSizes)],
    columns: elementCount(columnSizes),
    depth: dot.lhsContractingDims.map((i) => lhs[i]),
    lhsIndex: (batch, [row], depth) =>
      arrange(
        [...dot.lhsBatchDims, ...lhsFree, ...dot.lhsContractingDims],
        [...batch, ...delinearize(row, rowSizes), ...depth],
      ),
    rhsIndex: (batch, depth, column) =>
      arrange(
        [...dot.rhsBatchDims, ...dot.rhsContractingDims, ...rhsFree],
        [...batch, ...depth, ...delinearize(column, columnSizes)],
      ),
    resultIndex: (batch, [row], column) => [
      ...batch,
      ...delinearize(row, rowSizes),
      ...delinearize(column, columnSizes),
    ],
    locate: (result) => ({
      batch: result.slice(0, batchRank),
      row: [linearize(result.slice(batchRank, batchRank + rowSizes.length), rowSizes)],
      column: linearize(result.slice(batchRank + rowSizes.length), columnSizes),
    }),
  };
}

/** A narrower image wastes too much of each tile, so its tiles run on across the ends of its lines. */
const MIN_TILED_WIDTH = 4;

/** For a channels-last convolution with no padding. Its feature groups are the batch. */
function convolutionContraction(convolution: Instruction<"convolution">): Contraction {
  const { window, featureGroupCount: groups } = convolution;
  const kernel = dimensionsOf(convolution.operands[1]);
  const depth = kernel.slice(0, -1);
  const [inputs, columns] = [depth[depth.length - 1], kernel[kernel.length - 1] / groups];
  const pixels = dimensionsOf(convolution).slice(0, -1);
  // Along one line, the rows of a tile are a constant distance apart. For a pointwise window they always are.
  const byLine =
    window.some(({ size, stride }) => size > 1 || stride > 1) && pixels[pixels.length - 1] >= MIN_TILED_WIDTH;
  const pixel = (row: Indices): Indices => (byLine ? row : delinearize(row[0], pixels));
  return {
    batch: [groups],
    rows: byLine ? pixels : [elementCount(pixels)],
    columns,
    depth,
    lhsIndex: ([group], row, position) => {
      const [image, ...spatial] = pixel(row);
      return [image, ...windowIndex(window, spatial, position), plus(times(group, inputs), position[window.length])];
    },
    rhsIndex: ([group], position, column) => [...position, plus(times(group, columns), column)],
    resultIndex: ([group], row, column) => [...pixel(row), plus(times(group, columns), column)],
    locate: (result) => ({
      batch: [floorDiv(result[pixels.length], columns)],
      row: byLine ? result.slice(0, -1) : [linearize(result.slice(0, -1), pixels)],
      column: modulo(result[pixels.length], columns),
    }),
  };
}

export const contractionOf = (instruction: Instruction<"dot" | "convolution">): Contraction =>
  instruction.opcode === "dot" ? dotContraction(instruction) : convolutionContraction(instruction);
