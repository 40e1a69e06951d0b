/** What is exact in linear algebra, and which kernels it takes. The random programs check residuals at many more sizes. */
import { computationsPostOrder } from "@hloom/hlo";
import { allThunks, CustomCallThunk } from "@hloom/runtime";
import { type HostArray, hostArray } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { planRecorder } from "../../compiler/test/helpers.js";
import { filled, interpret, load, type Options, valuesOf } from "./helpers.js";

const matrix = (rows: number, columns: number, entry: (i: number, j: number) => number): HostArray =>
  filled("f32", [rows, columns], (at) => entry(Math.floor(at / columns), at % columns));
const noise = (i: number, j: number): number => Math.sin(1 + 7.3 * i * i + 3.1 * j * j + 1.7 * i * j);

const lapack = (routine: string, input: string, results: string, config = "") => `ENTRY main {
  a = ${input} parameter(0)
  ROOT y = (${results}) custom-call(a), custom_call_target="lapack_${routine}_ffi", backend_config="{${config}}" }`;
const LOWER = "uplo = 76 : ui8";

async function compiled(text: string, options: Options = {}) {
  const { plans, onPass } = planRecorder();
  let products = 0;
  const loaded = await load(text, {
    ...options,
    onPass: (name, module) => {
      onPass(name, module);
      products = computationsPostOrder(module.entry).flatMap(({ instructions }) =>
        instructions.filter(({ opcode }) => opcode === "dot"),
      ).length;
    },
  });
  const hostCalls = allThunks(loaded.executable.main.thunks).flatMap((thunk) =>
    thunk instanceof CustomCallThunk ? [thunk.target] : [],
  );
  return { loaded, hostCalls, products, routines: plans.filter((plan) => plan.kind === "routine") };
}

describe.each([
  [5, "registers", false],
  [20, "scratch", false],
  [150, "scratch", true],
])("a matrix of %i, in %s,", (n, storage, isBlocked) => {
  const square = `f32[${n},${n}]`;
  const late = n - 2;

  test("that is not positive definite has LAPACK's info, and keeps its other triangle", async () => {
    const { loaded, hostCalls, routines, products } = await compiled(
      lapack("spotrf", square, `${square}, s32[]`, LOWER),
    );
    expect([hostCalls, routines[0].storage, products > 0]).toEqual([[], storage, isBlocked]);
    for (const bad of [-1, 0, Number.NaN]) {
      const [factor, info] = await loaded.run([matrix(n, n, (i, j) => (i < j ? 9 : i > j ? 0 : i >= late ? bad : 4))]);
      expect([valuesOf(info), factor.data[0], factor.data[n - 1]]).toEqual([[late + 1], 2, 9]);
    }
  });

  test("has LAPACK's pivots, with ties and with columns of zeros", async () => {
    const text = lapack("sgetrf", square, `${square}, s32[${n}], s32[]`);
    const { loaded, hostCalls, products } = await compiled(text);
    expect([hostCalls, products > 0]).toEqual([[], isBlocked]);
    const exact = [
      matrix(n, n, () => 1),
      matrix(n, n, (i, j) => (j === late ? 0 : Number(i === (7 * j + 3) % n) * (j + 1))),
    ];
    for (const a of exact) {
      const unsigned = (arrays: HostArray[]) => arrays.map((array) => valuesOf(array).map((x) => Number(x) + 0));
      expect(unsigned(await loaded.run([a]))).toEqual(unsigned(interpret(text, [a])));
    }
    expect((await loaded.run([matrix(n, n, noise)])).slice(1)).toEqual(interpret(text, [matrix(n, n, noise)]).slice(1));
  });

  test("has LAPACK's reflectors, and none for a column that is already clear", async () => {
    const text = lapack("sgeqrf", square, `${square}, f32[${n}]`);
    const { loaded, hostCalls, products } = await compiled(text);
    const a = matrix(n, n, (i, j) => (j === 0 && i > 0 ? 0 : noise(i, j) / n + Number(i === j)));
    const [found, expected] = [await loaded.run([a]), interpret(text, [a])].map((arrays) => arrays.flatMap(valuesOf));
    expect([hostCalls, products > 0, found[n * n]]).toEqual([[], isBlocked, 0]);
    expect(Math.max(...found.map((x, i) => Math.abs(Number(x) - Number(expected[i]))))).toBeLessThan(1e-5);
  });
});

