import { describe, expect, test } from "vitest";
import { findRoutine, ROUTINE_TARGETS } from "../src/index.js";

interface Tensor {
  readonly dtype: string;
  readonly shape: readonly number[];
  readonly data: Float64Array | Int32Array;
}

function tensor(dtype: string, shape: readonly number[], values: readonly number[] = []): Tensor {
  const length = shape.reduce((a, b) => a * b, dtype === "c128" ? 2 : 1);
  const data = dtype === "s32" ? new Int32Array(length) : new Float64Array(length);
  data.set(values);
  return { dtype, shape, data };
}

const real = (shape: number[], values?: number[]) => tensor("f64", shape, values);
const info = () => tensor("s32", []);

function call(
  name: string,
  operands: Tensor[],
  results: Tensor[],
  options: Record<string, string | number | boolean> = {},
): Tensor[] {
  const spell = (value: string | number | boolean) =>
    typeof value === "string" ? `${value.charCodeAt(0)} : ui8` : value;
  const config = Object.entries(options).map(([key, value]) => `${key} = ${spell(value)}`);
  const before = structuredClone(operands);
  expect(ROUTINE_TARGETS).toContain(`lapack_${name}_ffi`);
  findRoutine(`lapack_${name}_ffi`)?.(operands, results, `{${config.join(", ")}}`);
  expect(operands).toEqual(before);
  return results;
}

const numbers = (results: Tensor[]) => results.map(({ data }) => [...data]);
const closeTo = (values: Iterable<number>) => Array.from(values, (value) => expect.closeTo(value, 10));

type Entry = readonly [number, number];

function entry({ dtype, shape, data }: Tensor, i: number, j: number): Entry {
  const at = i * (shape[1] ?? 0) + j;
  return dtype === "c128" ? [data[2 * at], data[2 * at + 1]] : [data[at], 0];
}

function build(rows: number, columns: number, at: (i: number, j: number) => Entry, dtype = "c128"): Tensor {
  const entries = Array.from({ length: rows * columns }, (_, k) => at(Math.floor(k / columns), k % columns));
  return tensor(
    dtype,
    [rows, columns],
    entries.flatMap((value) => (dtype === "c128" ? value : value[0])),
  );
}

function product(...factors: Tensor[]): Tensor {
  return factors.reduce((a, b) =>
    build(a.shape[0], b.shape[1], (i, j) => {
      let [re, im] = [0, 0];
      for (let k = 0; k < b.shape[0]; k++) {
        const [[p, q], [r, s]] = [entry(a, i, k), entry(b, k, j)];
        [re, im] = [re + p * r - q * s, im + p * s + q * r];
      }
      return [re, im];
    }),
  );
}

const masked = (a: Tensor, keep: (i: number, j: number) => boolean) =>
  build(a.shape[0], a.shape[1], (i, j) => (keep(i, j) ? entry(a, i, j) : [0, 0]));
const adjoint = (a: Tensor) => build(a.shape[1], a.shape[0], (i, j) => [entry(a, j, i)[0], -entry(a, j, i)[1]]);
const diagonal = (rows: number, columns: number, at: (i: number) => Entry) =>
  build(rows, columns, (i, j) => (i === j ? at(i) : [0, 0]));

function expectSame(actual: Tensor, expected: Tensor): void {
  expect([...masked(actual, () => true).data]).toEqual(closeTo(masked(expected, () => true).data));
}

function expectUnitary(q: Tensor): void {
  expectSame(
    product(adjoint(q), q),
    diagonal(q.shape[1], q.shape[1], () => [1, 0]),
  );
}

test("potrf factors each matrix of a batch, and names the first minor that fails", () => {
  const a = real([2, 2, 2], [4, 99, 2, 10, 1, 0, 2, 1]);
  const [factor, status] = numbers(call("dpotrf", [a], [real([2, 2, 2]), tensor("s32", [2])], { uplo: "L" }));
  expect([factor.slice(0, 4), status]).toEqual([
    [2, 99, 1, 3],
    [0, 2],
  ]);
});

test("getrf counts pivots from 1, and names the first zero pivot", () => {
  const results = call("dgetrf", [real([2, 2], [1, 2, 2, 4])], [real([2, 2]), tensor("s32", [2]), info()]);
  expect(numbers(results)).toEqual([[2, 4, 0.5, 0], [2, 2], [2]]);
});

