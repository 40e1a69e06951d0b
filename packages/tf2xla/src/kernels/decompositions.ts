import type { XlaOp } from "@hloom/hlo";
import {
  abs,
  add,
  and,
  conj,
  convertElementType,
  customCall,
  eq,
  ge,
  getTupleElement,
  imag,
  le,
  lt,
  mul,
  padInDim,
  real,
  scalarLike,
  select,
  sqrt,
  triangularSolve,
  zerosLike,
} from "@hloom/hlo/ops";
import {
  arrayShape,
  componentType,
  type DType,
  elementCount,
  isComplex,
  type Shape,
  tupleShape,
  withExplicitLayout,
} from "@hloom/shape";
import { unimplemented } from "@hloom/status";
import { diagonalNumbers } from "./diagonals.js";
import { rounded } from "./lib/adapters.js";
import { elementAt, filled, part, positions, stack, transposeMatrices, widened } from "./lib/arrays.js";
import { broadcastTo, spread } from "./lib/broadcasting.js";
import { checkDimensions, checkRank, type Kernels, mismatch, range } from "./lib/checks.js";
import { gatherAlong } from "./lib/indexing.js";
import { forEachIndex } from "./lib/loops.js";
import { MAXIMUM, reduceWith } from "./lib/monoids.js";
import { squareInput } from "./linear-algebra.js";
import { matrixProduct } from "./matmul.js";

// These go to the LAPACK routines that JAX's programs call. A singular vector or an eigenvector is defined only up to
// its sign, which may differ from TensorFlow's.

const LAPACK_PREFIXES: Partial<Record<DType, string>> = { f32: "s", f64: "d", c64: "c", c128: "z" };

/** A stack of matrices, and the shapes of others like it. LAPACK's matrices are column-major. */
function stackOf(input: XlaOp) {
  const x = widened(input);
  checkRank("the input", x, 2, Infinity);
  if (elementCount(x.dimensions) === 0)
    throw unimplemented(`an empty input, of shape [${x.dimensions}], is not supported`);
  const batch = x.dimensions.slice(0, -2);
  const [rows, columns] = x.dimensions.slice(-2);
  const columnMajor = { minorToMajor: [x.rank - 2, x.rank - 1, ...range(batch.length).reverse()] };
  const matrices = (m: number, n: number) => arrayShape(x.dtype, [...batch, m, n], columnMajor);
  const vectors = (n: number, dtype = x.dtype) => withExplicitLayout(arrayShape(dtype, [...batch, n]));
  return { x, rows, columns, matrices, vectors, info: withExplicitLayout(arrayShape("s32", batch)) };
}

/** `letters` are the routine's options. Each operand comes with the layout that the routine reads. */
function lapack(
  routine: string,
  operands: readonly (readonly [XlaOp, Shape])[],
  results: readonly Shape[],
  letters: Record<string, string> = {},
): XlaOp[] {
  const [[{ builder, dtype }]] = operands;
  const options = Object.entries(letters).map(([name, letter]) => `${name} = ${letter.charCodeAt(0)} : ui8`);
  const shape = results.length === 1 ? results[0] : tupleShape(results);
  const result = customCall(
    builder,
    `lapack_${LAPACK_PREFIXES[dtype]}${routine}_ffi`,
    operands.map(([op]) => op),
    shape,
    {
      apiVersion: "API_VERSION_TYPED_FFI",
      operandLayoutConstraints: operands.map(([, layout]) => layout),
      backendConfig: `{${options.join(", ")}}`,
    },
  );
  return results.length === 1 ? [result] : results.map((_, i) => getTupleElement(result, i));
}

const qr = rounded((context) => {
  const { x, rows, columns, matrices, vectors } = stackOf(context.input(0));
  const [whole, scales] = [matrices(rows, columns), vectors(Math.min(rows, columns))];
  const [packed, taus] = lapack("geqrf", [[x, whole]], [whole, scales]);
  const width = context.boolAttr("full_matrices") ? rows : Math.min(rows, columns);
  const reflectors = padInDim(packed, scalarLike(x, 0), x.rank - 1, 0, width - columns);
  const basis = matrices(rows, width);
  const [q] = lapack(
    isComplex(x.dtype) ? "ungqr" : "orgqr",
    [
      [reflectors, basis],
      [taus, scales],
    ],
    [basis],
  );
  const r = part(packed, x.rank - 2, 0, width);
  return [q, select(ge(diagonalNumbers(r), 0), r, 0)];
});

