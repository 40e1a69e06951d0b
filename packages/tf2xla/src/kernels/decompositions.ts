import type { XlaOp } from "@hloom/hlo";
import { conj, customCall, ge, getTupleElement, padInDim, scalarLike, select } from "@hloom/hlo/ops";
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
import type { XlaOpKernelContext } from "./context.js";
import { diagonalNumbers } from "./diagonals.js";
import { rounded } from "./lib/adapters.js";
import { filled, part, transposeMatrices, widened } from "./lib/arrays.js";
import { checkRank, type Kernels, mismatch, range } from "./lib/checks.js";

// These go to the LAPACK routines that JAX's programs call. A singular vector or an eigenvector is defined only up to
// its sign, which may differ from TensorFlow's.

const LAPACK_PREFIXES: Partial<Record<DType, string>> = { f32: "s", f64: "d", c64: "c", c128: "z" };

/** A stack of matrices, and the shapes of others like it. LAPACK's matrices are column-major. */
function stackOf(context: XlaOpKernelContext) {
  const x = widened(context.input(0));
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
  const { x, rows, columns, matrices, vectors } = stackOf(context);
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
  const { x, rows, columns, matrices, vectors, info } = stackOf(context);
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
  const { x, rows, columns, matrices, vectors, info } = stackOf(context);
  if (rows !== columns) throw mismatch("the input", "square", `shape [${x.dimensions}]`);
  const [wanted, square] = [context.boolAttr("compute_v"), matrices(rows, rows)];
  const results = [square, vectors(rows, componentType(x.dtype)), info];
  const [basis, values] = lapack(isComplex(x.dtype) ? "heevd" : "syevd", [[x, square]], results, {
    mode: wanted ? "V" : "N",
    uplo: "L",
  });
  return [values, wanted ? basis : filled(x.builder, x.dtype, [0], 0)];
});

export const decompositionKernels: Kernels = { Qr: qr, SelfAdjointEigV2: selfAdjointEig, Svd: svd };