test("the reflector of a subnormal column is that of a larger one", () => {
  const least = Number.MIN_VALUE;
  const [[beta, tail], [tau]] = numbers(call("dgeqrf", [real([2, 1], [least, least])], [real([2, 1]), real([1])]));
  expect([beta, tail, tau]).toEqual([-least, expect.closeTo(Math.SQRT2 - 1, 12), expect.closeTo(1 + Math.SQRT1_2, 12)]);
});

test("geqrf stores R and the reflector as LAPACK does", () => {
  expect(numbers(call("dgeqrf", [real([2, 1], [3, 4])], [real([2, 1]), real([1])]))).toEqual([[-5, 0.5], [1.6]]);
});

test("geqp3 takes the marked columns first and then the longest", () => {
  const operands = [real([3, 3], [2, 0, 0, 0, 3, 0, 0, 0, 1]), tensor("s32", [3], [0, 0, 1])];
  expect(numbers(call("dgeqp3", operands, [real([3, 3]), tensor("s32", [3]), real([3])]))[1]).toEqual([3, 2, 1]);
});

test("gtsv exchanges rows when the diagonal is zero", () => {
  const operands = [real([3], [0, 1, 1]), real([3], [0, 0, 1]), real([3], [1, 1, 0]), real([3, 1], [2, 4, 5])];
  const results = call("dgtsv", operands, [real([3]), real([3]), real([3]), real([3, 1]), info()]);
  expect(numbers(results).slice(3)).toEqual([[1, 2, 3], [0]]);
});

test("sytrd and gehrd reflect the first column onto the subdiagonal", () => {
  const a = real([3, 3], [1, 3, 4, 3, 2, 0, 4, 0, 2]);
  const reduced = call("dsytrd", [a], [real([3, 3]), real([3]), real([2]), real([2]), info()], { uplo: "L" });
  expect(numbers(reduced).slice(1, 4)).toEqual(
    [
      [1, 2, 2],
      [-5, 0],
      [1.6, 0],
    ].map(closeTo),
  );
  const hessenberg = call("dgehrd", [a], [real([3, 3]), real([2]), info()], { low: 1, high: 3 });
  expect(numbers(hessenberg)).toEqual([[1, -5, 0, -5, 2, 0, 0.5, 0, 2], [1.6, 0], [0]].map(closeTo));
});

test("a wrong shape or attribute is refused by name", () => {
  expect(() => call("dpotrf", [real([2, 3])], [real([2, 3]), info()], { uplo: "L" })).toThrow(
    "lapack_dpotrf_ffi: expected operand 0 to be f64[2,2], got f64[2,3]",
  );
  expect(() => call("dpotrf", [real([1, 1])], [real([1, 1]), info()])).toThrow("expected the attribute uplo");
});