const svd = rounded((context) => {
  const { x, rows, columns, matrices, vectors, info } = stackOf(context.input(0));
  const [wanted, full, rank] = [
    context.boolAttr("compute_uv"),
    context.boolAttr("full_matrices"),
    Math.min(rows, columns),
  ];
  const whole = matrices(rows, columns);
  const results = [
    whole,
    vectors(rank, componentType(x.dtype)),
    matrices(rows, full ? rows : rank),
    matrices(full ? columns : rank, columns),
    info,
  ];
  const [, values, u, vh] = lapack("gesdd", [[x, whole]], results, { mode: !wanted ? "N" : full ? "A" : "S" });
  const unused = filled(x.builder, x.dtype, [0], 0);
  return wanted ? [values, u, conj(transposeMatrices(vh))] : [values, unused, unused];
});

const selfAdjointEig = rounded((context) => {
  const { x, rows, columns, matrices, vectors, info } = stackOf(context.input(0));
  if (rows !== columns) throw mismatch("the input", "square", `shape [${x.dimensions}]`);
  const [wanted, square] = [context.boolAttr("compute_v"), matrices(rows, rows)];
  const results = [square, vectors(rows, componentType(x.dtype)), info];
  const [basis, values] = lapack(isComplex(x.dtype) ? "heevd" : "syevd", [[x, square]], results, {
    mode: wanted ? "V" : "N",
    uplo: "L",
  });
  return [values, wanted ? basis : filled(x.builder, x.dtype, [0], 0)];
});

/** Always pivots, which gives the same solution wherever not pivoting gives one. */
const tridiagonalSolve = rounded((context) => {
  if (context.boolAttr("perturb_singular")) throw unimplemented("perturb_singular=true is not supported");
  if (elementCount(context.inputShape("rhs")) === 0) return [context.input("rhs")];
  const [{ x, rows, columns, matrices, vectors, info }, diagonals] = [stackOf(context.input("rhs")), context.input(0)];
  checkDimensions("diagonals", diagonals.dimensions, [...x.dimensions.slice(0, -2), 3, rows]);
  const [band, sides] = [vectors(rows), matrices(rows, columns)];
  const bands = [2, 1, 0].map((i) => [elementAt(diagonals, x.rank - 2, i), band] as const);
  return [lapack("gtsv", [...bands, [x, sides]], [band, band, band, sides, info])[3]];
});

/** Column `j` of the root of triangular matrices, from the columns before it. */
function rootColumn(j: XlaOp, [root, triangle]: XlaOp[]): XlaOp[] {
  const [rowAxis, columnAxis] = [root.rank - 2, root.rank - 1];
  const [rows, columns] = [rowAxis, columnAxis].map((axis) => positions(j.builder, root.dimensions, axis));
  const column = gatherAlong(triangle, j, columnAxis);
  const corner = spread(sqrt(gatherAlong(column, j, rowAxis)), root, [rowAxis, columnAxis]);
  const system = select(eq(rows, columns), select(lt(rows, j), add(root, corner), 1), root);
  const side = select(lt(positions(j.builder, column.dimensions, rowAxis), j), column, 0);
  const above = triangularSolve(system, stack([side], columnAxis), true, false, false, "NO_TRANSPOSE");
  const found = select(eq(rows, j), corner, broadcastTo(above, root.dimensions));
  return [select(and(eq(columns, j), le(rows, j)), found, root), triangle];
}

/** The principal root, through the complex Schur form. A real matrix whose root is not real gives NaN. */
const matrixSquareRoot = rounded((context) => {
  const given = squareInput(context);
  if (elementCount(given.dimensions) === 0) return [given];
  const double = componentType(given.dtype) === "f64";
  const { x, rows, matrices, vectors, info } = stackOf(convertElementType(given, double ? "c128" : "c64"));
  const square = matrices(rows, rows);
  const [triangle, basis] = lapack("gees", [[x, square]], [square, square, vectors(rows), info, info], {
    mode: "V",
    sort: "N",
  });
  const [root] = forEachIndex("root", rows, [zerosLike(x), triangle], rootColumn);
  const result = matrixProduct(matrixProduct(basis, root), conj(transposeMatrices(basis)));
  if (isComplex(given.dtype)) return [result];
  const last = [x.rank - 2, x.rank - 1];
  const greatest = (parts: XlaOp) => reduceWith(MAXIMUM, abs(parts), last);
  // Rounding alone leaves an imaginary part well within half of the digits.
  const isReal = le(greatest(imag(result)), mul(greatest(real(result)), double ? 2 ** -26 : 2 ** -12));
  return [select(spread(isReal, x, last), real(result), NaN)];
});

export const decompositionKernels: Kernels = {
  MatrixSquareRoot: matrixSquareRoot,
  Qr: qr,
  SelfAdjointEigV2: selfAdjointEig,
  Svd: svd,
  TridiagonalSolve: tridiagonalSolve,
};
