import { type Shape, tupleShape } from "@hloom/shape";
import type { Attributes } from "../../ir/opcodes.js";
import type { XlaOp } from "../xla-op.js";
import { type Dimensions, emit, wrongCall } from "./support.js";

function checkChoice(operand: XlaOp, call: string, found: string, choices: readonly string[]): void {
  if (!choices.includes(found))
    throw wrongCall(operand.builder, call, `expected one of ${choices.join(", ")}, got ${found}`);
}

export function fft(operand: XlaOp, fftType: Attributes["fft"]["fftType"], fftLength: Dimensions): XlaOp {
  checkChoice(operand, "fft", fftType, ["FFT", "IFFT", "RFFT", "IRFFT"]);
  return emit({ opcode: "fft", fftType, fftLength: [...fftLength] }, [operand]);
}

export const cholesky = (a: XlaOp, lower: boolean): XlaOp => emit({ opcode: "cholesky", lower }, [a]);

export function triangularSolve(
  a: XlaOp,
  b: XlaOp,
  leftSide: boolean,
  lower: boolean,
  unitDiagonal: boolean,
  transposeA: Attributes["triangular-solve"]["transposeA"],
): XlaOp {
  checkChoice(a, "triangular-solve", transposeA, ["NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"]);
  return emit({ opcode: "triangular-solve", leftSide, lower, unitDiagonal, transposeA }, [a, b]);
}

/** A tuple of the output, the batch's mean and its variance. */
export const batchNormTraining = (
  operand: XlaOp,
  scale: XlaOp,
  offset: XlaOp,
  epsilon: number,
  featureIndex: number,
): XlaOp => emit({ opcode: "batch-norm-training", epsilon, featureIndex }, [operand, scale, offset]);

export const batchNormInference = (
  operand: XlaOp,
  scale: XlaOp,
  offset: XlaOp,
  mean: XlaOp,
  variance: XlaOp,
  epsilon: number,
  featureIndex: number,
): XlaOp => emit({ opcode: "batch-norm-inference", epsilon, featureIndex }, [operand, scale, offset, mean, variance]);

/** A tuple of the gradients of the operand, the scale and the offset. */
export const batchNormGrad = (
  operand: XlaOp,
  scale: XlaOp,
  mean: XlaOp,
  variance: XlaOp,
  gradOutput: XlaOp,
  epsilon: number,
  featureIndex: number,
): XlaOp => emit({ opcode: "batch-norm-grad", epsilon, featureIndex }, [operand, scale, mean, variance, gradOutput]);

export const rngUniform = (low: XlaOp, high: XlaOp, shape: Shape): XlaOp =>
  emit({ opcode: "rng", distribution: "rng_uniform" }, [low, high], shape);

export const rngNormal = (mean: XlaOp, deviation: XlaOp, shape: Shape): XlaOp =>
  emit({ opcode: "rng", distribution: "rng_normal" }, [mean, deviation], shape);

/** A tuple of the next state and random bits of `shape`. */
export function rngBitGenerator(
  algorithm: Attributes["rng-bit-generator"]["algorithm"],
  state: XlaOp,
  shape: Shape,
): XlaOp {
  checkChoice(state, "rng-bit-generator", algorithm, ["rng_default", "rng_three_fry", "rng_philox"]);
  return emit({ opcode: "rng-bit-generator", algorithm }, [state], tupleShape([state.shape, shape]));
}
