import { expect, test } from "vitest";
import { findRoutine, type HostTensor } from "../src/index.js";

function transform(config: string, input: HostTensor, dtype: string, shape: number[]): HostTensor {
  const length = shape.reduce((a, b) => a * b, dtype === "c128" ? 2 : 1);
  const output = { dtype, shape, data: new Float64Array(length) };
  findRoutine("hloom_fft")?.([input], [output], config);
  return output;
}

const noise = (length: number) => Float64Array.from({ length }, (_, i) => Math.sin(i * i + 1));
const closeTo = (values: Iterable<number>) => Array.from(values, (value) => expect.closeTo(value, 10));

test.each([1, 2, 3, 16, 60, 61, 67, 134])("an FFT of length %i is the sum that defines it", (n) => {
  const data = noise(2 * n);
  const expected = Array.from({ length: 2 * n }, (_, at) => {
    let sum = 0;
    for (let j = 0; j < n; j++) {
      const angle = (-2 * Math.PI * j * (at >> 1)) / n - (at & 1) * (Math.PI / 2);
      sum += data[2 * j] * Math.cos(angle) - data[2 * j + 1] * Math.sin(angle);
    }
    return sum;
  });
  const spectrum = transform("FFT 1", { dtype: "c128", shape: [n], data }, "c128", [n]);
  expect([...spectrum.data]).toEqual(closeTo(expected));
  expect([...transform("IFFT 1", spectrum, "c128", [n]).data]).toEqual(closeTo(data));
});

test("a real FFT in two dimensions keeps half of the last", () => {
  const signal = { dtype: "f64", shape: [2, 2], data: Float64Array.of(1, 2, 3, 5) };
  expect([...transform("RFFT 2", signal, "c128", [2, 2]).data]).toEqual(closeTo([11, 0, -3, 0, -5, 0, 1, 0]));
});

test.each([5, 6])("IRFFT undoes RFFT over a batch, for a last dimension of %i", (n) => {
  const data = noise(2 * 3 * n);
  const spectrum = transform("RFFT 2", { dtype: "f64", shape: [2, 3, n], data }, "c128", [2, 3, (n >> 1) + 1]);
  expect([...transform("IRFFT 2", spectrum, "f64", [2, 3, n]).data]).toEqual(closeTo(data));
});

test("a result of the wrong shape is refused", () => {
  const signal = { dtype: "f64", shape: [4], data: noise(4) };
  expect(() => transform("RFFT 1", signal, "c128", [4])).toThrow("RFFT 1 cannot take f64[4] to c128[4]");
});
