import { elementCount, rowMajorStrides } from "@hloom/shape";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  type Atom,
  AtomTable,
  clampIndex,
  delinearize,
  floorDiv,
  type Index,
  indexKey,
  linearize,
  minus,
  modulo,
  plus,
  reshapeIndex,
  times,
} from "../src/kernel/graph/index-expr.js";

const RUNS = { seed: 1, numRuns: 2000 };

/** Variables with the given sizes, and the value of any index of them at `point`, computed in 32 bits as a kernel does. */
function variablesAt(sizes: readonly number[], point: readonly number[]) {
  const atoms = new AtomTable();
  const variables = sizes.map((size) => atoms.index({ kind: "variable" }, 0, size - 1));
  const known = new Map(variables.flatMap(({ terms }, i) => terms.map(({ atom }) => [atom, point[i]] as const)));
  const atomValue = (atom: Atom): number => {
    let value = known.get(atom);
    if (value !== undefined) return value;
    if (atom.kind === "quotient") value = Math.floor((evaluate(atom.dividend) >>> 0) / atom.divisor);
    else value = atom.kind === "clamp" ? Math.min(Math.max(evaluate(atom.operand), atom.min), atom.max) : Number.NaN;
    known.set(atom, value);
    return value;
  };
  const evaluate = ({ constant, terms }: Index): number =>
    terms.reduce((sum, { atom, factor }) => (sum + Math.imul(factor, atomValue(atom))) | 0, constant | 0);
  return { variables, evaluate };
}

type Pair = readonly [Index, number];
const OPERATIONS: Record<string, (x: Pair, y: Pair, n: number) => Pair> = {
  plus: ([a, x], [b, y]) => [plus(a, b), x + y],
  minus: ([a, x], [b, y]) => [minus(a, b), x - y],
  shift: ([a, x], _, n) => [plus(a, n - 6), x + n - 6],
  times: ([a, x], _, n) => [times(a, n - 4), x * (n - 4)],
  floorDiv: ([a, x], _, n) => [floorDiv(a, n), Math.floor(x / n)],
  modulo: ([a, x], _, n) => [modulo(a, n), ((x % n) + n) % n],
  clamp: ([a, x], _, n) => [clampIndex(a, -2, n), Math.min(Math.max(x, -2), n)],
};

test("any formula has the value that plain integers give, and lies in its range", () => {
  const axis = fc.record({ size: fc.integer({ min: 1, max: 20 }), at: fc.nat() });
  const step = fc.tuple(
    fc.constantFrom(...Object.keys(OPERATIONS)),
    fc.nat(2),
    fc.nat(),
    fc.integer({ min: 1, max: 12 }),
  );
  const property = fc.property(
    fc.tuple(axis, axis, axis),
    fc.array(step, { minLength: 4, maxLength: 9 }),
    (axes, steps) => {
      const point = axes.map(({ size, at }) => at % size);
      const { variables, evaluate } = variablesAt(
        axes.map(({ size }) => size),
        point,
      );
      const pairs = variables.map((variable, i): Pair => [variable, point[i]]);
      for (const [name, back, other, n] of steps) {
        const [index, value] = OPERATIONS[name](pairs[pairs.length - 1 - back], pairs[other % pairs.length], n);
        pairs.push([index, value]);
        expect(evaluate(index)).toBe(value + 0);
        expect(index.min <= value && value <= index.max).toBe(true);
      }
    },
  );
  fc.assert(property, RUNS);
});

test("an element is followed through any chain of reshapes and transposes of a billion elements", () => {
  const primes = [2, 2, 2, 2, 2, 3, 3, 3, 5, 7, 11, 13, 17, 19];
  const count = elementCount(primes);
  const shape = fc
    .array(fc.nat(2), { minLength: primes.length, maxLength: primes.length })
    .map((owners) => [0, 1, 2].map((dimension) => elementCount(primes.filter((_, i) => owners[i] === dimension))));
  const property = fc.property(fc.nat(count - 1), fc.array(shape, { minLength: 1, maxLength: 12 }), (start, shapes) => {
    const { variables, evaluate } = variablesAt([count], [start]);
    let [index, sizes, flat] = [variables, [count], start];
    for (const next of shapes) {
      const position = rowMajorStrides(next).map((stride, i) => Math.floor(flat / stride) % next[i]);
      index = reshapeIndex(index, sizes, next).toReversed();
      sizes = next.toReversed();
      flat = position.reduceRight((sum, at, i) => sum * next[i] + at, 0);
      expect(index.map(evaluate)).toEqual(position.toReversed());
    }
  });
  fc.assert(property, { ...RUNS, numRuns: 300 });
});

test("linearize undoes delinearize, with no division left", () => {
  const [flat] = variablesAt([105], [0]).variables;
  expect(indexKey(linearize(delinearize(flat, [3, 5, 7]), [3, 5, 7]))).toBe(indexKey(flat));
});

test("a lane comes out of a quotient by a multiple of the vector's width", () => {
  const [vector, lane] = variablesAt([100, 4], [0, 0]).variables;
  expect(indexKey(floorDiv(plus(times(vector, 4), lane), 12))).toBe(indexKey(floorDiv(vector, 3)));
});
