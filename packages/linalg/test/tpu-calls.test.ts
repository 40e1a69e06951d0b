import { expect, test } from "vitest";
import { findRoutine, type HostTensor } from "../src/index.js";

const f64 = (shape: number[], values: number[] = []): HostTensor => {
  const data = new Float64Array(shape.reduce((a, b) => a * b, 1));
  data.set(values);
  return { dtype: "f64", shape, data };
};
const s32 = (length: number): HostTensor => ({ dtype: "s32", shape: [length], data: new Int32Array(length) });
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 12));

function call(target: string, operands: HostTensor[], results: HostTensor[], config = ""): unknown[][] {
  findRoutine(target)?.(operands, results, config);
  return results.map(({ data }) => [...data]);
}

test("LuDecomposition counts its pivots from 0, and gives the permutation that they make", () => {
  const a = f64([3, 2], [1, 3, 2, 2, 4, 4]);
  expect(call("LuDecomposition", [a], [f64([3, 2]), s32(2), s32(3)])).toEqual([
    [4, 4, 0.25, 2, 0.5, 0],
    [2, 2],
    [2, 0, 1],
  ]);
});

test.each([
  ["1,1,100,1e-6", [1, 3]],
  ["0,1,100,1e-6", [-3, 7]],
])("Eigh with %s reads one triangle", (config, values) => {
  const [, found] = call("Eigh", [f64([2, 2], [2, 5, 1, 2])], [f64([2, 2]), f64([2])], config);
  expect(found).toEqual(near(...values));
});

test("the reflectors of Qr multiply to Q", () => {
  const [packed, taus] = [f64([2, 1]), f64([1])];
  expect(call("Qr", [f64([2, 1], [3, 4])], [packed, taus])[0][0]).toBeCloseTo(-5, 12);
  expect(call("ProductOfElementaryHouseholderReflectors", [packed, taus], [f64([2, 1])])).toEqual([near(-0.6, -0.8)]);
});
