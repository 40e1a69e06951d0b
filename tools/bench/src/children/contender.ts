// One runtime on one case, in a process that has loaded no other.
import type { HostArray } from "hloom";
import { type Argument, argumentsOf, type Case, checkOutputs, programOf, readCase, splitWeights } from "../cases.js";
import { inBench } from "../paths.js";
import type { Code, Peer, Start } from "../results.js";
import { bestTime, peakResidentBytes, serve } from "./serve.js";

export interface Entry {
  readonly runtime: "hloom" | Peer;
  /** For hloom and ONNX Runtime. By default, what `"cpu"` takes. */
  readonly code?: Code;
  readonly name: string;
  readonly threads: number;
  /** For ONNX Runtime, where `writeOnnx` put the model. */
  readonly modelFile?: string;
  /** For hloom, the folder of its cache. */
  readonly cache?: string;
}

type Run = () => Promise<HostArray[]>;

/** Each file of peers/. `prepare` comes before the clock starts; what it returns imports the runtime and loads the model. */
interface PeerModule {
  prepare(task: Entry & { args: Argument[] }): () => Promise<Run>;
}

let current: { spec: Case; run: Run };

async function prepare(entry: Entry, spec: Case): Promise<() => Promise<{ run: Run } & Partial<Start>>> {
  const { runtime, code: backend = "cpu", threads, cache } = entry;
  const args = argumentsOf(spec, { weights: runtime !== "ort" });
  if (runtime !== "hloom") {
    const peer: PeerModule = await import(inBench(`peers/${runtime}.mjs`).href);
    const load = peer.prepare({ ...entry, args });
    return async () => ({ run: await load() });
  }
  const { constants, inputs } = splitWeights(args);
  const inputShapes = spec.savedModel ? args.map(({ shape }) => shape) : undefined;
  return async () => {
    const { compile } = await import("hloom");
    const start = performance.now();
    const fn = await compile(programOf(spec), { backend, threads, constants, inputShapes, cache });
    return { run: () => fn.run(inputs), compileMs: performance.now() - start, origin: fn.origin };
  };
}

const methods = {
  /** Each runtime starts with its weights in memory, once. */
  async load(entry: Entry): Promise<Start> {
    const spec = readCase(entry.name);
    const load = await prepare(entry, spec);
    const start = performance.now();
    const { run, ...details } = await load();
    const outputs = await run();
    const measured = { ...details, coldMs: performance.now() - start, peakBytes: peakResidentBytes() };
    checkOutputs(spec, outputs);
    current = { spec, run };
    return measured;
  },

  async turn(budgetMs: number): Promise<number> {
    let outputs: HostArray[] = [];
    const best = await bestTime(budgetMs, async () => {
      outputs = await current.run();
    });
    checkOutputs(current.spec, outputs);
    return best;
  },

  /** In a process of its own, so that it counts towards neither the time nor the memory of ONNX Runtime. */
  async writeOnnx({ name, modelFile }: { name: string; modelFile: string }): Promise<void> {
    const { writeModel } = await import(inBench("peers/ort.mjs").href);
    writeModel({ name, modelFile, args: argumentsOf(readCase(name)) });
  },
};

export type ContenderMethods = typeof methods;
await serve(methods);
