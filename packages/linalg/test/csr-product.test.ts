import { expect, test } from "vitest";
import { findRoutine, type HostTensor } from "../src/index.js";

const tensor = (dtype: string, shape: number[], data: number[]) => ({ dtype, shape, data: Float64Array.from(data) });
const indices = (...data: number[]) => ({ dtype: "s32", shape: [data.length], data: Int32Array.from(data) });

function multiply(operands: HostTensor[], dtype: string, shape: number[]): number[] {
  const data = new Float64Array(shape.reduce((a, b) => a * b, dtype === "c128" ? 2 : 1));
  findRoutine("cpu_csr_sparse_dense_ffi")?.(operands, [{ dtype, shape, data }], "");
  return [...data];
}

// [[1, 2], [0, 0], [0, 3]], and one entry of padding.
const sparse = [tensor("f64", [4], [1, 2, 3, 9]), indices(0, 2, 2, 4), indices(0, 1, 1, 2)];

test("a sparse matrix multiplies a matrix and a vector, and its padding adds nothing", () => {
  expect(multiply([...sparse, tensor("f64", [2, 2], [1, 2, 3, 4])], "f64", [3, 2])).toEqual([7, 10, 0, 0, 9, 12]);
  expect(multiply([...sparse, tensor("f64", [2], [1, 3])], "f64", [3])).toEqual([7, 0, 9]);
});

test("(1 + 2i)(3 + 4i) is -5 + 10i in a sparse product", () => {
  const operands = [tensor("c128", [1], [1, 2]), indices(0, 1), indices(0), tensor("c128", [1], [3, 4])];
  expect(multiply(operands, "c128", [1])).toEqual([-5, 10]);
});

test("a sparse product with the wrong number of rows is refused", () => {
  expect(() => multiply([...sparse, tensor("f64", [2], [1, 3])], "f64", [4])).toThrow(/expected values .* f64\[4\]\.$/);
});
