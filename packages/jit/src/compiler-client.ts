import type { LocalClient, LocalExecutable, LocalLoadOptions } from "@hloom/client";
import { deserializeExecutable, serializeExecutable } from "@hloom/runtime/serialization";
import type { CompilationResult, XlaCompilerOptions } from "@hloom/tf2xla";

/** The options of an `XlaCompiler`, and where its result is to run. */
export interface DeviceCompilerOptions extends XlaCompilerOptions {
  /** By default 0. */
  readonly deviceOrdinal?: number;
}

export type CompilerClientOptions = Pick<LocalLoadOptions, "threads" | "customCalls">;

/** Turns what an `XlaCompiler` gives into an executable on a `LocalClient`, and that into bytes and back. */
export class XlaDeviceCompilerClient {
  readonly client: LocalClient;
  readonly options: CompilerClientOptions;

  constructor(client: LocalClient, options: CompilerClientOptions = {}) {
    this.client = client;
    this.options = options;
  }

  buildExecutable({ deviceOrdinal }: DeviceCompilerOptions, { module }: CompilationResult): Promise<LocalExecutable> {
    return this.client.compile(module, { ...this.options, deviceOrdinal });
  }

  serializeExecutable(executable: LocalExecutable): Uint8Array {
    return serializeExecutable(executable.executable, { allowsMachineCode: true });
  }

  async loadExecutable(
    { deviceOrdinal }: DeviceCompilerOptions,
    { module }: CompilationResult,
    bytes: Uint8Array,
  ): Promise<LocalExecutable> {
    const programShape = this.client.programShape(module);
    const executable = deserializeExecutable(bytes, { allowsMachineCode: true });
    return this.client.load(executable, { ...this.options, deviceOrdinal, programShape });
  }
}
