import type { XlaOp } from "@hloom/hlo";
import {
  and,
  broadcast,
  broadcastInDim,
  collapse,
  convertElementType,
  eq,
  ge,
  le,
  lt,
  maxValue,
  neg,
  padInDim,
  reshape,
  scalarLike,
  select,
  sliceInDim,
  sub,
} from "@hloom/hlo/ops";
import { elementCount } from "@hloom/shape";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { unary } from "./lib/adapters.js";
import { flatten, positions, table } from "./lib/arrays.js";
import { broadcastTo } from "./lib/broadcasting.js";
import {
  checkDimensions,
  checkRange,
  checkRank,
  type Dimensions,
  type Kernels,
  mismatch,
  perAxisInput,
  range,
  tabulate,
} from "./lib/checks.js";
import { take } from "./lib/indexing.js";
import type { Pair } from "./lib/windows.js";

/** Diagonals `low` to `high` of a matrix, stored as rows from the highest down, each padded to the longest. */
interface Band {
  readonly rows: number;
  readonly columns: number;
  readonly low: number;
  readonly high: number;
  /** The dimensions of the stored form. */
  readonly stored: Dimensions;
  readonly longest: number;
  readonly length: (diagonal: number) => number;
  /** Where a diagonal starts within its row of the stored form. */
  readonly offset: (diagonal: number) => number;
}

const hasOffsets = (context: XlaOpKernelContext): boolean => /V[23]$/.test(context.opType);

function offsetsOf(context: XlaOpKernelContext): Pair {
  const k = hasOffsets(context) ? perAxisInput(context, "k") : [0];
  if (k.length < 1 || k.length > 2 || k[0] > k[k.length - 1])
    throw mismatch("k", "one offset, or a lower and a higher one", `[${k}]`);
  return [k[0], k[k.length - 1]];
}

function bandOf(context: XlaOpKernelContext, rows: number, columns: number): Band {
  const [low, high] = offsetsOf(context);
  const [above, below] = (context.hasAttr("align") ? context.stringAttr("align") : "LEFT_LEFT").split("_");
  const longest = Math.min(rows + Math.min(high, 0), columns - Math.max(low, 0));
  const length = (diagonal: number) => Math.min(rows + Math.min(diagonal, 0), columns - Math.max(diagonal, 0));
  const offset = (diagonal: number) => ((diagonal >= 0 ? above : below) === "LEFT" ? 0 : longest - length(diagonal));
  return {
    rows,
    columns,
    low,
    high,
    longest,
    length,
    offset,
    stored: low === high ? [longest] : [high - low + 1, longest],
  };
}

function bandOfInput(context: XlaOpKernelContext): Band {
  checkRank("the input", context.input(0), 2, Infinity);
  const [rows, columns] = context.inputShape(0).slice(-2);
  for (const k of offsetsOf(context)) if (k !== 0) checkRange("k", k, 1 - rows, columns - 1);
  return bandOf(context, rows, columns);
}

/** Column less row, for each element of a stack of matrices. */
export const diagonalNumbers = ({ builder, dimensions, rank }: XlaOp): XlaOp =>
  sub(positions(builder, dimensions, rank - 1), positions(builder, dimensions, rank - 2));

function setBand(matrices: XlaOp, diagonals: XlaOp, band: Band): XlaOp {
  const { rows, columns, low, high, longest } = band;
  const batch = matrices.dimensions.slice(0, -2);
  checkDimensions("the diagonal", diagonals.dimensions, [...batch, ...band.stored]);
  const numbers = diagonalNumbers(matrices);
  if (low === high) {
    // One diagonal has an element for each row from the first on, or else for each column.
    const axis = batch.length + (low >= 0 ? 0 : 1);
    const line = padInDim(diagonals, scalarLike(diagonals, 0), batch.length, 0, matrices.dimensions[axis] - longest);
    return select(
      eq(numbers, low),
      broadcastInDim(line, matrices.dimensions, [...range(batch.length), axis]),
      matrices,
    );
  }
  const sources = tabulate(rows * columns, (i) => {
    const [row, column] = [Math.floor(i / columns), i % columns];
    const diagonal = column - row;
    return diagonal < low || diagonal > high
      ? 0
      : (high - diagonal) * longest + band.offset(diagonal) + Math.min(row, column);
  });
  const values = take(collapse(diagonals, range(2, batch.length)), batch.length, sources, [rows, columns]);
  return select(and(ge(numbers, low), le(numbers, high)), values, matrices);
}

