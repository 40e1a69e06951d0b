import { elementCount, rowMajorStrides } from "@hloom/shape";
import type { Value } from "../loop/ir.js";
import type { Expr } from "./expr.js";

interface Range {
  readonly min: number;
  /** Inclusive. */
  readonly max: number;
}

type AtomDefinition =
  /** A loop's counter. It has no value while a template only studies an expression. */
  | { readonly kind: "variable"; readonly value?: Value }
  /** A position in a vector. Its range gives the width. */
  | { readonly kind: "lane" }
  /** The dividend is never negative. */
  | { readonly kind: "quotient"; readonly dividend: Index; readonly divisor: number }
  | { readonly kind: "clamp"; readonly operand: Index }
  /** An integer that the program computes, clamped to the atom's range. */
  | { readonly kind: "dynamic"; readonly expr: Expr };

/** What an index is a linear sum of. Equal atoms are one object, so that terms cancel. */
export type Atom = AtomDefinition & Range & { readonly id: number; readonly table: AtomTable };

export interface Term {
  readonly atom: Atom;
  readonly factor: number;
}

/** `constant + Σ factor * atom`, with the range that it is known to lie in. Terms are in order of atom id. */
export interface Index extends Range {
  readonly constant: number;
  readonly terms: readonly Term[];
}

export class AtomTable {
  readonly #atoms = new Map<string, Atom>();

