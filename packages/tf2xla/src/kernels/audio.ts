import type { XlaOp } from "@hloom/hlo";
import {
  abs,
  add,
  and,
  convertElementType,
  div,
  fft,
  gt,
  imag,
  le,
  log,
  log1p,
  lt,
  max,
  mul,
  real,
  scalarLike,
  select,
  sqrt,
  sub,
  transpose,
} from "@hloom/hlo/ops";
import { elementCount } from "@hloom/shape";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { filled, padWith, positions, table } from "./lib/arrays.js";
import { broadcastTo } from "./lib/broadcasting.js";
import { checkRange, checkRank, type Kernels, mismatch, tabulate } from "./lib/checks.js";
import { gatherAlong } from "./lib/indexing.js";
import { matrixProduct } from "./matmul.js";

/** Frames of [samples, channels] under a periodic Hann window, each padded to a power of two. */
const audioSpectrogram: XlaOpKernel = (context) => {
  const [{ builder }, audio] = [context, context.input(0)];
  checkRank("the input", audio, 2);
  const [samples, channels] = audio.dimensions;
  const size = checkRange("window_size", context.intAttr("window_size"), 2, 2 ** 30);
  const stride = checkRange("stride", context.intAttr("stride"), 1, 2 ** 31 - 1);
  const length = 2 ** (32 - Math.clz32(size - 1));
  const count = samples < size ? 0 : 1 + Math.floor((samples - size) / stride);
  if (count * channels === 0) return filled(builder, "f32", [channels, count, length / 2 + 1], 0);
  const indices = add(mul(positions(builder, [count, size], 0), stride), positions(builder, [count, size], 1));
  const hann = tabulate(size, (i) => 0.5 - 0.5 * Math.cos((2 * Math.PI * i) / size));
  const frames = mul(gatherAlong(transpose(audio, [1, 0]), indices, 1), table(builder, "f32", [size], hann), [2]);
  const padded = padWith(frames, scalarLike(frames, 0), [
    [0, 0],
    [0, 0],
    [0, length - size],
  ]);
  const spectrum = fft(padded, "RFFT", [length]);
  const power = add(mul(real(spectrum), real(spectrum)), mul(imag(spectrum), imag(spectrum)));
  return context.boolAttr("magnitude_squared") ? power : sqrt(power);
};

const MEL_CORNER_HZ = 700;
/** What a silent band counts as, so that it has a logarithm. */
const LEAST_ENERGY = 1e-12;

/** Sums magnitudes under triangles that are evenly spaced in mels. The sample rate is often an input of the model. */
function melBands(context: XlaOpKernelContext, power: XlaOp, rate: XlaOp, bands: number): XlaOp {
  const [{ builder }, [, , bins]] = [context, power.dimensions];
  const lower = checkRange("lower_frequency_limit", context.floatAttr("lower_frequency_limit"), 0);
  const upper = context.floatAttr("upper_frequency_limit");
  if (!(upper > lower)) throw mismatch("upper_frequency_limit", `above lower_frequency_limit (${lower})`, upper);
  const [bin, binWidth] = [positions(builder, [bins], 0, "f32"), div(rate, 2 * (bins - 1))];
  const hertz = mul(bin, binWidth);
  const heard = and(gt(mul(sub(bin, 0.5), binWidth), lower), le(hertz, upper));
  // Measured from the lower limit, in which band b peaks at b + 1.
  const spacing = Math.log1p((upper - lower) / (MEL_CORNER_HZ + lower)) / (bands + 1);
  const place = div(log1p(div(sub(hertz, lower), MEL_CORNER_HZ + lower)), spacing);
  const peaks = add(positions(builder, [bins, bands], 1, "f32"), 1);
  const triangles = max(sub(1, abs(sub(peaks, place, [0]))), 0);
  return matrixProduct(select(broadcastTo(heard, power.dimensions), sqrt(power), 0), triangles);
}

const mfcc: XlaOpKernel = (context) => {
  const [{ builder }, power] = [context, context.input("spectrogram")];
  checkRank("the spectrogram", power, 3);
  checkRank("sample_rate", context.input("sample_rate"), 0);
  if (context.tryConstantInput("sample_rate")) checkRange("sample_rate", context.constantInputAsInt("sample_rate"), 1);
  const bins = checkRange("the number of frequencies", power.dimensions[2], 2);
  const bands = checkRange("filterbank_channel_count", context.intAttr("filterbank_channel_count"), 1);
  const count = checkRange("dct_coefficient_count", context.intAttr("dct_coefficient_count"), 1, bands);
  if (elementCount(power.dimensions) === 0) return filled(builder, "f32", power.dimensions.with(2, count), 0);
  const cosines = tabulate(
    bands * count,
    (i) => Math.sqrt(2 / bands) * Math.cos((Math.PI / bands) * (Math.floor(i / count) + 0.5) * (i % count)),
  );
  const rate = convertElementType(context.input("sample_rate"), "f32");
  const logarithms = log(max(melBands(context, power, rate, bands), LEAST_ENERGY));
  const cepstrum = matrixProduct(logarithms, table(builder, "f32", [bands, count], cosines));
  // TensorFlow gives zeros if the upper limit is a whole bin beyond the spectrum.
  const fits = lt(2 * (bins - 1) * context.floatAttr("upper_frequency_limit"), mul(rate, bins));
  return select(broadcastTo(fits, cepstrum.dimensions), cepstrum, 0);
};

export const audioKernels: Kernels = { AudioSpectrogram: audioSpectrogram, Mfcc: mfcc };
