/** Factorisations of awkward matrices. Their factors are not fixed to any tolerance, so the results are residuals. */
import { type ComparisonDirection, dimensionsOf, type Instruction } from "@hloom/hlo";
import { arrayShape, elementCount, hostArray, isComplex, type Shape, tupleShape } from "@hloom/shape";
import { range } from "../random.js";
import { scalarComputation } from "../scope.js";
import { dot, type Model, motif } from "./model.js";

/** On both sides of what is written out, of a vector, of a panel and of a triangle, on each kind of target. */
const SIDES = [1, 2, 3, 4, 6, 8, 9, 12, 16, 17, 31, 33, 48, 64, 65, 70, 129, 140];
const BATCHES = [[], [], [], [1], [2], [5], [17], [2, 9], [9, 2], [35]];
/** The interpreter's time goes with the cube of the side. */
const MAX_WORK = 140 ** 3;
/** Just past its blocks. A driver takes long over each kernel. */
const MAX_SIDE_ON_GPU = 33;

type Entry = (i: number, j: number) => number;

class Problem {
  readonly batch: readonly number[];
  readonly m: number;
  readonly n: number;

  constructor(
    readonly model: Model,
    shape: "square" | "any",
    largest = 140,
  ) {
    const { random } = model;
    const sides = SIDES.filter((side) => side <= Math.min(largest, model.scope.forGpu ? MAX_SIDE_ON_GPU : largest));
    this.m = random.pick(sides);
    this.n = shape === "square" || random.chance(0.3) ? this.m : random.pick(sides);
    const work = ((Math.max(this.m, this.n) * 140) / largest) ** 3;
    this.batch = random.pick(BATCHES.filter((sizes) => elementCount(sizes) * work <= MAX_WORK));
  }

  /** The entries of a matrix whose norm is about 1: well conditioned, graded, of low rank, or with zeros and ties. */
  awkward(m = this.m, n = this.n): Entry {
    const { random } = this.model;
    const size = Math.max(m, n);
    const noise = (): number => random.uniform() / Math.sqrt(size);
    const [left, right] = [m, n].map((length) => range(length).map(() => [noise(), noise()]));
    const gap = random.int(0, n - 1);
    return random.pick<Entry>([
      noise,
      noise,
      (i) => noise() * 10 ** ((-12 * i) / m),
      (i, j) => noise() * 10 ** (-6 * (2 - i / m - j / n)),
      (i, j) => left[i][0] * right[j][0] + left[i][1] * right[j][1],
      (i, j) => 1 / (i + j + 1),
      (_, j) => (j === gap ? 0 : noise()),
      (i, j) => Number(i === j),
      (i, j) => Number(i + 1 === j),
      () => 1 / size,
      () => 0,
    ]);
  }

  matrices(entries: () => Entry, rows = this.m, columns = this.n): Instruction {
    const values = range(elementCount(this.batch)).flatMap(() => {
      const entry = entries();
      return range(rows * columns).map((at) => entry(Math.floor(at / columns), at % columns));
    });
    return this.model.scope.input(hostArray(this.model.dtype, [...this.batch, rows, columns], values));
  }

  /** A power of two whose square is out of range, or 1. */
  scale(): number {
    const { random, dtype, scope } = this.model;
    return scope.forGpu ? 1 : 2 ** (random.pick([0, 0, -1, 1]) * (dtype === "f32" ? 70 : 600));
  }

  array(...sizes: number[]): Shape {
    return arrayShape(this.model.dtype, [...this.batch, ...sizes]);
  }

  integers(...sizes: number[]): Shape {
    return arrayShape("s32", [...this.batch, ...sizes]);
  }

  call(routine: string, letters: Record<string, string>, operands: Instruction[], results: Shape[]): Instruction[] {
    const { b, dtype, scope } = this.model;
    const customCallTarget = `lapack_${dtype === "f32" ? "s" : "d"}${routine}_ffi`;
    const call = b.add(
      { opcode: "custom-call", customCallTarget },
      operands,
      results[1] ? tupleShape(results) : results[0],
    );
    call.backendConfig = `{${Object.entries(letters).map(([key, letter]) => `${key} = ${letter.charCodeAt(0)} : ui8`)}}`;
    return scope.elementsOf(call);
  }

