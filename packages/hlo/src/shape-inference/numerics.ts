import {
  type ArrayShape,
  arrayShape,
  bitWidth,
  componentType,
  elementCount,
  formatShape,
  type Shape,
  tupleShape,
} from "@hloom/shape";
import {
  arrayOperands,
  checkArray,
  checkAxes,
  checkDType,
  checkRange,
  checkShape,
  declaredArray,
  mismatch,
  requireDeclared,
  type ShapeRule,
} from "./checks.js";
import { COMPLEX, COMPLEX_PART, FLOAT, INEXACT, REAL } from "./dtype-classes.js";

export const fftShape: ShapeRule<"fft"> = ({ fftType, fftLength }, operands) => {
  const [operand] = arrayOperands(operands, 1);
  checkDType("the operand", operand, fftType === "RFFT" ? COMPLEX_PART : COMPLEX);
  checkRange("the length of fft_length", fftLength.length, 1, Math.min(3, operand.dimensions.length));
  for (const length of fftLength) checkRange("each fft_length", length, 0);
  const full = [...operand.dimensions.slice(0, -fftLength.length), ...fftLength];
  const last = full[full.length - 1];
  // The spectrum of a real signal is symmetric, so only half of it is kept.
  const half = full.with(-1, last === 0 ? 0 : Math.floor(last / 2) + 1);
  const what = `the operand of an ${fftType} of length {${fftLength}}`;
  checkShape(what, operand, arrayShape(operand.dtype, fftType === "IRFFT" ? half : full));
  if (fftType === "RFFT") return arrayShape(operand.dtype === "f32" ? "c64" : "c128", half);
  return fftType === "IRFFT" ? arrayShape(componentType(operand.dtype), full) : operand;
};

/** Returns the order of the matrices. */
function checkSquareMatrices(what: string, shape: ArrayShape): number {
  checkDType(what, shape, INEXACT);
  const [rows, columns] = shape.dimensions.slice(-2);
  if (columns === undefined || rows !== columns) throw mismatch(what, "square matrices", formatShape(shape));
  return rows;
}

export const choleskyShape: ShapeRule<"cholesky"> = (_, operands) => {
  const [operand] = arrayOperands(operands, 1);
  checkSquareMatrices("the operand", operand);
  return operand;
};

export const triangularSolveShape: ShapeRule<"triangular-solve"> = ({ leftSide }, operands) => {
  const [a, b] = arrayOperands(operands, 2);
  const order = checkSquareMatrices("operand 0", a);
  const free = b.dimensions.at(leftSide ? -1 : -2) ?? 1;
  const matrix = leftSide ? [order, free] : [free, order];
  checkShape("operand 1", b, arrayShape(a.dtype, [...a.dimensions.slice(0, -2), ...matrix]));
  return b;
};

/** Checks the operand and the per-feature vectors after it, and returns the shapes of both. */
function checkBatchNorm(featureIndex: number, [operand, ...vectors]: readonly ArrayShape[]): [Shape, Shape] {
  checkDType("operand 0", operand, FLOAT);
  checkAxes("feature_index", [featureIndex], operand.dimensions.length);
  const perFeature = arrayShape(operand.dtype, [operand.dimensions[featureIndex]]);
  for (const [i, vector] of vectors.entries()) checkShape(`operand ${i + 1}`, vector, perFeature);
  return [operand, perFeature];
}

export const batchNormInferenceShape: ShapeRule<"batch-norm-inference"> = ({ featureIndex }, operands) =>
  checkBatchNorm(featureIndex, arrayOperands(operands, 5))[0];

export const batchNormTrainingShape: ShapeRule<"batch-norm-training"> = ({ featureIndex }, operands) => {
  const [operand, perFeature] = checkBatchNorm(featureIndex, arrayOperands(operands, 3));
  return tupleShape([operand, perFeature, perFeature]);
};

export const batchNormGradShape: ShapeRule<"batch-norm-grad"> = ({ featureIndex }, operands) => {
  const [operand, perFeature] = checkBatchNorm(featureIndex, arrayOperands(operands, 5).slice(0, 4));
  checkShape("the output's gradient", operands[4], operand);
  return tupleShape([operand, perFeature, perFeature]);
};

export const rngShape: ShapeRule<"rng"> = ({ distribution }, operands, declared) => {
  const result = declaredArray(declared);
  if (distribution === "rng_normal") checkDType("the result", result, FLOAT);
  else if (COMPLEX.has(result.dtype)) throw mismatch("the result", "real", formatShape(result));
  for (const [i, operand] of arrayOperands(operands, 2).entries()) {
    checkShape(`operand ${i}`, operand, arrayShape(result.dtype));
  }
  return result;
};

/** A generator uses three words of its state, and the compiler makes an instruction for each that there is. */
const MAX_STATE_ELEMENTS = 1024;

export const rngBitGeneratorShape: ShapeRule<"rng-bit-generator"> = (_, operands, declared) => {
  const [state] = arrayOperands(operands, 1);
  checkRange("the number of elements of the state", elementCount(state.dimensions), 0, MAX_STATE_ELEMENTS);
  const result = requireDeclared(declared);
  if (result.kind !== "tuple" || result.elements.length !== 2) {
    throw mismatch("the result", "a tuple of the state and the bits", formatShape(result));
  }
  const bits = checkArray("the random bits", result.elements[1]);
  checkDType("the random bits", bits, REAL);
  if (bitWidth(bits.dtype) === 6) throw mismatch("the random bits", "of a width that divides a word", bits.dtype);
  return tupleShape([state, bits]);
};
