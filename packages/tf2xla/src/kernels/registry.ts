import { activationKernels } from "./activations.js";
import { audioKernels } from "./audio.js";
import { binaryKernels } from "./binary.js";
import { blockKernels } from "./blocks.js";
import { colorKernels } from "./color.js";
import type { XlaOpKernel } from "./context.js";
import { convolutionKernels } from "./convolution.js";
import { ctcKernels } from "./ctc.js";
import { dataMovementKernels } from "./data-movement.js";
import { decompositionKernels } from "./decompositions.js";
import { diagonalKernels } from "./diagonals.js";
import { einsumKernels } from "./einsum.js";
import { fftKernels } from "./fft.js";
import { fusedKernels } from "./fused.js";
import { gatherScatterKernels } from "./gather-scatter.js";
import { type Kernels, mismatch } from "./lib/checks.js";
import { linearAlgebraKernels } from "./linear-algebra.js";
import { lstmKernels } from "./lstm.js";
import { matMulKernels } from "./matmul.js";
import { normalizationKernels } from "./normalization.js";
import { poolingKernels } from "./pooling.js";
import { quantizationKernels } from "./quantization.js";
import { randomKernels } from "./random.js";
import { reductionKernels } from "./reductions.js";
import { resizeKernels } from "./resize.js";
import { samplingKernels } from "./sampling.js";
import { searchKernels } from "./searching.js";
import { segmentKernels } from "./segments.js";
import { selectionKernels } from "./selection.js";
import { shapeKernels } from "./shapes.js";
import { sliceKernels } from "./slices.js";
import { specialFunctionKernels } from "./special-functions.js";
import { suppressionKernels } from "./suppression.js";
import { unaryKernels } from "./unary.js";

const FAMILIES: readonly Kernels[] = [
  activationKernels,
  audioKernels,
  binaryKernels,
  blockKernels,
  colorKernels,
  convolutionKernels,
  ctcKernels,
  dataMovementKernels,
  decompositionKernels,
  diagonalKernels,
  einsumKernels,
  fftKernels,
  fusedKernels,
  gatherScatterKernels,
  linearAlgebraKernels,
  lstmKernels,
  matMulKernels,
  normalizationKernels,
  poolingKernels,
  quantizationKernels,
  randomKernels,
  reductionKernels,
  resizeKernels,
  samplingKernels,
  searchKernels,
  segmentKernels,
  selectionKernels,
  shapeKernels,
  sliceKernels,
  specialFunctionKernels,
  suppressionKernels,
  unaryKernels,
];

/** The kernels that a compiler uses, by op type. A new registry holds the built-in ones. */
export class XlaOpRegistry {
  private readonly kernels = new Map<string, XlaOpKernel>(FAMILIES.flatMap((family) => Object.entries(family)));

  /** Adds a kernel to this registry alone, or replaces the one that it has. */
  register(opType: string, kernel: XlaOpKernel): this {
    if (typeof kernel !== "function") throw mismatch(`the kernel of ${opType}`, "a function", typeof kernel);
    this.kernels.set(opType, kernel);
    return this;
  }

  lookUp(opType: string): XlaOpKernel | undefined {
    return this.kernels.get(opType);
  }

  opTypes(): string[] {
    return [...this.kernels.keys()].sort();
  }
}
