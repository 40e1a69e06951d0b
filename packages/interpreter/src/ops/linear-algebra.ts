import type { Instruction } from "@hloom/hlo";
import type { HostRoutine } from "@hloom/linalg";
import { type DType, type HostArray, isComplex, isSmallFloat, zeros } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { convertArray } from "../elementwise/convert.js";
import { type Evaluator, zeroArray } from "../evaluator.js";

const LAPACK_PREFIXES: Partial<Record<DType, string>> = { f32: "s", f64: "d", c64: "c", c128: "z" };

function runLapack(
  { findRoutine }: Evaluator,
  name: string,
  operands: HostArray[],
  results: HostArray[],
  letters: Record<string, string>,
): void {
  const routine = findRoutine(`lapack_${LAPACK_PREFIXES[operands[0].dtype]}${name}_ffi`);
  if (!routine) throw invalidArgument(`expected a float or complex matrix, got ${operands[0].dtype}`);
  const entries = Object.entries(letters).map(([key, letter]) => `${key} = ${letter.charCodeAt(0)} : ui8`);
  routine(operands, results, `{${entries.join(", ")}}`);
}

const widened = (array: HostArray): HostArray => (isSmallFloat(array.dtype) ? convertArray(array, "f32") : array);

/** As in XLA, the other triangle is zero, and a matrix that is not positive definite gives NaN throughout. */
export function cholesky(
  { lower }: Instruction<"cholesky">,
  [operand]: readonly HostArray[],
  evaluator: Evaluator,
): HostArray {
  const matrices = widened(operand);
  const factor = zeros(matrices.dtype, matrices.shape);
  const info = zeros("s32", matrices.shape.slice(0, -2));
  runLapack(evaluator, "potrf", [matrices], [factor, info], { uplo: lower ? "L" : "U" });
  const size = factor.shape[factor.shape.length - 1];
  const parts = isComplex(factor.dtype) ? 2 : 1;
  for (let i = 0; i < factor.data.length; i++) {
    const element = Math.floor(i / parts);
    const [row, column] = [Math.floor(element / size) % size, element % size];
    if (info.data[Math.floor(element / size ** 2)] !== 0) factor.data[i] = i % parts === 0 ? Number.NaN : 0;
    else if (lower ? column > row : column < row) factor.data[i] = 0;
  }
  return convertArray(factor, operand.dtype);
}

const TRANSPOSE_LETTERS = { NO_TRANSPOSE: "N", TRANSPOSE: "T", ADJOINT: "C" };

export function triangularSolve(
  op: Instruction<"triangular-solve">,
  operands: readonly HostArray[],
  evaluator: Evaluator,
): HostArray {
  const [a, b] = operands.map(widened);
  const solution = zeros(b.dtype, b.shape);
  runLapack(evaluator, "trsm", [a, b], [solution], {
    side: op.leftSide ? "L" : "R",
    uplo: op.lower ? "L" : "U",
    trans_x: TRANSPOSE_LETTERS[op.transposeA],
    diag: op.unitDiagonal ? "U" : "N",
  });
  return convertArray(solution, operands[1].dtype);
}

export function fft(
  { fftType, fftLength, shape }: Instruction<"fft">,
  operands: readonly HostArray[],
  { findRoutine }: Evaluator,
): HostArray {
  const result = zeroArray(shape);
  (findRoutine("hloom_fft") as HostRoutine)(operands, [result], `${fftType} ${fftLength.length}`);
  return result;
}