  transposed(a: Instruction): Instruction {
    const rank = this.batch.length;
    return this.model.b.transpose(a, [...range(rank), rank + 1, rank]);
  }

  leading(a: Instruction, rows: number, columns: number): Instruction {
    return this.model.b.slice(a, range(this.batch.length + 2).fill(0), [...this.batch, rows, columns]);
  }

  /** `a` where the row's number compares so with the column's, and `other` elsewhere. */
  where(direction: ComparisonDirection, a: Instruction, other: Instruction | number = 0): Instruction {
    const { b } = this.model;
    const [row, column] = [0, 1].map((i) => b.iota("s32", dimensionsOf(a), this.batch.length + i));
    return b.select(b.compare(direction, row, column), a, typeof other === "number" ? b.splatLike(a, other) : other);
  }

  diagonal(values: Instruction): Instruction {
    const sizes = dimensionsOf(values);
    return this.where("EQ", this.model.b.broadcast(values, [...sizes, sizes[sizes.length - 1]], range(sizes.length)));
  }

  times(a: Instruction, x: Instruction): Instruction {
    const batch = range(this.batch.length);
    return dot(this.model.b, [a, batch.length + 1, batch], [x, batch.length, batch]);
  }

  /** How far apart two products of matrices take a random vector. */
  residual(left: Instruction[], right: Instruction[]): Instruction {
    const probe = this.model.noise([...this.batch, dimensionsOf(left[left.length - 1])[this.batch.length + 1], 1], 0.5);
    const [x, y] = [left, right].map((factors) => factors.reduceRight((v, a) => this.times(a, v), probe));
    return this.model.b.binary("subtract", x, y);
  }

  orthogonality(q: Instruction): Instruction {
    return this.residual([this.transposed(q), q], []);
  }
}

const FLOATS = ["f32", "f32", "f64"] as const;
const times = (m: Model, x: Instruction, factor: number): Instruction =>
  m.b.binary("multiply", x, m.b.splatLike(x, factor));

const cholesky = motif(FLOATS, (m) => {
  const p = new Problem(m, "square");
  const [lower, isDefinite] = [m.random.chance(0.5), m.random.chance(0.7)];
  const a = p.matrices(() => {
    const [entry, bad] = [p.awkward(), m.random.int(0, isDefinite ? 0 : p.n + 1) - 1];
    const rows = range(p.n).map((i) => range(p.n).map((j) => entry(i, j)));
    const shift = (i: number): number => (i === bad ? -4 : m.dtype === "f32" ? 1e-4 : 1e-12);
    return (i, j) => rows[i].reduce((sum, x, k) => sum + x * rows[j][k], i === j ? shift(i) : 0) / 2;
  });
  const [own, other] = lower ? (["GE", "LT"] as const) : (["LE", "GT"] as const);
  const [factor, info] = p.call("potrf", { uplo: lower ? "L" : "U" }, [p.where(own, a, 7)], [a.shape, p.integers()]);
  if (!isDefinite) return [info];
  const pair = [p.where(own, factor), p.transposed(p.where(own, factor))];
  return [info, p.where(other, factor), p.residual(lower ? pair : pair.toReversed(), [a])];
});

const solve = motif(FLOATS, (m) => {
  const { b, random } = m;
  const p = new Problem(m, "any");
  const [leftSide, lower, unitDiagonal, isTransposed] = range(4).map(() => random.chance(0.5));
  const order = leftSide ? p.m : p.n;
  const entries = (): Entry => {
    const [entry, small] = [p.awkward(order, order), random.int(-order, order)];
    return (i, j) => (i !== j ? entry(i, j) : i === small ? 1e-6 : random.pick([-1, 1]) + random.uniform() / 2);
  };
  const [a, sides] = [p.matrices(entries, order, order), m.noise([...p.batch, p.m, p.n])];
  const transposeA = isTransposed ? "TRANSPOSE" : "NO_TRANSPOSE";
  const x = b.add({ opcode: "triangular-solve", leftSide, lower, unitDiagonal, transposeA }, [a, sides]);
  const triangle = p.where(lower ? "GE" : "LE", unitDiagonal ? p.where("NE", a, 1) : a);
  const pair = [isTransposed ? p.transposed(triangle) : triangle, x];
  const residual = p.residual(leftSide ? pair : pair.toReversed(), [sides]);
  const toApply = scalarComputation([m.dtype, m.dtype], (inner, [u, v]) => inner.binary("maximum", u, v));
  const dimensions = range(p.batch.length + 2);
  const largest = b.add({ opcode: "reduce", dimensions, toApply }, [b.unary("abs", x), b.splat(m.dtype, [], 1)]);
  return [b.binary("divide", residual, b.broadcast(largest, dimensionsOf(residual), []))];
});

