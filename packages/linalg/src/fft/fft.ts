import { invalidArgument } from "@hloom/status";
import type { HostRoutine, HostTensor } from "../host-routine.js";
import { conjugate, planTransform } from "./plan.js";

type Floats = Float32Array | Float64Array;

/** Transforms interleaved complex `data` of `shape` along one dimension, in place. */
function transformAlong(data: Float64Array, shape: readonly number[], dimension: number): void {
  const n = shape[dimension];
  const transform = planTransform(n);
  const step = 2 * shape.slice(dimension + 1).reduce((a, b) => a * b, 1);
  const line = new Float64Array(2 * n);
  for (let block = 0; block < data.length; block += n * step) {
    for (let start = block; start < block + step; start += 2) {
      for (let i = 0, at = start; i < 2 * n; i += 2, at += step) {
        line[i] = data[at];
        line[i + 1] = data[at + 1];
      }
      transform(line);
      for (let i = 0, at = start; i < 2 * n; i += 2, at += step) {
        data[at] = line[i];
        data[at + 1] = line[i + 1];
      }
    }
  }
}

/** The first n/2 + 1 terms of the transform of each row of `n` real numbers. */
function halfSpectra(signal: Floats, n: number): Float64Array {
  const width = 2 * (Math.floor(n / 2) + 1);
  const spectra = new Float64Array((signal.length / n) * width);
  const transform = planTransform(n);
  const line = new Float64Array(2 * n);
  for (let row = 0; row * n < signal.length; row++) {
    line.fill(0);
    for (let i = 0; i < n; i++) line[2 * i] = signal[row * n + i];
    transform(line);
    // The first and the middle term are real, whatever the rounding says.
    line[1] = 0;
    if (n % 2 === 0) line[n + 1] = 0;
    spectra.set(line.subarray(0, width), row * width);
  }
  return spectra;
}

/** Completes each half spectrum by symmetry, and stores its transform, which is real, divided by `count`. */
function storeSignals(signal: Floats, spectra: Float64Array, n: number, count: number): void {
  const width = 2 * (Math.floor(n / 2) + 1);
  const transform = planTransform(n);
  const line = new Float64Array(2 * n);
  for (let row = 0; row * n < signal.length; row++) {
    line.set(spectra.subarray(row * width, (row + 1) * width));
    line[1] = 0;
    if (n % 2 === 0) line[n + 1] = 0;
    for (let i = width; i < 2 * n; i += 2) {
      line[i] = line[2 * n - i];
      line[i + 1] = -line[2 * n - i + 1];
    }
    transform(line);
    for (let i = 0; i < n; i++) signal[row * n + i] = line[2 * i] / count;
  }
}

const COMPLEX_TYPES: Readonly<Record<string, string>> = { f32: "c64", f64: "c128" };

/** Whether `spectrum` has the type and shape of the transform of `signal`. */
function isSpectrumOf(spectrum: HostTensor, signal: HostTensor, isReal: boolean): boolean {
  const n = signal.shape[signal.shape.length - 1];
  const shape = isReal && n > 0 ? signal.shape.with(-1, Math.floor(n / 2) + 1) : signal.shape;
  const dtype = isReal ? COMPLEX_TYPES[signal.dtype] : signal.dtype;
  return spectrum.dtype === dtype && dtype.startsWith("c") && `${spectrum.shape}` === `${shape}`;
}

/** `config` is XLA's FFT type and the number of trailing dimensions to transform, such as "RFFT 2". */
export const fft: HostRoutine = ([input], [output], config) => {
  const match = /^(I?)(R?)FFT (\d+)$/.exec(config);
  if (!match) throw invalidArgument(`hloom_fft: expected a config such as "RFFT 2", got "${config}"`);
  const [isInverse, isReal, rank] = [match[1] !== "", match[2] !== "", Number(match[3])];
  const [signal, spectrum] = isInverse ? [output, input] : [input, output];
  if (signal?.data.length === 0 || spectrum?.data.length === 0) return;
  if (!input || !output || rank < 1 || rank > signal.shape.length || !isSpectrumOf(spectrum, signal, isReal)) {
    const [from, to] = [input, output].map((tensor) => (tensor ? `${tensor.dtype}[${tensor.shape}]` : "nothing"));
    throw invalidArgument(`hloom_fft: ${config} cannot take ${from} to ${to}`);
  }

  const last = signal.shape.length - 1;
  const n = signal.shape[last];
  const [source, target] = [input.data as Floats, output.data as Floats];
  const work = isReal && !isInverse ? halfSpectra(source, n) : new Float64Array(source);
  // The inverse transform is the conjugate of the transform of the conjugate.
  if (isInverse) conjugate(work);
  for (let dimension = isReal ? last - 1 : last; dimension > last - rank; dimension--) {
    transformAlong(work, spectrum.shape, dimension);
  }
  const count = isInverse ? signal.shape.slice(-rank).reduce((a, b) => a * b, 1) : 1;
  if (isReal && isInverse) return storeSignals(target, work, n, count);
  if (isInverse) conjugate(work);
  for (let i = 0; i < work.length; i++) target[i] = work[i] / count;
};

/** re, im, roots of unity -> re, im, along the first dimension. It defines what the compiler's kernel does, which alone needs the roots. */
export const dft: HostRoutine = (operands, results) => {
  const [re, im, ...outputs] = [...operands.slice(0, 2), ...results];
  const isAlike = ({ dtype, shape }: HostTensor): boolean => dtype === re.dtype && `${shape}` === `${re.shape}`;
  if (!im || results.length !== 2 || !COMPLEX_TYPES[re.dtype] || !(re.shape[0] > 0) || ![im, ...outputs].every(isAlike))
    throw invalidArgument("hloom_dft: expected two float operands and two results, all of one shape");
  const work = Float64Array.from({ length: 2 * re.data.length }, (_, i) => Number((i % 2 ? im : re).data[i >> 1]));
  transformAlong(work, re.shape, 0);
  for (const [i, value] of work.entries()) (outputs[i % 2].data as Floats)[i >> 1] = value;
};
