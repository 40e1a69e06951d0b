import type { Value } from "../../kernel/loop/ir.js";
import type { Floats } from "../floats.js";
import { primeFactors, rootOfUnity } from "../fourier.js";
import { range } from "./matrix.js";

export type Complex = readonly [re: Value, im: Value];

export const complexProduct = (f: Floats, [re, im]: Complex, [c, s]: Complex): Complex => [
  f.lessProduct(f.b.mul(re, c), s, im),
  f.b.mulAdd(re, s, f.b.mul(im, c)),
];

/** `z` times e^(-2πi k/n). A quarter turn needs no product. */
function turned(f: Floats, z: Complex, k: number, n: number): Complex {
  const [c, s] = rootOfUnity(k, n);
  if (s === 0) return c > 0 ? z : [f.neg(z[0]), f.neg(z[1])];
  if (c === 0) return s > 0 ? [f.neg(z[1]), z[0]] : [z[1], f.neg(z[0])];
  const { b } = f;
  return [b.mulAdd(z[1], -s, b.mul(z[0], c)), b.mulAdd(z[0], s, b.mul(z[1], c))];
}

const sum = ({ b }: Floats, x: Complex, y: Complex): Complex => [b.add(x[0], y[0]), b.add(x[1], y[1])];
const difference = ({ b }: Floats, x: Complex, y: Complex): Complex => [b.sub(x[0], y[0]), b.sub(x[1], y[1])];
/** `x - iy` and `x + iy`. */
const quarterTurns = ({ b }: Floats, x: Complex, y: Complex): [Complex, Complex] => [
  [b.add(x[0], y[1]), b.sub(x[1], y[0])],
  [b.sub(x[0], y[1]), b.add(x[1], y[0])],
];

/** Terms k and n - k share their products with cosines and with sines. */
function ofOddLength(f: Floats, x: readonly Complex[]): Complex[] {
  const { b } = f;
  const n = x.length;
  const half = range(1, (n + 1) / 2);
  const [sums, differences] = [sum, difference].map((combine) => half.map((j) => combine(f, x[j], x[n - j])));
  const y = [sums.reduce((total, z) => sum(f, total, z), x[0])];
  for (const k of half) {
    const weighted = (terms: readonly Complex[], side: 0 | 1, start?: Complex): Complex => {
      const [re, im] = [0, 1].map((part) => {
        const weights = half.map((j) => rootOfUnity((j * k) % n, n)[side]);
        const first = start ? b.mulAdd(terms[0][part], weights[0], start[part]) : b.mul(terms[0][part], weights[0]);
        return terms.slice(1).reduce((total, z, j) => b.mulAdd(z[part], weights[j + 1], total), first);
      });
      return [re, im];
    };
    [y[n - k], y[k]] = quarterTurns(f, weighted(sums, 0, x[0]), weighted(differences, 1));
  }
  return y;
}

/** The Fourier transform of a few values, written out. */
export function butterfly(f: Floats, x: readonly Complex[]): Complex[] {
  const n = x.length;
  if (n === 2) return [sum(f, x[0], x[1]), difference(f, x[0], x[1])];
  if (n === 4) {
    const [evens, odds] = [0, 1].map((j) => butterfly(f, [x[j], x[j + 2]]));
    const [[zeroth, second], [first, third]] = [butterfly(f, [evens[0], odds[0]]), quarterTurns(f, evens[1], odds[1])];
    return [zeroth, first, second, third];
  }
  const radix = n % 4 === 0 ? 4 : (primeFactors(n)[0] ?? 1);
  if (radix === n) return ofOddLength(f, x);
  const rest = n / radix;
  const columns = range(0, rest).map((j) =>
    butterfly(
      f,
      range(0, radix).map((t) => x[j + t * rest]),
    ),
  );
  const rows = range(0, radix).map((q) =>
    butterfly(
      f,
      columns.map((column, j) => turned(f, column[q], j * q, n)),
    ),
  );
  return range(0, n).map((k) => rows[k % radix][Math.floor(k / radix)]);
}
