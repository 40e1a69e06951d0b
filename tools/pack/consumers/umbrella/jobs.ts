// Uses every entry of the umbrella. The type check writes jobs.js, which Node and the page both run.
import { compile, compileToBytes, type DType, type HostArray, hostArray } from "hloom";
import { load } from "hloom/runtime";
import { compileInWorker } from "hloom/worker";

/** This does not compile if the types of the packages behind the umbrella were not found. */
export const isTyped: string extends DType ? never : true = true;

/** Large enough for threads to share. */
const N = 256;
const PRODUCT = `ENTRY main {
  a = f32[${N},${N}] parameter(0)
  b = f32[${N},${N}] parameter(1)
  ROOT c = f32[${N},${N}] dot(a, b), lhs_contracting_dims={1}, rhs_contracting_dims={0}
}`;
const SQUARE = `func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.multiply %x, %x : tensor<2xf32>
  return %0 : tensor<2xf32>
}`;

function matrix(at: (row: number, column: number) => number): HostArray {
  const data = Float32Array.from({ length: N * N }, (_, i) => at(Math.floor(i / N), i % N));
  return { dtype: "f32", shape: [N, N], data };
}

async function multiply(compiler: typeof compile | typeof compileInWorker) {
  const fn = await compiler(PRODUCT, { backend: "cpu", threads: 2 });
  const [product] = await fn.run([matrix((row) => row), matrix((_, column) => column)]);
  const expected = matrix((row, column) => N * row * column).data;
  const threads = fn.threads.count;
  fn.dispose();
  return { wrong: expected.filter((value, i) => value !== product.data[i]).length, threads };
}

async function square(fn: Awaited<ReturnType<typeof load>>) {
  const [y] = await fn.run([hostArray("f32", [2], [3, 4])]);
  fn.dispose();
  return [...y.data];
}

export const jobs = {
  product: () => multiply(compile),
  productInWorker: () => multiply(compileInWorker),
  stableHlo: async () => square(await compile(SQUARE, { backend: "cpu" })),
  saved: async () => square(await load(await compileToBytes(SQUARE))),
};
