// Uses every entry of the umbrella. The type check writes jobs.js, which every consumer runs.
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
/** Each row is one task, of a tenth of a second or so. */
const [ROWS, ROW_LENGTH] = [8, 2 ** 19];
const SORT = `less { x = f64[] parameter(0)  y = f64[] parameter(1)  ROOT z = pred[] compare(x, y), direction=LT }
ENTRY main {
  x = f64[${ROWS},${ROW_LENGTH}] parameter(0)
  ROOT y = f64[${ROWS},${ROW_LENGTH}] sort(x), dimensions={1}, to_apply=less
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

/** The caller has to wait for its workers, and so asks whether they are alive. */
async function sortRows() {
  const fn = await compile(SORT, { backend: "cpu", threads: ROWS });
  const data = Float64Array.from({ length: ROWS * ROW_LENGTH }, (_, i) => (i * 104_729) % ROW_LENGTH);
  let isSorted = true;
  for (let run = 0; run < 3; run++) {
    const [sorted] = await fn.run([{ dtype: "f64", shape: [ROWS, ROW_LENGTH], data }]);
    isSorted &&= (sorted.data as Float64Array).every((value, i) => value === i % ROW_LENGTH);
  }
  fn.dispose();
  return isSorted;
}

async function threadsFor(threads: number) {
  const fn = await compile(PRODUCT, { backend: "cpu", threads });
  const plan = fn.threads;
  fn.dispose();
  return plan;
}

async function codeOf(compiler: typeof compile | typeof compileInWorker) {
  const fn = await compiler(SQUARE);
  const kind = fn.report().code?.kind;
  fn.dispose();
  return kind;
}

export const jobs = {
  threads: () => threadsFor(2),
  manyThreads: () => threadsFor(32),
  longTasks: sortRows,
  product: () => multiply(compile),
  code: () => codeOf(compile),
  codeInWorker: () => codeOf(compileInWorker),
  productInWorker: () => multiply(compileInWorker),
  stableHlo: async () => square(await compile(SQUARE, { backend: "cpu" })),
  saved: async () => square(await load(await compileToBytes(SQUARE))),
};

/** What a job gives, or its error as data. */
export const outcomeOf = (name: keyof typeof jobs) =>
  jobs[name]().catch((error) => ({ code: error.code, message: String(error) }));
