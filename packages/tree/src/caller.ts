import type { Argument, StopOptions } from "@hloom/runtime";
import { HloomError } from "@hloom/status";
import type { ArraySpec } from "./array-spec.js";
import type { checkReader } from "./checks.js";
import { flattener } from "./flatten.js";
import { type Layout, outputLayout, unflatten } from "./layout.js";

export interface FlatFunction {
  readonly inputs: readonly ArraySpec[];
  readonly outputs: readonly ArraySpec[];
  run(inputs: readonly Argument[], options?: StopOptions): Promise<readonly unknown[]>;
  runOnDevice(inputs: readonly Argument[], options?: StopOptions): Promise<readonly unknown[]>;
}

export interface CallOptions extends StopOptions {
  /** With `false`, a failed check of `checkify` is only among the results, and is not thrown. */
  readonly checks?: boolean;
}

/** What a call throws when a check of `checkify` has failed. */
export interface FailedCheck<Result = unknown> extends HloomError {
  /** What the call would have given. The catcher disposes of any device arrays in it. */
  readonly result: Result;
}

export type Caller = <Result>(method: "run" | "runOnDevice", given: unknown, options?: CallOptions) => Promise<Result>;

const isOfCheck = ({ name }: ArraySpec): boolean => /\[(ErrorEffect\(|['"]checkify)/.test(name);

/** Calls a function of flat lists with trees. */
export function callerOf(fn: FlatFunction): Caller {
  const flatten = flattener(fn.inputs);
  let layout: Layout | undefined;
  let checks: Promise<ReturnType<typeof checkReader>> | undefined;
  return async <Result>(method: "run" | "runOnDevice", given: unknown, options?: CallOptions) => {
    const outputs = await fn[method](flatten(given), options);
    // With open dimensions, the outputs are known only after a run.
    if (!layout) {
      const specs = fn.outputs;
      layout = outputLayout(specs);
      if (specs.some(isOfCheck)) checks = import("./checks.js").then((module) => module.checkReader(specs));
    }
    const result = unflatten(layout.root, outputs) as Result;
    const failure = checks && options?.checks !== false && (await (await checks)(outputs as Argument[]));
    if (failure) throw Object.assign(new HloomError("FAILED_PRECONDITION", failure), { result });
    return result;
  };
}
