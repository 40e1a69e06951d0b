import { type CompiledFunction, compile, type HostArray, profileToTrace } from "hloom";
import { type Comparison, compareOutputs } from "./compare.js";
import { type Failure, failureOf } from "./failure.js";
import { generateArray } from "./inputs.js";
import { type Job, openJob } from "./job.js";
import { instructionsIn } from "./steps.js";

export type Backend = "cpu" | "webgpu" | "interpreter";

export type Outcome<T> = (T & { readonly failure?: undefined }) | { readonly failure: Failure };

export interface Run {
  readonly compileMs: number;
  readonly runMs: number;
  readonly outputs: ReadonlyMap<string, HostArray>;
  readonly comparison?: Comparison;
}

export interface Profile {
  readonly rows: readonly {
    readonly name: string;
    readonly instructions: readonly string[];
    readonly calls: number;
    readonly ms: number;
  }[];
  readonly trace: string;
}

/** A page's clock is too coarse to time one quick run, so times are the mean of all the runs that fit in this. */
const REPEAT_FOR_MS = 150;

async function withFunction<T>(
  job: Job,
  backend: Backend,
  use: (fn: CompiledFunction, inputs: HostArray[], compileMs: number) => Promise<T>,
): Promise<Outcome<T>> {
  let fn: CompiledFunction | undefined;
  try {
    const { ports, arrays } = await openJob(job);
    const { inputs, mismatch } = ports;
    if (mismatch) return { failure: mismatch };
    const { source, feeds, fetches, signature } = job;
    const start = performance.now();
    fn = await compile(source, { backend, feeds, fetches, signature, inputShapes: inputs.map(({ fixed }) => fixed) });
    const compileMs = performance.now() - start;
    const given = arrays ?? inputs.map(({ dtype, fixed }, i) => generateArray(dtype, fixed, i));
    return { ...(await use(fn, given, compileMs)), failure: undefined };
  } catch (error) {
    return { failure: failureOf(error) };
  } finally {
    fn?.dispose();
  }
}

async function timeRuns(fn: CompiledFunction, inputs: HostArray[]) {
  const start = performance.now();
  const outputs = await fn.run(inputs);
  const warm = performance.now();
  let runs = 0;
  for (; performance.now() - start < REPEAT_FOR_MS; runs++) await fn.run(inputs);
  // The first run pays for warming up, so it counts only if it is the only one.
  return { outputs, runMs: runs > 0 ? (performance.now() - warm) / runs : warm - start };
}

/** A program may give two outputs one name, as when a tensor is fetched twice. */
function byName(fn: CompiledFunction, outputs: readonly HostArray[]): Map<string, HostArray> {
  const named = new Map<string, HostArray>();
  for (const [i, output] of fn.outputs.entries()) {
    let { name } = output;
    while (named.has(name)) name += `_${i}`;
    named.set(name, outputs[i]);
  }
  return named;
}

export class Runner {
  #reference: HostArray[] | undefined;

  /** Compares the outputs with those of the first backend that ran, counting from the last call with `isFirst`. */
  run(job: Job, backend: Backend, isFirst: boolean): Promise<Outcome<Run>> {
    if (isFirst) this.#reference = undefined;
    return withFunction(job, backend, async (fn, inputs, compileMs) => {
      const { outputs, runMs } = await timeRuns(fn, inputs);
      const comparison = this.#reference && compareOutputs(this.#reference, outputs);
      this.#reference ??= outputs;
      return { compileMs, runMs, outputs: byName(fn, outputs), comparison };
    });
  }

  profile(job: Job, backend: Backend): Promise<Outcome<Profile>> {
    return withFunction(job, backend, async (fn, inputs) => {
      await timeRuns(fn, inputs);
      const start = performance.now();
      const totals = new Map<string, { calls: number; ms: number }>();
      for (let runs = 1; ; runs++) {
        const profile = await fn.profile(inputs);
        for (const { name, calls, selfMilliseconds } of profile.thunks) {
          const sum = totals.get(name) ?? { calls: 0, ms: 0 };
          totals.set(name, { calls: sum.calls + calls, ms: sum.ms + selfMilliseconds });
        }
        if (performance.now() - start < REPEAT_FOR_MS) continue;
        const rows = Array.from(totals, ([name, { calls, ms }]) => ({
          name,
          instructions: instructionsIn(name),
          calls: calls / runs,
          ms: Math.max(0, ms / runs),
        }));
        return { rows: rows.sort((a, b) => b.ms - a.ms), trace: profileToTrace(profile) };
      }
    });
  }
}
