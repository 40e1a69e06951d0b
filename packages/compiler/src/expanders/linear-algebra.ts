import {
  type Computation,
  type ComputationBuilder,
  describeInstruction,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  rewrite,
} from "@hloom/hlo";
import { arrayShape, type DType, isSmallFloat, type Shape, tupleShape } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";

const LAPACK_PREFIXES: Partial<Record<DType, string>> = { f32: "s", f64: "d", c64: "c", c128: "z" };
const TRANSPOSE_LETTERS = { NO_TRANSPOSE: "N", TRANSPOSE: "T", ADJOINT: "C" };

interface HostCall {
  readonly target: string;
  readonly config: string;
  readonly operands: readonly Instruction[];
  readonly shape: Shape;
}

function callHost(builder: ComputationBuilder, { target, config, operands, shape }: HostCall): Instruction {
  const call = builder.add({ opcode: "custom-call", customCallTarget: target }, operands, shape);
  call.backendConfig = config;
  return call;
}

const workingType = (op: Instruction): DType => (isSmallFloat(dtypeOf(op)) ? "f32" : dtypeOf(op));

function callLapack(
  builder: ComputationBuilder,
  op: Instruction,
  routine: string,
  letters: Readonly<Record<string, string>>,
  shape: Shape,
): Instruction {
  const prefix = LAPACK_PREFIXES[workingType(op)];
  if (!prefix)
    throw invalidArgument(`${describeInstruction(op)}: expected a float or complex matrix, got ${dtypeOf(op)}`);
  const entries = Object.entries(letters).map(([key, letter]) => `${key} = ${letter.charCodeAt(0)} : ui8`);
  const operands = op.operands.map((operand) => builder.convert(operand, workingType(op)));
  return callHost(builder, {
    target: `lapack_${prefix}${routine}_ffi`,
    config: `{${entries.join(", ")}}`,
    operands,
    shape,
  });
}

/** As in XLA, the other triangle is zero, and a matrix that is not positive definite gives NaN throughout. */
function expandCholesky(op: Instruction<"cholesky">, builder: ComputationBuilder): Instruction {
  const [dtype, dimensions] = [workingType(op), dimensionsOf(op)];
  const batch = dimensions.slice(0, -2);
  const shape = tupleShape([arrayShape(dtype, dimensions), arrayShape("s32", batch)]);
  const call = callLapack(builder, op, "potrf", { uplo: op.lower ? "L" : "U" }, shape);
  const [factor, info] = [0, 1].map((index) => builder.getTupleElement(call, index));
  const [row, column] = [0, 1].map((i) => builder.iota("s32", dimensions, batch.length + i));
  const inTriangle = builder.compare(op.lower ? "GE" : "LE", row, column);
  const succeeded = builder.compare("EQ", info, builder.splatLike(info, 0));
  const result = builder.select(
    builder.broadcast(succeeded, dimensions, [...batch.keys()]),
    builder.select(inTriangle, factor, builder.splatLike(factor, 0)),
    builder.splatLike(factor, Number.NaN),
  );
  return builder.convert(result, dtypeOf(op));
}

function expandTriangularSolve(op: Instruction<"triangular-solve">, builder: ComputationBuilder): Instruction {
  const letters = {
    side: op.leftSide ? "L" : "R",
    uplo: op.lower ? "L" : "U",
    trans_x: TRANSPOSE_LETTERS[op.transposeA],
    diag: op.unitDiagonal ? "U" : "N",
  };
  const solution = callLapack(builder, op, "trsm", letters, arrayShape(workingType(op), dimensionsOf(op)));
  return builder.convert(solution, dtypeOf(op));
}

/** Whether `numerics/` may have work in it. */
export const isNumerical = (op: Instruction): boolean =>
  op.opcode === "custom-call"
    ? op.customCallTarget.startsWith("lapack_")
    : op.opcode === "fft" || op.opcode === "cholesky" || op.opcode === "triangular-solve";

/** Makes `cholesky` and `triangular-solve` the calls to LAPACK that JAX makes. */
export function expandLinearAlgebra(computation: Computation): boolean {
  return rewrite(computation, (instruction, builder) => {
    if (instruction.opcode === "cholesky") return expandCholesky(instruction, builder);
    return instruction.opcode === "triangular-solve" ? expandTriangularSolve(instruction, builder) : undefined;
  });
}

/** For the transforms that have not been compiled. */
export function callHostForFft(computation: Computation): boolean {
  return rewrite(computation, (instruction, builder) => {
    if (instruction.opcode !== "fft") return undefined;
    const { fftType, fftLength, operands, shape } = instruction;
    return callHost(builder, { target: "hloom_fft", config: `${fftType} ${fftLength.length}`, operands, shape });
  });
}
