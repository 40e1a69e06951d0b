import type { XlaOp } from "@hloom/hlo";
import { conj, convertElementType, dotGeneral } from "@hloom/hlo/ops";
import type { DType } from "@hloom/shape";
import type { XlaOpKernelContext } from "./context.js";
import { broadcastBatches } from "./lib/broadcasting.js";
import { checkRank, type Kernels, range } from "./lib/checks.js";

/** `x @ y` of stacks of matrices, in `dtype`, with either of them transposed. */
function matMul(dtype: DType, lhs: XlaOp, rhs: XlaOp, transposeLhs: boolean, transposeRhs: boolean): XlaOp {
  const operands = [lhs, rhs].map((operand) => convertElementType(operand, dtype));
  // One matrix on the right serves the whole stack without being repeated.
  const [x, y] = rhs.rank === 2 ? operands : broadcastBatches(operands[0], operands[1]);
  const batch = range(y.rank - 2);
  return dotGeneral(x, y, {
    lhsBatchDims: batch,
    rhsBatchDims: batch,
    lhsContractingDims: [x.rank - (transposeLhs ? 2 : 1)],
    rhsContractingDims: [y.rank - (transposeRhs ? 1 : 2)],
  });
}

export const matrixProduct = (x: XlaOp, y: XlaOp): XlaOp => matMul(x.dtype, x, y, false, false);

export const plainMatMul = (context: XlaOpKernelContext): XlaOp => {
  for (const name of ["a", "b"]) checkRank(name, context.input(name), 2);
  return matMul(
    context.expectedOutputType(0),
    context.input(0),
    context.input(1),
    context.boolAttr("transpose_a"),
    context.boolAttr("transpose_b"),
  );
};

export const batchMatMul = (context: XlaOpKernelContext): XlaOp => {
  const [x, y] = ["x", "y"].map((name) => {
    const matrices = context.input(name);
    checkRank(name, matrices, 2, Infinity);
    return context.boolAttr(`adj_${name}`) ? conj(matrices) : matrices;
  });
  return matMul(context.expectedOutputType(0), x, y, context.boolAttr("adj_x"), context.boolAttr("adj_y"));
};

export const matMulKernels: Kernels = {
  BatchMatMul: batchMatMul,
  BatchMatMulV2: batchMatMul,
  BatchMatMulV3: batchMatMul,
  MatMul: plainMatMul,
  SparseMatMul: plainMatMul,
};
