// Measurements of hloom alone, each in a new process.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { analyzeCost } from "@hloom/hlo";
import {
  type CompiledFunction,
  type CompileOptions,
  compile,
  HloomError,
  type HostArray,
  hostArray,
  loadWeights,
  readProgram,
} from "hloom";
import { programOf, readCase } from "../cases.js";
import type { Usage } from "../results.js";
import { chain, checkKnown, heavy, type KnownProgram, layer, layerStack, wide } from "../scale-programs.js";
import { bestTime, peakResidentBytes, serve } from "./serve.js";

const GRAPHS = { chain, wide };
/** Enough for the engine to optimise the compiler, whose warm-up would otherwise flatter the ratio. */
const WARM_UP_INSTRUCTIONS = 1000;
/** Enough that a batch pays for its share of garbage collection. */
const CALLS_PER_BATCH = 5000;
const CALL_BUDGET_MS = 1000;

const build = ({ text, constants }: KnownProgram, options: CompileOptions) => compile(text, { ...options, constants });

async function runChecked(program: KnownProgram, fn: CompiledFunction): Promise<void> {
  checkKnown(program, await fn.run(program.inputs));
}

async function collectGarbage(): Promise<void> {
  // Finalizers, and a worker's or a driver's own clean-up, run between collections.
  for (let i = 0; i < 3; i++) {
    globalThis.gc?.();
    await sleep(20);
  }
}

interface CountingDevice {
  readonly bytesInUse: number;
  readonly bytesPooled?: number;
}

/** The public API does not hand out the device that functions share, but each of its arrays knows it. */
async function deviceOf(fn: CompiledFunction): Promise<CountingDevice> {
  const array = await fn.upload(hostArray("f32", [1], [0]));
  array.dispose();
  return (array as unknown as { device: CountingDevice }).device;
}

async function usageOf(device: CountingDevice): Promise<Usage> {
  await collectGarbage();
  const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
  return { device: device.bytesInUse + (device.bytesPooled ?? 0), heap: heapUsed + arrayBuffers, resident: rss };
}

const methods = {
  ready(): void {},

  async countFlops(name: string): Promise<number> {
    const spec = readCase(name);
    const program = await readProgram(programOf(spec));
    return analyzeCost(program.toHlo(spec.inputs.map(({ shape }) => shape))).flops;
  },

  /** In microseconds. */
  async callTime(): Promise<number> {
    const fn = await compile("ENTRY main { x = f32[4] parameter(0)  ROOT y = f32[4] add(x, x) }", { backend: "cpu" });
    const inputs = [hostArray("f32", [4], [1, 2, 3, 4])];
    let outputs: HostArray[] = [];
    const batchMs = await bestTime(CALL_BUDGET_MS, () => {
      for (let i = 0; i < CALLS_PER_BATCH; i++) outputs = fn.runSync(inputs);
    });
    if (`${outputs[0].data}` !== "2,4,6,8") throw new Error(`the result is ${outputs[0].data}, not 2,4,6,8`);
    return (1000 * batchMs) / CALLS_PER_BATCH;
  },

  /** `bytes` is how far the resident set rose. */
  async compileGraph({ graph, instructions }: { graph: keyof typeof GRAPHS; instructions: number }) {
    const options = { backend: "cpu", threads: 1 } as const;
    (await build(GRAPHS[graph](WARM_UP_INSTRUCTIONS), options)).dispose();
    const program = GRAPHS[graph](instructions);
    await collectGarbage();
    const [before, start] = [process.memoryUsage.rss(), performance.now()];
    const fn = await build(program, options);
    const measured = { ms: performance.now() - start, bytes: peakResidentBytes() - before };
    await runChecked(program, fn);
    return measured;
  },

  async runHeavy({
    backend,
    count,
    width,
    threads,
  }: {
    backend: "wasm" | "native";
    count: number;
    width: number;
    threads: number;
  }) {
    const program = heavy(count, width);
    const start = performance.now();
    const fn = await build(program, { backend, threads });
    const compiled = performance.now();
    await runChecked(program, fn);
    return { compileMs: compiled - start, runMs: performance.now() - compiled, peakBytes: peakResidentBytes() };
  },

  /** One program for a row, and one for any number, on the shards in `folder`. Gives the peak in bytes. */
  async shareWeights(job: {
    folder: string;
    count: number;
    width: number;
    lengths: number;
    backend: "cpu" | "wasm";
    threads: number;
  }) {
    const { folder, count, width, lengths, backend, threads } = job;
    const weights = await loadWeights(pathToFileURL(join(folder, "model.safetensors.index.json")));
    const open = (rows: 1 | "?") => compile(layerStack(count, width, rows), { backend, threads, weights });
    const [one, any] = [await open(1), await open("?")];
    const rowsOf = (rows: number): HostArray[] => [
      { dtype: "f32", shape: [rows, width], data: Float32Array.from({ length: rows * width }, (_, i) => Math.sin(i)) },
    ];
    const [{ data: first }] = await one.run(rowsOf(1));
    for (let rows = 2; rows < 2 + lengths; rows++) {
      const [{ data }] = await any.run(rowsOf(rows));
      if (!first.every((value, i) => value === data[i]))
        throw new Error(`the first of ${rows} rows is not what it is alone`);
    }
    return peakResidentBytes();
  },

  /** The usage after a warm-up, and after `count` more runs or compilations. Undefined if there is no such device. */
  async repeat(job: {
    backend: "cpu" | "webgpu";
    what: "runs" | "compiles";
    warmUp: number;
    count: number;
    threads: number;
  }): Promise<[Usage, Usage] | undefined> {
    const options = { backend: job.backend, threads: job.threads };
    const kept = layer(0);
    const fn = await build(kept, options).catch((error) => {
      if (!(error instanceof HloomError && error.code === "UNAVAILABLE")) throw error;
    });
    if (!fn) return undefined;
    const device = await deviceOf(fn);
    let variant = 0;
    const step = async () => {
      if (job.what === "runs") return runChecked(kept, fn);
      const program = layer(++variant);
      const fresh = await build(program, options);
      await runChecked(program, fresh).finally(() => fresh.dispose());
    };
    const usageAfter = async (count: number) => {
      for (let i = 0; i < count; i++) await step();
      return usageOf(device);
    };
    return [await usageAfter(job.warmUp), await usageAfter(job.count)];
  },
};

export type ProbeMethods = typeof methods;
await serve(methods);
