import { CpuDevice, cpuBackend } from "@hloom/backend-cpu";
import type { ExecutableCache } from "@hloom/cache";
import { LocalClient } from "@hloom/client";
import { compileModule } from "@hloom/compiler";
import type { HloModule } from "@hloom/hlo";
import type { tensorflow } from "@hloom/proto/tensorflow";
import { type CompilationResult, convertGraphDefToXla, type ExtensionOptions } from "@hloom/tf2xla";
import type { StaticData } from "./compiled-cpu-function.js";
import type { CompilerClientOptions } from "./compiler-client.js";

export interface JitCompileOptions extends CompilerClientOptions, ExtensionOptions {
  /** By default, one that all compiled functions share. */
  readonly device?: CpuDevice;
  readonly cache?: ExecutableCache;
}

/** A page may hold only about a hundred Wasm memories. */
let sharedDevice: CpuDevice | undefined;

function defaultDevice(): CpuDevice {
  sharedDevice ??= new CpuDevice();
  return sharedDevice;
}

const namesOf = (items?: readonly { readonly name?: string | null }[] | null): string[] =>
  (items ?? []).map(({ name }) => name ?? "");

/** Each variable's new value is written over its argument, so that the next run starts from it. */
const withVariablesInPlace = ({ module, inputMapping, outputs, resourceUpdates }: CompilationResult): HloModule => ({
  ...module,
  inputOutputAlias: resourceUpdates.map(({ inputIndex }, i) => ({
    outputIndex: [outputs.length + i],
    parameterNumber: inputMapping.indexOf(inputIndex),
    parameterIndex: [],
    kind: "must-alias",
  })),
});

/** A TensorFlow graph, compiled for the CPU. To run it, make an `XlaCompiledCpuFunction` from its `staticData`. */
export class XlaJitCompiledCpuFunction implements Disposable {
  readonly staticData: StaticData;

  private constructor(staticData: StaticData) {
    this.staticData = staticData;
  }

  static async compile(
    graphDef: tensorflow.IGraphDef,
    config: tensorflow.tf2xla.IConfig,
    { device = defaultDevice(), cache, threads, customCalls, ...extensions }: JitCompileOptions = {},
  ): Promise<XlaJitCompiledCpuFunction> {
    const module = withVariablesInPlace(convertGraphDefToXla(graphDef, config, extensions));
    const names = {
      argNames: namesOf(config.feed),
      variableNames: namesOf(config.variable),
      resultNames: namesOf(config.fetch),
    };
    const backend = cpuBackend();
    const compiled = await (cache?.compile(module, backend, { customCalls }) ??
      compileModule(module, backend, { customCalls }));
    const client = new LocalClient(backend, [device]);
    const programShape = client.programShape(module);
    const { loaded } = await client.load(compiled, { threads, customCalls, programShape });
    return new XlaJitCompiledCpuFunction({ device, executable: loaded, programShape, ...names });
  }

  /** Frees the code and the constants, after which a run fails. Each instance frees its own buffers. */
  dispose(): void {
    this.staticData.executable.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
