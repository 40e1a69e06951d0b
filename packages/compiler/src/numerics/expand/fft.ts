/** Fourier transforms as `hloom_dft`, which takes the first dimension, so that vectors run across its lines. */
import { type ComputationBuilder, dimensionsOf, type Instruction, Term } from "@hloom/hlo";
import { findRoutine } from "@hloom/linalg";
import { elementCount, hostArray, zeros } from "@hloom/shape";
import { stack } from "../../expanders/arrays.js";
import { setPlan } from "../../kernel/plan.js";
import type { Target } from "../../target.js";
import { evenFactors, fitsOneKernel, MAX_PRIME_RADIX, primeFactors, rootOfUnity } from "../fourier.js";
import { callRoutine, type FloatType } from "../routine.js";
import { widestLanes } from "../sizes.js";

/** A shorter line is not worth splitting for the sake of vectors. */
const MIN_SPLIT_LENGTH = 128;

type Complex = readonly [re: Term, im: Term];

const each = ([re, im]: Complex, change: (part: Term) => Term): Complex => [change(re), change(im)];
const swapped = ([re, im]: Complex): Complex => [im, re];
const product = ([a, b]: Complex, [c, d]: Complex): Complex => [
  a.times(c).minus(b.times(d)),
  a.times(d).plus(b.times(c)),
];

const lengthOf = ([re]: Complex): number => re.dimensions[0];
const reshaped = (x: Term, dimensions: readonly number[]): Term => x.wrap(x.builder.reshape(x.instruction, dimensions));
const transposed = (x: Term, order: readonly number[]): Term => x.wrap(x.builder.transpose(x.instruction, order));
const reversed = (x: Term): Term => x.wrap(x.builder.add({ opcode: "reverse", dimensions: [0] }, [x.instruction]));
const part = (x: Term, start: number, end: number, stride = 1): Term => {
  const { builder, dimensions } = x;
  const along = (first: number, others: number): number[] => dimensions.map((_, i) => (i === 0 ? first : others));
  return x.wrap(builder.slice(x.instruction, along(start, 0), dimensions.with(0, end), along(stride, 1)));
};
const joined = (...parts: Term[]): Term =>
  parts[0].wrap(
    parts[0].builder.concatenate(
      parts.filter((x) => x.dimensions[0] > 0).map((x) => x.instruction),
      0,
    ),
  );
const zerosLike = (x: Term, length: number): Term => x.wrap(x.builder.splat(x.dtype, x.dimensions.with(0, length), 0));

/** Computed before its readers, whose vectors may run another way. */
function inMemory(x: Term): Term {
  const barrier = x.builder.add({ opcode: "opt-barrier" }, [x.instruction]) as Instruction<"opt-barrier">;
  setPlan(barrier, { kind: "kept" });
  return x.wrap(barrier);
}

/** Constants for the first `rank` dimensions of `like`, broadcast over the others. */
function table(like: Term, rank: number, element: (i: number) => readonly number[]): Complex {
  const { builder, dtype, dimensions } = like;
  const sizes = dimensions.slice(0, rank);
  const parts = [0, 1].map(() => zeros(dtype, sizes));
  for (let i = 0; i < parts[0].data.length; i++) {
    const pair = element(i);
    parts[0].data[i] = pair[0];
    parts[1].data[i] = pair[1];
  }
  const [re, im] = parts.map((array) =>
    like.wrap(builder.broadcast(builder.constant(array), dimensions, [...sizes.keys()])),
  );
  return [re, im];
}

/** Each method works along the first dimension. An inverse is not divided by the length. */
class Transforms {
  constructor(private readonly target: Target) {}

