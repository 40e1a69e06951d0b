import { type HloomError, invalidArgument } from "@hloom/status";
import type { HostRoutine, HostTensor } from "./host-routine.js";

export const CSR_PRODUCT_TARGET = "cpu_csr_sparse_dense_ffi";

const NUMBERS_PER_ELEMENT: Readonly<Record<string, number>> = { f32: 1, f64: 1, c64: 2, c128: 2 };

function invalid(expected: string, found: string): HloomError {
  return invalidArgument(`${CSR_PRODUCT_TARGET}: expected ${expected}, got ${found}.`);
}

function isWellShaped(operands: readonly HostTensor[], results: readonly HostTensor[]): boolean {
  if (operands.length !== 4 || results.length !== 1) return false;
  const [values, rowStarts, columns, dense] = operands;
  const [product] = results;
  return (
    [values, dense].every(({ dtype }) => dtype === product.dtype && dtype in NUMBERS_PER_ELEMENT) &&
    [rowStarts, columns].every(({ dtype }) => dtype === "s32" || dtype === "s64") &&
    [values, rowStarts, columns].every(({ shape }) => shape.length === 1) &&
    columns.shape[0] === values.shape[0] &&
    (dense.shape.length === 1 || dense.shape.length === 2) &&
    product.shape.join() === dense.shape.with(0, rowStarts.shape[0] - 1).join()
  );
}

/** A matrix in compressed sparse rows times a dense vector or matrix, which is how JAX multiplies a `BCSR` on CPU. */
export const csrProduct: HostRoutine = (operands, results) => {
  if (!isWellShaped(operands, results)) {
    const list = (tensors: readonly HostTensor[]) => tensors.map(({ dtype, shape }) => `${dtype}[${shape}]`).join(", ");
    throw invalid(
      "values [n], row starts [rows + 1], columns [n] and a dense [k] or [k,m] to give [rows] or [rows,m]",
      `${list(operands)} to give ${list(results)}`,
    );
  }
  const [values, rowStarts, columns, dense] = operands;
  const [product] = results;
  const parts = NUMBERS_PER_ELEMENT[product.dtype];
  const width = (dense.shape[1] ?? 1) * parts;
  const sums = new Float64Array(width);
  for (let row = 0; row < product.shape[0]; row++) {
    const start = Number(rowStarts.data[row]);
    // A matrix that was given less room than it has nonzeros keeps the first of them.
    const end = Math.min(Number(rowStarts.data[row + 1]), values.shape[0]);
    if (start < 0) throw invalid(`row ${row} to start at 0 or later`, `${start}`);
    sums.fill(0);
    for (let entry = start; entry < end; entry++) {
      const column = Number(columns.data[entry]);
      // JAX pads with indices that are out of bounds.
      if (column < 0 || column >= dense.shape[0]) continue;
      const base = column * width;
      const real = Number(values.data[entry * parts]);
      for (let i = 0; i < width; i++) sums[i] += real * Number(dense.data[base + i]);
      if (parts === 1) continue;
      const imaginary = Number(values.data[entry * parts + 1]);
      for (let i = 0; i < width; i += 2) {
        sums[i] -= imaginary * Number(dense.data[base + i + 1]);
        sums[i + 1] += imaginary * Number(dense.data[base + i]);
      }
    }
    for (let i = 0; i < width; i++) product.data[row * width + i] = sums[i];
  }
};
