import type { Argument, StopOptions } from "@hloom/runtime";
import type { ArraySpec } from "./array-spec.js";
import { flattener } from "./flatten.js";
import { type Layout, outputLayout, unflatten } from "./layout.js";

export interface FlatFunction {
  readonly inputs: readonly ArraySpec[];
  readonly outputs: readonly ArraySpec[];
  run(inputs: readonly Argument[], options?: StopOptions): Promise<readonly unknown[]>;
  runOnDevice(inputs: readonly Argument[], options?: StopOptions): Promise<readonly unknown[]>;
}

export type Caller = <Result>(method: "run" | "runOnDevice", given: unknown, options?: StopOptions) => Promise<Result>;

/** Calls a function of flat lists with trees. */
export function callerOf(fn: FlatFunction): Caller {
  const flatten = flattener(fn.inputs);
  let layout: Layout | undefined;
  return async <Result>(method: "run" | "runOnDevice", given: unknown, options?: StopOptions) => {
    const outputs = await fn[method](flatten(given), options);
    // With open dimensions, the outputs are known only after a run.
    layout ??= outputLayout(fn.outputs);
    return unflatten(layout.root, outputs) as Result;
  };
}
