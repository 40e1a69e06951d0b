import type { LocalClient } from "@hloom/client";
import type { BindOptions, CompiledFunction, Program, ProgramOptions } from "@hloom/function";
import type { SaveProgramOptions } from "@hloom/function/saved";

export type BackendName = "auto" | "cpu" | "native" | "wasm" | "webgpu" | "interpreter";

/** What the commands need of `hloom`. That package installs them, so it hands this over and is not imported. */
export interface FrontDoor {
  readonly version: string;
  readonly description: string;
  readProgram(
    url: URL,
    options: {
      readonly feeds?: readonly string[];
      readonly fetches?: readonly string[];
      readonly signature?: string;
      readonly vjp?: number;
    },
  ): Promise<Program>;
  compile(program: Program, options: ProgramOptions & { readonly backend: BackendName }): Promise<CompiledFunction>;
  /** The one that `"cpu"` compiles with here. */
  cpuClient(): Promise<LocalClient>;
  compileToBytes(
    program: Program,
    options: SaveProgramOptions & { readonly backend: "cpu" | "wasm" | "webgpu"; readonly fma?: boolean },
  ): Promise<Uint8Array>;
  convertToStableHlo(program: Program, options: BindOptions): Promise<string>;
}