describe.each([
  ["d", "f64"],
  ["z", "c128"],
])("in type %s", (prefix, dtype) => {
  const isComplex = dtype === "c128";
  const empty = (...shape: number[]) => tensor(dtype, shape);
  const noise = (rows: number, columns: number) =>
    build(rows, columns, (i, j) => [Math.sin((i + 1) * (j + 2) ** 2 + i * i), Math.cos(3 * i * j + j)], dtype);
  const n = 6;
  const squares: [string, Tensor][] = [
    ["general", noise(n, n)],
    ["zero", empty(n, n)],
    ["rank-one", build(n, n, () => [1, 0], dtype)],
    ["cyclic", build(n, n, (i, j) => [+(i === (j + 1) % n), 0], dtype)],
    ["defective", build(n, n, (i, j) => [+(i === j || i === j + 1), 0], dtype)],
  ];
  const eigenvalueResults = () => (isComplex ? [empty(n)] : [real([n]), real([n])]);
  const eigenvalues = ([values, imaginary]: Tensor[]) =>
    diagonal(n, n, (i) => (isComplex ? entry(values, 0, i) : [values.data[i], imaginary.data[i]]));

  test.each(["LL", "LU", "RL", "RU"])("trsm solves with an adjoint, for side and triangle %s", ([side, uplo]) => {
    const [a, b] = [noise(3, 3), noise(3, 3)];
    const [x] = call(`${prefix}trsm`, [a, b], [empty(3, 3)], { side, uplo, trans_x: "C", diag: "N" });
    const applied = adjoint(masked(a, (i, j) => (uplo === "L" ? i >= j : i <= j)));
    expectSame(side === "L" ? product(applied, x) : product(x, applied), b);
  });

  test("Q times R is the matrix", () => {
    const a = noise(5, 3);
    const [packed, taus] = call(`${prefix}geqrf`, [a], [empty(5, 3), empty(3)]);
    const family = isComplex ? "zun" : "dor";
    const [q] = call(`${family}gqr`, [packed, taus], [empty(5, 3)]);
    const [r] = call(`${family}mqr`, [packed, taus, a], [empty(5, 3)], { left: true, transpose: true });
    expectUnitary(q);
    expectSame(
      r,
      masked(packed, (i, j) => i <= j),
    );
    expectSame(
      product(
        q,
        build(3, 3, (i, j) => entry(r, i, j)),
      ),
      a,
    );
  });

  test.each([...squares, ["tall", noise(7, 3)], ["wide", noise(2, 5)]] as [string, Tensor][])(
    "gesdd decomposes a %s matrix",
    (_, a) => {
      const [rows, columns] = a.shape;
      const results = [
        empty(rows, columns),
        real([Math.min(rows, columns)]),
        empty(rows, rows),
        empty(columns, columns),
        info(),
      ];
      const [, values, u, vt] = call(`${prefix}gesdd`, [a], results, { mode: "A" });
      expectUnitary(u);
      expectUnitary(vt);
      expect([...values.data]).toEqual([...values.data].map(Math.abs).sort((x, y) => y - x));
      expectSame(
        product(
          u,
          diagonal(rows, columns, (i) => entry(values, 0, i)),
          vt,
        ),
        a,
      );
    },
  );

  test.each(squares)("the Hermitian eigenproblem of the square of a %s matrix", (_, root) => {
    const a = product(root, adjoint(root));
    const upper = build(n, n, (i, j) => (i <= j ? entry(a, i, j) : [Number.NaN, 0]), dtype);
    const [vectors, values] = call(isComplex ? "zheevd" : "dsyevd", [upper], [empty(n, n), real([n]), info()], {
      mode: "V",
      uplo: "U",
    });
    expectUnitary(vectors);
    expect([...values.data]).toEqual([...values.data].sort((x, y) => x - y));
    expectSame(
      product(
        vectors,
        diagonal(n, n, (i) => entry(values, 0, i)),
        adjoint(vectors),
      ),
      a,
    );
  });

  test.each(squares)("geev finds both eigenvectors of a %s matrix", (_, a) => {
    const [values, left, right] = [eigenvalueResults(), tensor("c128", [n, n]), tensor("c128", [n, n])];
    call(`${prefix}geev`, [a], [...values, left, right, info()], { compute_left: "V", compute_right: "V" });
    expectSame(product(a, right), product(right, eigenvalues(values)));
    expectSame(product(adjoint(left), a), product(eigenvalues(values), adjoint(left)));
    expectSame(
      masked(product(adjoint(right), right), (i, j) => i === j),
      diagonal(n, n, () => [1, 0]),
    );
  });

  test.each(squares)("gees finds the Schur form of a %s matrix", (_, a) => {
    const results = [empty(n, n), empty(n, n), ...eigenvalueResults(), info(), info()];
    const [t, z] = call(`${prefix}gees`, [a], results, { mode: "V", sort: "N" });
    expectUnitary(z);
    expectSame(
      product(
        z,
        masked(t, (i, j) => i <= j + (isComplex ? 0 : 1)),
        adjoint(z),
      ),
      a,
    );
  });

  test("the iterative routines report NaN and do not hang", () => {
    const a = build(n, n, (i, j) => [i === j ? Number.NaN : 1, 0], dtype);
    const statuses = [
      call(`${prefix}gesvd`, [a], [empty(n, n), real([n]), empty(n, n), empty(n, n), info()], { mode: "N" }),
      call(isComplex ? "zheevd" : "dsyevd", [a], [empty(n, n), real([n]), info()], { mode: "V", uplo: "L" }),
      call(`${prefix}gees`, [a], [empty(n, n), empty(n, n), ...eigenvalueResults(), info(), info()], {
        mode: "N",
        sort: "N",
      }),
    ];
    expect(statuses.map((results) => results.at(-1)?.data[0])).toEqual([1, 1, 1]);
  });
});