  forward(z: Complex): Complex {
    const [{ builder, dimensions, instruction }] = z;
    const [[n, ...lines], dtype] = [dimensions, z[0].dtype as FloatType];
    if (n === 1) return z;
    if (primeFactors(n).some((prime) => prime > MAX_PRIME_RADIX)) return this.#byChirp(z);
    const lacksLines = n >= MIN_SPLIT_LENGTH && Math.max(1, ...lines) < widestLanes(dtype, this.target);
    if (lacksLines || !fitsOneKernel(n, dtype, this.target)) return this.#inTwoSteps(z);
    const roots = hostArray(dtype, [n, 2], Array.from({ length: n }, (_, k) => rootOfUnity(k, n)).flat());
    const operands = [...z.map((x) => x.instruction), builder.constant(roots)];
    const [re, im] = callRoutine(builder, { kind: "dft" }, operands, [instruction.shape, instruction.shape]);
    return [new Term(builder, re), new Term(builder, im)];
  }

  /** With the parts exchanged, a transform is its own inverse. */
  inverse(z: Complex): Complex {
    return swapped(this.forward(swapped(z)));
  }

  /** The first n/2 + 1 terms. The even and the odd samples are the parts of one complex line of half the length. */
  forwardReal(x: Term): Complex {
    const n = x.dimensions[0];
    const half = Math.floor(n / 2);
    const zero = zerosLike(x, 1);
    if (n % 2 === 1) {
      const [re, im] = this.forward([x, x.like(0)]);
      return [part(re, 0, half + 1), joined(zero, part(im, 1, half + 1))];
    }
    const z = this.forward([part(x, 0, n, 2), part(x, 1, n, 2)]);
    const [evens, odds] = each(z, (side) => part(side, 0, 1));
    const inner = each(z, (side) => part(side, 1, half));
    const [re, im] = this.#untangled(inner, each(inner, reversed), (k) => rootOfUnity(k + 1 + n / 4, n), 0.5);
    return each([joined(evens.plus(odds), re, evens.minus(odds)), joined(zero, im, zero)], inMemory);
  }

  /** Of `n` samples, times `scale`. The imaginary parts of the first term and the middle one do not count. */
  inverseReal(spectrum: Complex, n: number, scale: number): Term {
    const [re, given] = each(spectrum, inMemory);
    const { builder, dimensions } = re;
    const half = Math.floor(n / 2);
    if (n % 2 === 1) {
      const [others, turns] = each([re, given], (side) => part(side, 1, half + 1));
      const im = joined(zerosLike(re, 1), turns, reversed(turns).negated());
      return this.inverse([joined(re, reversed(others)), im])[0].times(scale);
    }
    const [first, last] = [part(re, 0, 1), part(re, half, half + 1)].map((end) => end.times(scale));
    const inner = each([re, given], (side) => part(side, 1, half));
    const turn = (k: number): number[] => rootOfUnity(n - (k + 1) + (3 * n) / 4, n);
    const z = this.#untangled(inner, each(inner, reversed), turn, scale);
    const samples = this.inverse([joined(first.plus(last), z[0]), joined(first.minus(last), z[1])]);
    const inTurn = re.wrap(
      stack(
        builder,
        samples.map((x) => x.instruction),
        1,
      ),
    );
    return reshaped(inMemory(inTurn), dimensions.with(0, n));
  }

