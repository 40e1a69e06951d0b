import type { XlaOp } from "@hloom/hlo";
import {
  abs,
  and,
  cholesky,
  conj,
  convertElementType,
  div,
  eq,
  ge,
  gt,
  le,
  log,
  max,
  mul,
  neg,
  select,
  sign,
  sub,
  triangularSolve,
} from "@hloom/hlo/ops";
import { elementCount } from "@hloom/shape";
import type { XlaOpKernelContext } from "./context.js";
import { diagonalNumbers } from "./diagonals.js";
import { rounded } from "./lib/adapters.js";
import { concat, filled, part, positions, transposeMatrices, widened } from "./lib/arrays.js";
import { broadcastBatches, spread } from "./lib/broadcasting.js";
import { checkDimensions, checkRank, type Dimensions, type Kernels, mismatch, range } from "./lib/checks.js";
import { gatherAlong } from "./lib/indexing.js";
import { forEachIndex } from "./lib/loops.js";
import { argExtreme, PRODUCT, reduceWith, sum } from "./lib/monoids.js";

function squareInput(context: XlaOpKernelContext): XlaOp {
  const x = widened(context.input(0));
  checkRank("the matrix", x, 2, Infinity);
  if (x.dimensions.at(-1) !== x.dimensions.at(-2)) throw mismatch("the matrix", "square", `shape [${x.dimensions}]`);
  return context.hasAttr("adjoint") && context.boolAttr("adjoint") ? conj(transposeMatrices(x)) : x;
}

function rhsInput(context: XlaOpKernelContext, matrix: XlaOp): XlaOp[] {
  const rhs = widened(context.input("rhs"));
  checkRank("rhs", rhs, 2, Infinity);
  checkDimensions("a column of rhs", rhs.dimensions.slice(-2, -1), matrix.dimensions.slice(-1));
  return broadcastBatches(matrix, rhs);
}

/** Clears column `k` below the diagonal, after the row with the largest entry there has changed places with row `k`. */
function eliminateColumn(k: XlaOp, matrices: XlaOp, parity: XlaOp): XlaOp[] {
  const { builder, dimensions, rank } = matrices;
  const [rowAxis, columnAxis] = [rank - 2, rank - 1];
  const line = (x: XlaOp, axis: number) => gatherAlong(x, k, axis);
  const column = line(matrices, columnAxis);
  const candidates = select(ge(positions(builder, column.dimensions, rowAxis), k), abs(column), -1);
  const best = max(argExtreme(candidates, rowAxis, true), k);
  const [rows, columns] = [positions(builder, dimensions, rowAxis), positions(builder, dimensions, columnAxis)];
  const pivotRow = gatherAlong(matrices, best, rowAxis, rowAxis);
  const pivotRows = spread(pivotRow, matrices, [rowAxis]);
  const displaced = select(
    eq(rows, best, range(rowAxis)),
    spread(line(matrices, rowAxis), matrices, [rowAxis]),
    matrices,
  );
  const swapped = select(eq(rows, k), pivotRows, displaced);
  const pivot = line(pivotRow, rowAxis);
  const factors = div(line(swapped, columnAxis), select(eq(pivot, 0), 1, pivot), range(rowAxis));
  const reduced = sub(swapped, mul(spread(factors, matrices, [columnAxis]), pivotRows));
  return [select(and(gt(rows, k), gt(columns, k)), reduced, swapped), select(eq(best, k), parity, neg(parity))];
}

/**
 * Gaussian elimination with partial pivoting of [n, n or more] matrices. Only the upper triangle of the result has a
 * meaning. The parity is the sign of the permutation of rows.
 */
function eliminate(matrices: XlaOp): { upper: XlaOp; parity: XlaOp } {
  const { builder, dtype, dimensions } = matrices;
  const even = filled(builder, dtype, dimensions.slice(0, -2), 1);
  if (elementCount(dimensions) === 0) return { upper: matrices, parity: even };
  const order = dimensions[dimensions.length - 2];
  const [upper, parity] = forEachIndex("eliminate", order, [matrices, even], (k, state) =>
    eliminateColumn(k, state[0], state[1]),
  );
  return { upper, parity };
}

function solve(matrix: XlaOp, rhs: XlaOp): XlaOp {
  const axis = matrix.rank - 1;
  const order = matrix.dimensions[axis];
  if (elementCount(rhs.dimensions) === 0) return rhs;
  const { upper } = eliminate(concat([matrix, rhs], axis));
  return triangularSolve(
    part(upper, axis, 0, order),
    part(upper, axis, order, upper.dimensions[axis]),
    true,
    false,
    false,
    "NO_TRANSPOSE",
  );
}

/** The determinant is the parity times the product of the pivots. */
function pivotsOf(context: XlaOpKernelContext): { pivots: XlaOp; parity: XlaOp; last: Dimensions } {
  const { upper, parity } = eliminate(squareInput(context));
  return {
    pivots: sum(select(eq(diagonalNumbers(upper), 0), upper, 0), [upper.rank - 1]),
    parity,
    last: [upper.rank - 2],
  };
}

export const linearAlgebraKernels: Kernels = {
  Cholesky: rounded((context) => {
    const x = squareInput(context);
    return [select(le(diagonalNumbers(x), 0), cholesky(x, true), 0)];
  }),
  LogMatrixDeterminant: rounded((context) => {
    const { pivots, parity, last } = pivotsOf(context);
    return [mul(parity, reduceWith(PRODUCT, sign(pivots), last)), sum(log(abs(pivots)), last)];
  }),
  MatrixDeterminant: rounded((context) => {
    const { pivots, parity, last } = pivotsOf(context);
    return [mul(parity, reduceWith(PRODUCT, pivots, last))];
  }),
  MatrixInverse: rounded((context) => {
    const x = squareInput(context);
    return [solve(x, convertElementType(eq(diagonalNumbers(x), 0), x.dtype))];
  }),
  MatrixSolve: rounded((context) => {
    const [matrix, rhs] = rhsInput(context, squareInput(context));
    return [solve(matrix, rhs)];
  }),
  MatrixTriangularSolve: rounded((context) => {
    const [matrix, rhs] = rhsInput(context, squareInput(context));
    return [
      triangularSolve(
        matrix,
        rhs,
        true,
        context.boolAttr("lower") !== context.boolAttr("adjoint"),
        false,
        "NO_TRANSPOSE",
      ),
    ];
  }),
};