const lu = motif(FLOATS, (m) => {
  const { b } = m;
  const p = new Problem(m, "any");
  const [a, least, rank] = [p.matrices(() => p.awkward()), Math.min(p.m, p.n), p.batch.length];
  const [factors, pivots, info] = p.call("getrf", {}, [a], [a.shape, p.integers(least), p.integers()]);
  const order = b.add(
    { opcode: "custom-call", customCallTarget: "hloom_pivots_to_permutation" },
    [pivots],
    p.integers(p.m),
  );
  const sizes = [...p.batch, p.m, p.m];
  const exchange = b.convert(
    b.compare("EQ", b.broadcast(order, sizes, range(rank + 1)), b.iota("s32", sizes, rank + 1)),
    m.dtype,
  );
  const l = p.where("GE", p.where("NE", p.leading(factors, p.m, least), 1));
  const u = p.where("LE", p.leading(factors, least, p.n));
  // `info` names the first zero on the diagonal of U.
  const square = p.leading(u, least, least);
  const places = b.binary("add", b.iota("s32", dimensionsOf(square), rank), b.splat("s32", dimensionsOf(square), 1));
  const zeros = b.select(
    b.compare("EQ", p.where("EQ", square, 1), b.splatLike(square, 0)),
    places,
    b.splatLike(places, 999),
  );
  const toApply = scalarComputation(["s32", "s32"], (inner, [x, y]) => inner.binary("minimum", x, y));
  const first = b.add({ opcode: "reduce", dimensions: [rank, rank + 1], toApply }, [zeros, b.splat("s32", [], 999)]);
  return [
    p.residual([l, u], [exchange, a]),
    b.binary("maximum", b.unary("abs", l), b.splatLike(l, 1)),
    b.binary("subtract", b.binary("remainder", first, b.splatLike(first, 999)), info),
  ];
});

const qr = motif(FLOATS, (m) => {
  const p = new Problem(m, "any");
  const [a, least, scale] = [p.matrices(() => p.awkward()), Math.min(p.m, p.n), p.scale()];
  const [packed, taus] = p.call("geqrf", {}, [times(m, a, scale)], [a.shape, p.array(least)]);
  const width = m.random.pick([least, p.m]);
  const padding = [...p.batch.map(() => 0), 0, width - least].map((high) => ({ low: 0, high, interior: 0 }));
  const wide = m.b.pad(p.leading(packed, p.m, least), m.b.splat(m.dtype, [], 3), padding);
  const [q] = p.call("orgqr", {}, [wide, taus], [wide.shape]);
  const r = times(m, p.where("LE", p.leading(packed, least, p.n)), 1 / scale);
  return [p.residual([p.leading(q, p.m, least), r], [a]), p.orthogonality(q)];
});

const eigh = motif(FLOATS, (m) => {
  const p = new Problem(m, "square", 48);
  const [given, lower, scale] = [p.matrices(() => p.awkward()), m.random.chance(0.5), p.scale()];
  const letters = { uplo: lower ? "L" : "U", mode: m.random.pick(["V", "V", "N"]) };
  const [v, scaled, info] = p.call(
    "syevd",
    letters,
    [times(m, given, scale)],
    [given.shape, p.array(p.n), p.integers()],
  );
  const [a, values] = [p.where(lower ? "GE" : "LE", given, p.transposed(given)), times(m, scaled, 1 / scale)];
  if (letters.mode === "N") return [v, values, info];
  return [values, info, p.residual([v, p.diagonal(values), p.transposed(v)], [a]), p.orthogonality(v)];
});

