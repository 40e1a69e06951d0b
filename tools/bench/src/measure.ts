import { analyzeCost, parseHlo } from "@hloom/hlo";
import { asArray, elementCount } from "@hloom/shape";
import { type CompiledFunction, type CompileOptions, compile, type HostArray } from "hloom";
import { median } from "./statistics.js";
import type { Size, Workload } from "./workloads.js";

export interface Measurement {
  readonly name: string;
  readonly compileMs: number;
  /** The median on all threads, and on one. */
  readonly runMs: number;
  readonly oneThreadMs: number;
  /** The median, over the rounds, of the time on one thread over the time on all. */
  readonly speedup: number;
  readonly gflops: number;
  readonly kernels: number;
  readonly plannedBytes: number;
  readonly temporaryBytes: number;
}

export interface MeasureOptions {
  readonly threads: number;
  readonly size: Size;
  /** How long to go on with rounds, beyond the least number. */
  readonly budgetMs: number;
}

export const MIN_ROUNDS = 5;
/** Runs that let the engine replace its baseline code with optimised code. */
const WARM_UP_RUNS = 3;
const TOLERANCE = 1e-4;

/** Values in [-0.5, 0.5), the same on every call. */
function noise(shape: readonly number[], seed: number): HostArray {
  const data = new Float32Array(elementCount(shape));
  for (let i = 0, state = seed; i < data.length; i++) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    data[i] = state / 2 ** 32 - 0.5;
  }
  return { dtype: "f32", shape, data };
}

export function instantiate({ hlo, weights = [], flops }: Workload, size: Size) {
  const text = hlo(size);
  const module = parseHlo(text);
  const all = module.entry.parameters().map(({ shape }, i) => noise(asArray(shape).dimensions, 7919 * (i + 1)));
  const constants = Object.fromEntries(weights.map((i) => [i, all[i]]));
  return {
    inputs: all.filter((_, i) => !weights.includes(i)),
    flops: flops ?? analyzeCost(module).flops,
    build: (options: CompileOptions) => compile(text, { ...options, constants }),
  };
}

/** Throws unless each element is within the tolerance, taken relative to the largest that is expected. */
export function assertClose(label: string, got: HostArray, want: HostArray): void {
  if (`${got.shape}` !== `${want.shape}`) throw new Error(`${label}: the shape is [${got.shape}], not [${want.shape}]`);
  let largest = 0;
  for (const value of want.data) largest = Math.max(largest, Math.abs(Number(value)));
  const at = want.data.findIndex((value, i) => !(Math.abs(Number(got.data[i]) - Number(value)) <= TOLERANCE * largest));
  if (at >= 0) throw new Error(`${label}: element ${at} is ${got.data[at]}, not ${want.data[at]}`);
}

/** Compares the compiled program with the interpreter, at the small size. */
export async function check(workload: Workload): Promise<void> {
  const { inputs, build } = instantiate(workload, "small");
  const results: HostArray[] = [];
  for (const backend of ["cpu", "interpreter"] as const) {
    const fn = await build({ backend });
    results.push((await fn.run(inputs).finally(() => fn.dispose()))[0]);
  }
  assertClose(`${workload.name}, against the interpreter`, results[0], results[1]);
}

/** One thread and all threads take turns, so that a busy machine slows both alike. */
export async function measure(workload: Workload, { threads, size, budgetMs }: MeasureOptions): Promise<Measurement> {
  const { inputs, flops, build } = instantiate(workload, size);
  const time = async (fn: CompiledFunction) => {
    const start = performance.now();
    await fn.run(inputs);
    return performance.now() - start;
  };
  const start = performance.now();
  const one = await build({ backend: "cpu", threads: 1 });
  const compileMs = performance.now() - start;
  let all = one;
  try {
    if (threads > 1) all = await build({ backend: "cpu", threads });
    for (let i = 0; i < WARM_UP_RUNS; i++) {
      assertClose(`${workload.name}, against one thread`, (await all.run(inputs))[0], (await one.run(inputs))[0]);
    }
    const rounds: [number, number][] = [];
    const deadline = performance.now() + budgetMs;
    while (rounds.length < MIN_ROUNDS || performance.now() < deadline) {
      const alone = await time(one);
      rounds.push([alone, all === one ? alone : await time(all)]);
    }
    const runMs = median(rounds.map(([, together]) => together));
    const { kernels, memory } = all.report();
    return {
      name: workload.name,
      compileMs,
      runMs,
      oneThreadMs: median(rounds.map(([alone]) => alone)),
      speedup: median(rounds.map(([alone, together]) => alone / together)),
      gflops: flops / runMs / 1e6,
      kernels: kernels.length,
      plannedBytes: memory.inputs + memory.outputs + memory.constants + memory.temporaries,
      temporaryBytes: memory.temporaries,
    };
  } finally {
    one.dispose();
    all.dispose();
  }
}
