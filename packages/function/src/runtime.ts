// The entry `@hloom/function/runtime`. Nothing that it imports may reach the compiler.
import { type Device, LoadedExecutable } from "@hloom/runtime";
import type { SavedExecutable } from "@hloom/runtime/serialization";
import { HloomError } from "@hloom/status";
import { specOf } from "@hloom/tree";
import { type CompiledFunction, Fn } from "./compiled-function.js";
import { LoadedProgram } from "./loaded-program.js";
import type { FunctionOptions } from "./options.js";

export type { CompiledFunction, FunctionOptions };

/** Where the code cannot run on `device`, that is `FAILED_PRECONDITION`. */
export async function loadSaved(
  saved: SavedExecutable,
  device: Device,
  { threads, customCalls, signal }: FunctionOptions = {},
): Promise<CompiledFunction> {
  const obstacle = saved.obstacleOn(device);
  if (obstacle) {
    throw new HloomError(
      "FAILED_PRECONDITION",
      `Cannot load ${saved.name}: ${obstacle}. Save it again, or pass it to compile() from "hloom", which recompiles it.`,
    );
  }
  const options = { threads, customCalls, signal, dropHostConstants: true };
  const loaded = await LoadedExecutable.load(saved.executable(), device, options);
  const code = saved.platform === "cpu" ? ({ kind: "wasm", reason: "It is the file's." } as const) : undefined;
  return new Fn(saved.inputs.map(specOf), new LoadedProgram(loaded, { origin: "file", code, threads }));
}