const svd = motif(FLOATS, (m) => {
  const p = new Problem(m, "any", 48);
  const [a, least, scale, mode] = [
    p.matrices(() => p.awkward()),
    Math.min(p.m, p.n),
    p.scale(),
    m.random.pick([..."ASN"]),
  ];
  const vectors = mode === "A" ? [p.array(p.m, p.m), p.array(p.n, p.n)] : [p.array(p.m, least), p.array(least, p.n)];
  const [, scaled, u, vt, info] = p.call(
    "gesdd",
    { mode },
    [times(m, a, scale)],
    [a.shape, p.array(least), ...vectors, p.integers()],
  );
  const values = times(m, scaled, 1 / scale);
  if (mode === "N") return [values, u, info];
  const factors = [p.leading(u, p.m, least), p.diagonal(values), p.leading(vt, least, p.n)];
  return [values, info, p.residual(factors, [a]), p.orthogonality(u), p.orthogonality(p.transposed(vt))];
});

/** Single butterflies, several passes, primes on both sides of the largest radix, and lines that are split. */
const LENGTHS = [
  1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 15, 16, 17, 30, 31, 37, 64, 74, 100, 127, 128, 210, 256, 400, 1031, 4096,
];

export const fft = motif(["f32", "f32", "f64", "c64", "c64", "c128"], (m) => {
  const { random } = m;
  const sizes: number[] = [];
  for (const _ of range(random.int(1, 3)))
    sizes.unshift(random.pick(LENGTHS.filter((n) => n * elementCount(sizes) <= 5000)));
  const fftLength = sizes.slice(-random.int(1, sizes.length));
  const fftType = isComplex(m.dtype) ? random.pick(["FFT", "IFFT", "IRFFT"]) : "RFFT";
  const given = fftType === "IRFFT" ? sizes.with(-1, (sizes[sizes.length - 1] >> 1) + 1) : sizes;
  const spread = fftType.startsWith("I") ? Math.sqrt(elementCount(fftLength)) : 1;
  return [m.b.add({ opcode: "fft", fftType, fftLength }, [m.noise(given, spread)])];
});

/** These are well conditioned, so their results themselves are compared. */
const complexSolves = motif(["c64", "c128"], (m) => {
  const { b, random } = m;
  const p = new Problem(m, "square", 33);
  const [sizes, lower, leftSide, unitDiagonal] = [
    [...p.batch, p.n, p.n],
    ...range(3).map(() => random.chance(0.5)),
  ] as const;
  const a = p.where("NE", m.noise(sizes, 0.5 / p.n), m.noise(sizes, 0.5, 2));
  const transposeA = random.pick(["NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"]);
  const sides = m.noise(sizes.with(leftSide ? -1 : -2, random.int(1, 9)));
  return [
    b.add({ opcode: "cholesky", lower }, [random.chance(0.9) ? a : b.unary("negate", a)]),
    b.add({ opcode: "triangular-solve", lower, leftSide, unitDiagonal, transposeA }, [a, sides]),
  ];
});

/** Rows exchanged in pairs make it need its pivots, and leave it well conditioned. */
const tridiagonal = motif(FLOATS, (m) => {
  const p = new Problem(m, "any", 33);
  const isExchanged = p.m % 2 === 0 && m.random.chance(0.5);
  const diagonals = [1, -1, 0].map((parity) => {
    const isLarge = (i: number): boolean => (isExchanged ? i % 2 === parity : parity < 0);
    const column = p.matrices(() => (i) => m.random.uniform() / 2 + (isLarge(i) ? 2 : 0), p.m, 1);
    return m.b.reshape(column, [...p.batch, p.m]);
  });
  const operands = [...diagonals, m.noise([...p.batch, p.m, p.n])];
  return p.call("gtsv", {}, operands, [...operands.map(({ shape }) => shape), p.integers()]);
});

export const FACTORIZATIONS = [cholesky, solve, lu, qr, eigh, svd, tridiagonal, complexSolves];
