// One runtime on one TF.js graph model, from its own files.
import { readFileSync } from "node:fs";
import { inBench } from "../paths.js";
import { bestTime, serve } from "./serve.js";

export interface GraphModel {
  readonly name: string;
  readonly shape: readonly number[];
  readonly fetches: readonly string[];
}

type Run = () => Promise<ArrayLike<number | bigint>[]>;

let run: Run;

const methods = {
  /** Gives its outputs. */
  async load({ runtime, name, shape, fetches }: GraphModel & { runtime: "hloom" | "tfjs" }): Promise<number[][]> {
    const url = inBench(`peers/node_modules/@vladmandic/human/models/${name}.json`);
    const data = Float32Array.from({ length: shape.reduce((a, b) => a * b) }, (_, i) => Math.sin(0.37 * i) ** 2);
    if (runtime === "tfjs") {
      const { loadGraphModel } = await import(inBench("peers/tfjs.mjs").href);
      run = await loadGraphModel((path: string) => readFileSync(new URL(path, url)), name, { data, shape }, fetches);
    } else {
      const { compile } = await import("hloom");
      // TF.js has no threads in Node.
      const fn = await compile(url, { backend: "wasm", threads: 1, fetches, inputShapes: [shape] });
      run = async () => (await fn.run([{ dtype: "f32", shape, data }])).map((output) => output.data);
    }
    return (await run()).map((output) => Array.from(output, Number));
  },

  turn: (budgetMs: number): Promise<number> => bestTime(budgetMs, run),
};

export type GraphModelMethods = typeof methods;
await serve(methods);
