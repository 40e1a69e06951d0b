import { convertElementType, fft, scalarLike } from "@hloom/hlo/ops";
import { elementCount } from "@hloom/shape";
import type { XlaOpKernel } from "./context.js";
import { filled, padWith } from "./lib/arrays.js";
import { checkLength, checkRank, type Kernels, sizesInput } from "./lib/checks.js";
import type { Pair } from "./lib/windows.js";

const complexTransform =
  (type: "FFT" | "IFFT", axes: number): XlaOpKernel =>
  (context) => {
    const x = context.input(0);
    checkRank("the input", x, axes, Infinity);
    return elementCount(x.dimensions) === 0 ? x : fft(x, type, x.dimensions.slice(-axes));
  };

/** The input is cut, or padded with zeros, to what `fft_length` calls for. */
const realTransform =
  (type: "RFFT" | "IRFFT", axes: number): XlaOpKernel =>
  (context) => {
    const [x, lengths] = [context.input(0), sizesInput(context, "fft_length")];
    checkRank("the input", x, axes, Infinity);
    checkLength("fft_length", lengths, axes);
    const last = lengths[axes - 1];
    const signal = [...x.dimensions.slice(0, -axes), ...lengths];
    const spectrum = signal.with(-1, last === 0 ? 0 : Math.floor(last / 2) + 1);
    const [from, to] = type === "RFFT" ? [signal, spectrum] : [spectrum, signal];
    const dtype = context.expectedOutputType(0);
    if (elementCount(to) === 0) return filled(x.builder, dtype, to, 0);
    const fitted = padWith(
      x,
      scalarLike(x, 0),
      from.map((size, axis): Pair => [0, size - x.dimensions[axis]]),
    );
    return convertElementType(fft(fitted, type, lengths), dtype);
  };

export const fftKernels: Kernels = {
  FFT: complexTransform("FFT", 1),
  FFT2D: complexTransform("FFT", 2),
  FFT3D: complexTransform("FFT", 3),
  IFFT: complexTransform("IFFT", 1),
  IFFT2D: complexTransform("IFFT", 2),
  IFFT3D: complexTransform("IFFT", 3),
  IRFFT: realTransform("IRFFT", 1),
  IRFFT2D: realTransform("IRFFT", 2),
  IRFFT3D: realTransform("IRFFT", 3),
  RFFT: realTransform("RFFT", 1),
  RFFT2D: realTransform("RFFT", 2),
  RFFT3D: realTransform("RFFT", 3),
};