  /** `scale * ((z + conj mirror) + turn * (z - conj mirror))`. The two parts share no work, so each is one pass. */
  #untangled(z: Complex, mirror: Complex, turn: (k: number) => readonly number[], scale: number): Complex {
    const turns = table(z[0], 1, (k) => turn(k).map((side) => scale * side));
    const [own, other, crossed] = [turns[0].plus(scale), turns[0].takenFrom(scale), turns[1]];
    return [
      z[0].times(own).plus(mirror[0].times(other)).minus(z[1].plus(mirror[1]).times(crossed)),
      z[1].times(own).minus(mirror[1].times(other)).plus(z[0].minus(mirror[0]).times(crossed)),
    ];
  }

  /** Cooley and Tukey's step: the line is a matrix, whose columns are transformed and then its rows. */
  #inTwoSteps(z: Complex): Complex {
    const { dimensions } = z[0];
    const [n, ...lines] = dimensions;
    const [rows, columns] = evenFactors(n, 2);
    const first = this.forward(each(z, (x) => reshaped(x, [rows, columns, ...lines])));
    const twiddled = product(
      first,
      table(first[0], 2, (i) => rootOfUnity(Math.floor(i / columns) * (i % columns), n)),
    );
    const second = this.forward(each(twiddled, (x) => transposed(inMemory(x), [1, 0, ...lines.map((_, i) => i + 2)])));
    return each(second, (x) => reshaped(x, dimensions));
  }

  /** Bluestein's algorithm: a transform of any length is a convolution with a chirp, at a length with small factors. */
  #byChirp(z: Complex): Complex {
    const n = lengthOf(z);
    const size = Math.min(...[1, 3, 5].map((odd) => odd * 2 ** Math.ceil(Math.log2((2 * n - 1) / odd))));
    const chirpAt = (k: number): number[] => rootOfUnity(Number(BigInt(k) ** 2n % BigInt(2 * n)), 2 * n);
    const [filter, response] = [0, 1].map(() => ({ dtype: "c128", shape: [size], data: new Float64Array(2 * size) }));
    for (let k = 0; k < n; k++) {
      const [re, im] = chirpAt(k);
      for (const at of [k, (size - k) % size]) filter.data.set([re / size, -im / size], 2 * at);
    }
    findRoutine("hloom_fft")?.([filter], [response], "FFT 1");
    const chirp = table(z[0], 1, chirpAt);
    const spectrum = this.forward(each(product(z, chirp), (x) => joined(x, zerosLike(x, size - n))));
    const filtered = product(
      spectrum,
      table(spectrum[0], 1, (k) => [response.data[2 * k], response.data[2 * k + 1]]),
    );
    return product(
      each(this.inverse(filtered), (x) => part(x, 0, n)),
      chirp,
    );
  }
}

/** Applies `transform`, which takes the first dimension, along `dimension`. Between two of them, the transposes merge. */
function along<T extends readonly Term[]>(
  dimension: number,
  parts: readonly Term[],
  transform: (...parts: Term[]) => T,
): Term[] {
  const all = [...parts[0].dimensions.keys()];
  const order = [dimension, ...all.toSpliced(dimension, 1)];
  return transform(...parts.map((x) => transposed(x, order))).map((x) =>
    transposed(
      x,
      all.map((i) => order.indexOf(i)),
    ),
  );
}

export function expandFft(
  op: Instruction<"fft">,
  builder: ComputationBuilder,
  target: Target,
): Instruction | undefined {
  const { fftType, fftLength } = op;
  const input = new Term(builder, op.operands[0]);
  if ([input.dimensions, dimensionsOf(op)].some((sizes) => elementCount(sizes) === 0)) return undefined;
  const transforms = new Transforms(target);
  const [last, scale] = [input.dimensions.length - 1, 1 / elementCount(fftLength)];
  const isInverse = fftType.startsWith("I");
  const dimensions = fftLength.map((_, i) => last - i).slice(fftType.includes("R") ? 1 : 0);

  let parts =
    fftType === "RFFT"
      ? along(last, [input], (x) => transforms.forwardReal(x))
      : [input.apply("real"), input.apply("imag")];
  for (const dimension of dimensions)
    parts = along(dimension, parts, (re, im) => transforms[isInverse ? "inverse" : "forward"]([re, im]));
  if (fftType === "IRFFT") {
    const n = fftLength[fftLength.length - 1];
    return along(last, parts, (re, im) => [transforms.inverseReal([re, im], n, scale)])[0].instruction;
  }
  const [re, im] = isInverse ? parts.map((x) => x.times(scale)) : parts;
  return re.combine("complex", im).instruction;
}
