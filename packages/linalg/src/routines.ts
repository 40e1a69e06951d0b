import { invalidArgument } from "@hloom/status";
import { CSR_PRODUCT_TARGET, csrProduct } from "./csr-product.js";
import { dft, fft } from "./fft/fft.js";
import type { HostRoutine } from "./host-routine.js";
import { type Binding, LapackCall, type LapackType } from "./lapack/call.js";
import { geqp3, geqrf, getrf, gtsv, orgqr, ormqr, potrf, trsm } from "./lapack/factorization-calls.js";
import { gees, geev, gehrd, gesvd, syevd, sytrd } from "./lapack/spectral-calls.js";
import { eigh, luDecomposition } from "./lapack/tpu-calls.js";

interface LapackRoutine {
  readonly name: string;
  /** Where LAPACK has another name for the complex routine. */
  readonly complexName?: string;
  readonly bind: Binding;
  /** The operand that gives the batch dimensions, if it is not the first. */
  readonly matrixOperand?: number;
}

const LAPACK_ROUTINES: readonly LapackRoutine[] = [
  { name: "gees", bind: gees },
  { name: "geev", bind: geev },
  { name: "gehrd", bind: gehrd },
  { name: "geqp3", bind: geqp3 },
  { name: "geqrf", bind: geqrf },
  { name: "gesdd", bind: gesvd },
  { name: "gesvd", bind: gesvd },
  { name: "getrf", bind: getrf },
  { name: "gtsv", bind: gtsv, matrixOperand: 3 },
  { name: "orgqr", complexName: "ungqr", bind: orgqr },
  { name: "ormqr", complexName: "unmqr", bind: ormqr },
  { name: "potrf", bind: potrf },
  { name: "syevd", complexName: "heevd", bind: syevd },
  { name: "sytrd", complexName: "hetrd", bind: sytrd },
  { name: "trsm", bind: trsm },
];

const PREFIXES: Readonly<Record<string, LapackType>> = { s: "f32", d: "f64", c: "c64", z: "c128" };

/** A target that names no type takes that of its operand. */
function batchRoutine(target: string, bind: Binding, named?: LapackType, matrixOperand = 0): [string, HostRoutine] {
  const routine: HostRoutine = (operands, results, config) => {
    const dtype = named ?? Object.values(PREFIXES).find((one) => one === operands[0]?.dtype) ?? "f32";
    const call = new LapackCall(target, dtype, operands, results, config, matrixOperand);
    const solve = bind(call);
    const count = call.batchShape.reduce((a, b) => a * b, 1);
    for (let index = 0; index < count; index++) solve(index);
  };
  return [target, routine];
}

const lapackTargets = ({ name, complexName = name, bind, matrixOperand }: LapackRoutine): [string, HostRoutine][] =>
  Object.entries(PREFIXES).map(([prefix, dtype]) =>
    batchRoutine(`lapack_${prefix}${dtype.startsWith("c") ? complexName : name}_ffi`, bind, dtype, matrixOperand),
  );

/** Fills its results with fresh random bits, which is how a compiled `rng` differs from one evaluation to the next. */
const randomSeed: HostRoutine = (_, results) => {
  for (const { data } of results) {
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    for (let i = 0; i < bytes.length; i++) bytes[i] = Math.random() * 256;
  }
};

/** pivots -> the order in which LAPACK's exchanges leave the rows */
const pivotsToPermutation: HostRoutine = ([pivots], [order]) => {
  const [steps, rows] = [pivots, order].map((tensor) => (tensor?.dtype === "s32" && tensor.shape.at(-1)) || 0);
  if (steps === 0 || rows < steps || pivots.data.length / steps !== order.data.length / rows)
    throw invalidArgument("hloom_pivots_to_permutation: expected s32[..., k] and s32[..., n], with 0 < k ≤ n");
  for (let matrix = 0; matrix * rows < order.data.length; matrix++) {
    const line = (order.data as Int32Array).subarray(matrix * rows, (matrix + 1) * rows);
    line.set([...line.keys()]);
    for (let i = 0; i < steps; i++) {
      const other = Number(pivots.data[matrix * steps + i]) - 1;
      [line[i], line[other]] = [line[other], line[i]];
    }
  }
};

const ROUTINES = new Map<string, HostRoutine>([
  [CSR_PRODUCT_TARGET, csrProduct],
  ["hloom_dft", dft],
  ["hloom_fft", fft],
  ["hloom_pivots_to_permutation", pivotsToPermutation],
  ["hloom_random_seed", randomSeed],
  ...LAPACK_ROUTINES.flatMap(lapackTargets),
  batchRoutine("Eigh", eigh),
  batchRoutine("LuDecomposition", luDecomposition),
  batchRoutine("ProductOfElementaryHouseholderReflectors", orgqr),
  batchRoutine("Qr", geqrf),
]);

/** Every target that `findRoutine` knows. */
export const ROUTINE_TARGETS: readonly string[] = [...ROUTINES.keys()];

export const findRoutine = (target: string): HostRoutine | undefined => ROUTINES.get(target);
