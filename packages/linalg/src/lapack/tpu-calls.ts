// The decompositions as JAX lowers them for a TPU. Each is a LAPACK routine with other results.
import type { Binding } from "./call.js";
import { factorLu } from "./elimination.js";
import { hermitianEigen, hermitianFrom } from "./hermitian.js";
import { realVector } from "./matrix.js";

/** a -> lu, pivots from 0, the permutation of the rows */
export const luDecomposition: Binding = (call) => {
  const [m, n] = call.sizeOf(0);
  const [input, factors] = [call.operand(0, [m, n]), call.result(0, [m, n])];
  const [pivots, permutation] = [call.result(1, [Math.min(m, n)], "s32"), call.result(2, [m], "s32")];
  return (i) => {
    const a = input.load(i);
    const swaps = Array.from(factorLu(a).pivots, (pivot) => pivot - 1);
    const rows = Array.from({ length: m }, (_, row) => row);
    for (const [row, other] of swaps.entries()) [rows[row], rows[other]] = [rows[other], rows[row]];
    factors.store(i, a);
    pivots.storeVector(i, realVector(swaps));
    permutation.storeVector(i, realVector(rows));
  };
};

/** a -> vectors, values. The config starts with 1 for the lower triangle, and goes on with the settings of Jacobi's method. */
export const eigh: Binding = (call) => {
  const [n] = call.sizeOf(0);
  const [input, vectors, values] = [
    call.operand(0, [n, n]),
    call.result(0, [n, n]),
    call.result(1, [n], call.realType),
  ];
  if (!/^[01],/.test(call.config)) throw call.fail(`expected a config such as "1,1,100,1e-6", got "${call.config}"`);
  return (i) => {
    const eigen = hermitianEigen(hermitianFrom(input.load(i), call.config[0] === "1"), true);
    if (eigen?.vectors) {
      values.storeVector(i, realVector(eigen.values));
      vectors.store(i, eigen.vectors);
    } else for (const result of [vectors, values]) result.fill(i, Number.NaN);
  };
};
