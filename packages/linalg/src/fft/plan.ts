/** Replaces interleaved complex numbers by their discrete Fourier transform. */
export type Transform = (data: Float64Array) => void;

/** A pass of radix p costs p products an element; beyond this, Bluestein's three transforms are cheaper. */
const LARGEST_RADIX = 61;

/** Stores e^(-2πi k/n), exactly at the quarter turns. */
function storeRoot(roots: Float64Array, at: number, k: number, n: number): void {
  const quarters = Math.round((4 * k) / n);
  const angle = (Math.PI / 2) * ((4 * k - quarters * n) / n);
  const turns = [Math.cos(angle), -Math.sin(angle), -Math.cos(angle), Math.sin(angle)];
  roots[2 * at] = turns[quarters % 4];
  roots[2 * at + 1] = turns[(quarters + 1) % 4];
}

/** The radices whose product is `n`, or nothing if it has a large prime factor. */
function radicesOf(n: number): number[] | undefined {
  const radices: number[] = [];
  let rest = n;
  for (let radix = 2; radix <= LARGEST_RADIX; radix++) {
    for (; rest % radix === 0; rest /= radix) radices.push(radix);
  }
  return rest === 1 ? radices : undefined;
}

/** One pass of Stockham's algorithm over `stride` interleaved sequences; it leaves twice as many, half as long. */
function radix2Pass(from: Float64Array, to: Float64Array, roots: Float64Array, stride: number): void {
  const half = from.length / 2;
  const run = 2 * stride;
  for (let start = 0; start < half; start += run) {
    const cos = roots[start];
    const sin = roots[start + 1];
    for (let i = start, j = 2 * start; i < start + run; i += 2, j += 2) {
      const re = from[i] - from[i + half];
      const im = from[i + 1] - from[i + half + 1];
      to[j] = from[i] + from[i + half];
      to[j + 1] = from[i + 1] + from[i + half + 1];
      to[j + run] = re * cos - im * sin;
      to[j + run + 1] = re * sin + im * cos;
    }
  }
}

function radixPass(from: Float64Array, to: Float64Array, roots: Float64Array, stride: number, radix: number): void {
  const { length } = from;
  const part = length / radix;
  const run = 2 * stride;
  for (let start = 0; start < part; start += run) {
    for (let output = 0; output < radix; output++) {
      const cos = roots[start * output];
      const sin = roots[start * output + 1];
      const turn = output * part;
      for (let i = start, j = start * radix + output * run; i < start + run; i += 2, j += 2) {
        let re = from[i];
        let im = from[i + 1];
        for (
          let at = i + part, root = turn;
          at < length;
          at += part, root += root + turn < length ? turn : turn - length
        ) {
          re += from[at] * roots[root] - from[at + 1] * roots[root + 1];
          im += from[at] * roots[root + 1] + from[at + 1] * roots[root];
        }
        to[j] = re * cos - im * sin;
        to[j + 1] = re * sin + im * cos;
      }
    }
  }
}

function mixedRadixPlan(n: number, radices: readonly number[]): Transform {
  const roots = new Float64Array(2 * n);
  for (let k = 0; k < n; k++) storeRoot(roots, k, k, n);
  const scratch: Float64Array = new Float64Array(2 * n);
  return (data) => {
    let [from, to] = [data, scratch];
    let stride = 1;
    for (const radix of radices) {
      if (radix === 2) radix2Pass(from, to, roots, stride);
      else radixPass(from, to, roots, stride, radix);
      [from, to] = [to, from];
      stride *= radix;
    }
    if (from !== data) data.set(from);
  };
}

/** `to = x * y`, for the length of `y`. */
function multiplyInto(to: Float64Array, x: Float64Array, y: Float64Array): void {
  for (let i = 0; i < y.length; i += 2) {
    const re = x[i] * y[i] - x[i + 1] * y[i + 1];
    to[i + 1] = x[i] * y[i + 1] + x[i + 1] * y[i];
    to[i] = re;
  }
}

export function conjugate(data: Float64Array): void {
  for (let i = 1; i < data.length; i += 2) data[i] = 0 - data[i];
}

/** Bluestein's algorithm: a transform of any length is a convolution with a chirp, done at a power of two. */
function chirpPlan(n: number): Transform {
  const size = 2 ** Math.ceil(Math.log2(2 * n - 1));
  const transform = planTransform(size);
  const chirp = new Float64Array(2 * n);
  const filter = new Float64Array(2 * size);
  for (let k = 0, square = 0; k < n; square = (square + 2 * k + 1) % (2 * n), k++) {
    storeRoot(chirp, k, square, 2 * n);
    for (const at of [k, (size - k) % size]) filter.set([chirp[2 * k] / size, -chirp[2 * k + 1] / size], 2 * at);
  }
  transform(filter);
  const padded = new Float64Array(2 * size);
  return (data) => {
    multiplyInto(padded.fill(0), data, chirp);
    transform(padded);
    multiplyInto(padded, padded, filter);
    conjugate(padded);
    transform(padded);
    conjugate(padded);
    multiplyInto(data, padded, chirp);
  };
}

/** A loop transforms the same few lengths again and again. The limits bound the memory that stays behind. */
const CACHED_PLANS = 8;
const LONGEST_CACHED = 2 ** 14;
const plans = new Map<number, Transform>();

/** The forward transform of `n` numbers, in O(n log n). */
export function planTransform(n: number): Transform {
  const cached = plans.get(n);
  if (cached) return cached;
  const radices = radicesOf(n);
  const plan = radices ? mixedRadixPlan(n, radices) : chirpPlan(n);
  if (plans.size >= CACHED_PLANS) plans.clear();
  if (n <= LONGEST_CACHED) plans.set(n, plan);
  return plan;
}
