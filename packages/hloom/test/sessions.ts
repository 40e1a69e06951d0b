// The models of tf2xla's scripts/session-fixtures.py, and the calls that TensorFlow made on them.
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { difference, parseArray } from "../../tf2xla/test/kernels/single-op.js";
import type { CompiledFunction, CompileOptions } from "../src/index.js";
import { compiled } from "./support.js";

interface Session {
  readonly model: string;
  readonly calls: readonly { options: CompileOptions; inputs: string[]; outputs: string[] }[];
}

export const modelUrl = (name: string): URL => new URL(`../../tf2xla/test/fixtures/sessions/${name}`, import.meta.url);

export const SESSIONS: readonly (readonly [string, Session])[] = readFileSync(modelUrl("calls.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line): Session => JSON.parse(line))
  .map((session) => {
    const names = session.calls.map(({ options }) => options.signature ?? options.fetches?.[0]);
    return [`${session.model}: ${Array.from(new Set(names)).join(", ")}`, session];
  });

/** Makes the calls in order, on functions that share their variables. */
export async function replay({ model, calls }: Session, backend: CompileOptions["backend"]): Promise<void> {
  const functions = new Map<string, CompiledFunction>();
  for (const [step, { options, inputs, outputs }] of calls.entries()) {
    const [key, [first]] = [JSON.stringify(options), functions.values()];
    const fn =
      functions.get(key) ?? (await compiled(modelUrl(model), { ...options, backend, variables: first?.variables }));
    functions.set(key, fn);
    const found = await fn.run(inputs.map(parseArray));
    const differences = found.map((array, i) => difference(array, parseArray(outputs[i])));
    expect(differences, `call ${step}`).toEqual(outputs.map(() => undefined));
  }
}