  /** Without a key, the atom is unlike any other. */
  index(definition: AtomDefinition, min: number, max: number, key = `#${this.#atoms.size}`): Index {
    if (min === max) return constantIndex(min);
    let atom = this.#atoms.get(key);
    if (!atom) {
      atom = Object.assign({ min, max, id: this.#atoms.size, table: this }, definition);
      this.#atoms.set(key, atom);
    }
    return { constant: 0, terms: [{ atom, factor: 1 }], min, max };
  }
}

export const constantIndex = (value: number): Index => ({ constant: value, terms: [], min: value, max: value });
export const ZERO = constantIndex(0);

export function indexKey({ constant, terms }: Index): string {
  let key = `${constant}`;
  for (const { atom, factor } of terms) key += `+${factor}a${atom.id}`;
  return key;
}

/** An index with the range that its terms imply. */
export function fromTerms(constant: number, terms: readonly Term[]): Index {
  let min = constant;
  let max = constant;
  for (const { atom, factor } of terms) {
    min += factor * (factor > 0 ? atom.min : atom.max);
    max += factor * (factor > 0 ? atom.max : atom.min);
  }
  return { constant, terms, min, max };
}

/** Narrows the range by what is known from elsewhere: the terms of a remainder do not show its bounds. */
function within(index: Index, min: number, max: number): Index {
  return { constant: index.constant, terms: index.terms, min: Math.max(index.min, min), max: Math.min(index.max, max) };
}

/** Kernels compute indices modulo 2^32, so a dividend must span less than that whatever its terms do. */
const MAX_DIVIDEND_SPAN = 2 ** 31;
/** Leaves room below 2^53 for sums and for an element's width. */
const MAX_SCALED_SPAN = 2 ** 46;

const clampAtom = (operand: Index, min: number, max: number): Index =>
  operand.terms[0].atom.table.index({ kind: "clamp", operand }, min, max, `${indexKey(operand)}[${min},${max}]`);

/** Terms that largely cancel, as a remainder's do, grow with each reshape. Once they span `limit`, they become one atom. */
function compacted(index: Index, limit: number): Index {
  let span = 0;
  for (const { atom, factor } of index.terms) span += Math.abs(factor) * (atom.max - atom.min);
  return span < limit || index.max - index.min >= limit ? index : clampAtom(index, index.min, index.max);
}

export function plus(a: Index, b: Index | number): Index {
  if (typeof b === "number") return { constant: a.constant + b, terms: a.terms, min: a.min + b, max: a.max + b };
  const terms: Term[] = [];
  let j = 0;
  for (const term of a.terms) {
    while (j < b.terms.length && b.terms[j].atom.id < term.atom.id) terms.push(b.terms[j++]);
    const factor = term.factor + (b.terms[j]?.atom === term.atom ? b.terms[j++].factor : 0);
    if (factor !== 0) terms.push(factor === term.factor ? term : { atom: term.atom, factor });
  }
  while (j < b.terms.length) terms.push(b.terms[j++]);
  return within(fromTerms(a.constant + b.constant, terms), a.min + b.min, a.max + b.max);
}

export function times(index: Index, by: number): Index {
  if (by === 0) return ZERO;
  if (by === 1) return index;
  const safe = compacted(index, MAX_SCALED_SPAN / Math.abs(by));
  const terms = safe.terms.map(({ atom, factor }) => ({ atom, factor: factor * by }));
  const [min, max] = by > 0 ? [index.min, index.max] : [index.max, index.min];
  return { constant: safe.constant * by + 0, terms, min: min * by, max: max * by };
}

export const minus = (a: Index, b: Index): Index => plus(a, times(b, -1));

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/** `index = divisor * whole + rest`, where the least value of `rest` is in [0, divisor). */
function splitMultiples(index: Index, divisor: number): { whole: Index; rest: Index } {
  const rest = fromTerms(
    index.constant,
    index.terms.filter(({ factor }) => factor % divisor !== 0),
  );
  const carried = Math.floor(rest.min / divisor);
  const multiples = index.terms.filter(({ factor }) => factor % divisor === 0);
  return {
    whole: fromTerms(
      carried,
      multiples.map(({ atom, factor }) => ({ atom, factor: factor / divisor })),
    ),
    rest: plus(rest, -carried * divisor),
  };
}

function quotientOfRest(rest: Index, divisor: number): Index {
  if (rest.max < divisor) return ZERO;
  // (g*a + b) / (g*c) is a / c when 0 ≤ b < g. This is what takes a lane out of a quotient.
  for (const { factor } of rest.terms) {
    const common = gcd(Math.abs(factor), divisor);
    if (common === 1) continue;
    const split = splitMultiples(rest, common);
    if (split.rest.max < common) return floorDiv(split.whole, divisor / common);
  }
  const [{ atom, factor }] = rest.terms;
  if (rest.terms.length === 1 && factor === 1 && atom.kind === "quotient") {
    return floorDiv(plus(atom.dividend, rest.constant * atom.divisor), atom.divisor * divisor);
  }
  const key = `${indexKey(rest)}/${divisor}`;
  return atom.table.index({ kind: "quotient", dividend: rest, divisor }, 0, Math.floor(rest.max / divisor), key);
}

export function floorDiv(index: Index, divisor: number): Index {
  if (divisor === 1) return index;
  const min = Math.floor(index.min / divisor);
  const max = Math.floor(index.max / divisor);
  if (min === max) return constantIndex(min);
  const { whole, rest } = splitMultiples(compacted(index, MAX_DIVIDEND_SPAN), divisor);
  return within(plus(whole, quotientOfRest(rest, divisor)), min, max);
}

export const modulo = (index: Index, divisor: number): Index =>
  within(minus(index, times(floorDiv(index, divisor), divisor)), 0, divisor - 1);

export function clampIndex(index: Index, min: number, max: number): Index {
  if (index.min >= min && index.max <= max) return index;
  if (index.max <= min) return constantIndex(min);
  if (index.min >= max) return constantIndex(max);
  return clampAtom(index, Math.max(min, index.min), Math.min(max, index.max));
}

export function linearize(index: readonly Index[], dimensions: readonly number[]): Index {
  const strides = rowMajorStrides(dimensions);
  return index.reduce((sum, position, i) => plus(sum, times(position, strides[i])), ZERO);
}

/** Each position is a difference of two quotients, so that `linearize` gives `flat` back by plain cancellation. */
export function delinearize(flat: Index, dimensions: readonly number[]): Index[] {
  let above = ZERO;
  return rowMajorStrides(dimensions).map((stride, i) => {
    const quotient = floorDiv(flat, stride);
    const position = within(minus(quotient, times(above, dimensions[i])), 0, dimensions[i] - 1);
    above = quotient;
    return position;
  });
}

/** The same element's index after a reshape. Dimensions that the reshape leaves apart stay apart. */
export function reshapeIndex(index: readonly Index[], from: readonly number[], to: readonly number[]): Index[] {
  const result: Index[] = [];
  for (let i = 0, j = 0; j < to.length; ) {
    const [firstFrom, firstTo] = [i, j++];
    for (let have = 1, want = to[firstTo]; have !== want; want = elementCount(to.slice(firstTo, j))) {
      if (have < want) have *= from[i++];
      else j++;
    }
    result.push(...delinearize(linearize(index.slice(firstFrom, i), from.slice(firstFrom, i)), to.slice(firstTo, j)));
  }
  return result;
}