const paddingOf = (context: XlaOpKernelContext): XlaOp =>
  hasOffsets(context) ? reshape(context.input("padding_value"), []) : scalarLike(context.input(0), 0);

const matrixDiag: XlaOpKernel = (context) => {
  const [diagonals, [low, high]] = [context.input(0), offsetsOf(context)];
  const storedRank = low === high ? 1 : 2;
  checkRank("the diagonal", diagonals, storedRank, Infinity);
  const longest = diagonals.dimensions[diagonals.rank - 1];
  const least = [longest - Math.min(high, 0), longest + Math.max(low, 0)];
  const given = ["num_rows", "num_cols"].map((name, i) => {
    const size = hasOffsets(context) ? context.constantInputAsInt(name) : -1;
    return size === -1 ? undefined : checkRange(name, size, least[i]);
  });
  const square = given.every((size) => size === undefined);
  const [rows, columns] = given.map((size, i) => size ?? (square ? Math.max(...least) : least[i]));
  const blank = broadcast(paddingOf(context), [...diagonals.dimensions.slice(0, -storedRank), rows, columns]);
  return setBand(blank, diagonals, bandOf(context, rows, columns));
};

const matrixDiagPart: XlaOpKernel = (context) => {
  const x = context.input(0);
  const band = bandOfInput(context);
  const sources = tabulate(elementCount(band.stored), (i) => {
    const diagonal = band.high - Math.floor(i / band.longest);
    const step = (i % band.longest) - band.offset(diagonal);
    if (step < 0 || step >= band.length(diagonal)) return -1;
    return (step - Math.min(diagonal, 0)) * band.columns + step + Math.max(diagonal, 0);
  });
  const values = take(
    collapse(x, range(2, x.rank - 2)),
    x.rank - 2,
    sources.map((source) => Math.max(source, 0)),
    band.stored,
  );
  if (!sources.includes(-1)) return values;
  const present = table(
    x.builder,
    "pred",
    band.stored,
    sources.map((source) => source >= 0),
  );
  return select(broadcastTo(present, values.dimensions), values, paddingOf(context));
};

const matrixSetDiag: XlaOpKernel = (context) => setBand(context.input(0), context.input(1), bandOfInput(context));

const matrixBandPart: XlaOpKernel = (context) => {
  const x = context.input(0);
  checkRank("the input", x, 2, Infinity);
  const [below, above] = ["num_lower", "num_upper"].map((name) =>
    convertElementType(reshape(context.input(name), []), "s32"),
  );
  const numbers = diagonalNumbers(x);
  const within = (distance: XlaOp, limit: XlaOp) =>
    le(distance, select(lt(limit, 0), maxValue(x.builder, "s32"), limit));
  return select(and(within(neg(numbers), below), within(numbers, above)), x, 0);
};

const diag = unary((x) => {
  checkRank("the diagonal", x, 1, Infinity);
  const square = broadcast(flatten(x), [elementCount(x.dimensions)]);
  return reshape(select(eq(diagonalNumbers(square), 0), square, 0), [...x.dimensions, ...x.dimensions]);
});

const diagPart = unary((x) => {
  const half = x.dimensions.slice(0, Math.floor(x.rank / 2));
  checkDimensions("the input", x.dimensions, [...half, ...half]);
  const count = elementCount(half);
  return reshape(sliceInDim(flatten(x), 0, count * count, count + 1, 0), half);
});

export const diagonalKernels: Kernels = {
  Diag: diag,
  DiagPart: diagPart,
  MatrixBandPart: matrixBandPart,
  MatrixDiag: matrixDiag,
  MatrixDiagPart: matrixDiagPart,
  MatrixDiagPartV2: matrixDiagPart,
  MatrixDiagPartV3: matrixDiagPart,
  MatrixDiagV2: matrixDiag,
  MatrixDiagV3: matrixDiag,
  MatrixSetDiag: matrixSetDiag,
  MatrixSetDiagV2: matrixSetDiag,
  MatrixSetDiagV3: matrixSetDiag,
};
