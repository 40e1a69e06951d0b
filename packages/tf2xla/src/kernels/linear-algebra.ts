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
import { broadcastBatches, broadcastTo, spread } from "./lib/broadcasting.js";
import { checkDimensions, checkRank, type Dimensions, type Kernels, mismatch, range } from "./lib/checks.js";
import { gatherAlong } from "./lib/indexing.js";
import { forEachIndex } from "./lib/loops.js";
import { argExtreme, PRODUCT, reduceWith, sum } from "./lib/monoids.js";

export function squareInput(context: XlaOpKernelContext): XlaOp {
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

/**
 * Eliminates column `k` below the diagonal, where it leaves the multipliers, after the row with the largest entry there
 * has changed places with row `k`.
 */
function eliminateColumn(k: XlaOp, [matrices, parity, origins]: XlaOp[]): XlaOp[] {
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
  const multipliers = spread(factors, matrices, [columnAxis]);
  const reduced = select(eq(columns, k), multipliers, sub(swapped, mul(multipliers, pivotRows)));
  const [row, other] = [positions(builder, origins.dimensions, rowAxis), spread(best, origins, [rowAxis])];
  return [
    select(and(gt(rows, k), ge(columns, k)), reduced, swapped),
    select(eq(best, k), parity, neg(parity)),
    gatherAlong(
      origins,
      select(eq(row, k), other, select(eq(row, other), broadcastTo(k, row.dimensions), row)),
      rowAxis,
      rowAxis,
    ),
  ];
}

/**
 * Gaussian elimination with partial pivoting of [n, n or more] matrices. The factors are U, and L below its diagonal.
 * The origins are the permutation of rows, and the parity is its sign.
 */
function eliminate(matrices: XlaOp): { factors: XlaOp; parity: XlaOp; origins: XlaOp } {
  const { builder, dtype, dimensions } = matrices;
  const even = filled(builder, dtype, dimensions.slice(0, -2), 1);
  const unmoved = positions(builder, dimensions.slice(0, -1), dimensions.length - 2);
  if (elementCount(dimensions) === 0) return { factors: matrices, parity: even, origins: unmoved };
  const order = dimensions[dimensions.length - 2];
  const [factors, parity, origins] = forEachIndex("eliminate", order, [matrices, even, unmoved], eliminateColumn);
  return { factors, parity, origins };
}

function solve(matrix: XlaOp, rhs: XlaOp): XlaOp {
  const axis = matrix.rank - 1;
  const order = matrix.dimensions[axis];
  if (elementCount(rhs.dimensions) === 0) return rhs;
  const { factors } = eliminate(concat([matrix, rhs], axis));
  return triangularSolve(
    part(factors, axis, 0, order),
    part(factors, axis, order, factors.dimensions[axis]),
    true,
    false,
    false,
    "NO_TRANSPOSE",
  );
}

/** The determinant is the parity times the product of the pivots. */
function pivotsOf(context: XlaOpKernelContext): { pivots: XlaOp; parity: XlaOp; last: Dimensions } {
  const { factors, parity } = eliminate(squareInput(context));
  return {
    pivots: sum(select(eq(diagonalNumbers(factors), 0), factors, 0), [factors.rank - 1]),
    parity,
    last: [factors.rank - 2],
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
  Lu: rounded((context) => {
    const { factors, origins } = eliminate(squareInput(context));
    return [factors, origins];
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