describe.each([3, 12])("in a batch of matrices of %i, one that is not finite", (n) => {
  const [batch, values] = [`f32[5,${n},${n}]`, `f32[5,${n}]`];
  test.each([
    ["ssyevd", `${batch}, ${values}, s32[5]`, `mode = 86 : ui8, ${LOWER}`],
    ["sgesdd", `${batch}, ${values}, ${batch}, ${batch}, s32[5]`, "mode = 83 : ui8"],
  ])("fails alone in %s", async (routine, results, config) => {
    const { loaded, hostCalls, routines } = await compiled(lapack(routine, batch, results, config));
    expect([hostCalls, routines[0].items.across?.lanes]).toEqual([[], n === 3 ? 4 : undefined]);
    const good = filled("f32", [5, n, n], (at) => noise(at, 1));
    const clean = await loaded.run([good]);
    for (const bad of [Number.NaN, Number.POSITIVE_INFINITY]) {
      const found = await loaded.run([hostArray("f32", [5, n, n], valuesOf(good).with(n * n + n, bad))]);
      expect(valuesOf(found[found.length - 1])).toEqual([0, 1, 0, 0, 0]);
      expect(valuesOf(found[1])).toEqual(valuesOf(clean[1]).fill(Number.NaN, n, 2 * n));
    }
  });
});

test("a singular tridiagonal matrix has LAPACK's info, and leaves the others of its batch alone", async () => {
  const [band, sides] = ["f32[4,3]", "f32[4,3,1]"];
  const { loaded, hostCalls } =
    await compiled(`ENTRY main { off = ${band} parameter(0)  d = ${band} parameter(1)  b = ${sides} parameter(2)
    ROOT y = (${band}, ${band}, ${band}, ${sides}, s32[4]) custom-call(off, d, off, b), custom_call_target="lapack_sgtsv_ffi" }`);
  const diagonal = matrix(4, 3, (i, j) => (i === 2 && j === 1 ? 0 : 2));
  const [, , , x, info] = await loaded.run([matrix(4, 3, () => 0), diagonal, filled("f32", [4, 3, 1], () => 6)]);
  expect([hostCalls, valuesOf(info), valuesOf(x).toSpliced(6, 3)]).toEqual([[], [0, 0, 2, 0], Array(9).fill(3)]);
});

describe("a transform", () => {
  const fft = (type: string, from: string, to: string, length: number) =>
    `ENTRY main { x = ${from} parameter(0)  ROOT y = ${to} fft(x), fft_type=${type}, fft_length={${length}} }`;

  test.each([
    ["of reals is one of half the length", fft("RFFT", "f32[8,400]", "c64[8,201]", 400), [[8, 5, 5]]],
    [
      "of one long line is split, so that it has vectors",
      fft("FFT", "c64[2048]", "c64[2048]", 2048),
      [
        [8, 8],
        [8, 4],
      ],
    ],
    [
      "of a large prime is a convolution",
      fft("FFT", "c64[4,37]", "c64[4,37]", 37),
      [
        [5, 4, 4],
        [5, 4, 4],
      ],
    ],
  ])("%s", async (_, text, radices) => {
    const { hostCalls, routines } = await compiled(text);
    expect(hostCalls).toEqual([]);
    expect(routines.map((plan) => plan.radices)).toEqual(radices);
    expect(routines.map(({ items }) => items.across?.lanes)).toEqual(radices.map(() => 4));
  });

  test("keeps a NaN within its line", async () => {
    const { loaded } = await compiled(fft("RFFT", "f32[4,12]", "c64[4,7]", 12));
    const [y] = await loaded.run([matrix(4, 12, (i, j) => (i === 1 && j === 5 ? Number.NaN : 1))]);
    expect([0, 1, 2, 3].map((line) => y.data[14 * line])).toEqual([12, Number.NaN, 12, 12]);
  });
});

describe("the host keeps", () => {
  test("the LU of a complex matrix, but not its Cholesky factor", async () => {
    const lu = await compiled(lapack("cgetrf", "c64[3,3]", "c64[3,3], s32[3], s32[]"));
    const cholesky = await compiled(lapack("cpotrf", "c64[3,3]", "c64[3,3], s32[]", LOWER));
    expect([lu.hostCalls, cholesky.hostCalls]).toEqual([["lapack_cgetrf_ffi"], []]);
  });

  test("a target that the user has a routine for", async () => {
    const { loaded } = await compiled(lapack("spotrf", "f32[1,1]", "f32[1,1], s32[]", LOWER), {
      customCalls: { lapack_spotrf_ffi: (_, [factor]) => void (factor.data as Float32Array).fill(7) },
    });
    expect(valuesOf((await loaded.run([matrix(1, 1, () => 4)]))[0])).toEqual([7]);
  });

  test("an ill-formed call, and says what is wrong with it", async () => {
    const { loaded } = await compiled(lapack("spotrf", "f32[3,3]", "f32[3,2], s32[]", LOWER));
    expect(() => loaded.run([matrix(3, 3, noise)])).toThrow("expected result 0 to be f32[3,3], got f32[3,2]");
  });
});
