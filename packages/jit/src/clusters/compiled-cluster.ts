// One cluster: for each signature, whether it is compiled as it is, compiled for more rows, or interpreted.
import type { DeviceCompilationProfiler } from "@hloom/cache";
import { analyzeCost, type HloModule } from "@hloom/hlo";
import { evaluateModule } from "@hloom/interpreter";
import type { LoadedExecutable } from "@hloom/runtime";
import { byteSize, elementCount, flattenLiteral, type HostArray, leafShapes } from "@hloom/shape";
import { unlessAborted } from "@hloom/status";
import {
  type Cluster,
  type ClusterOutputs,
  type CompilationResult,
  type XlaArgument,
  XlaCompiler,
  type XlaCompilerOptions,
} from "@hloom/tf2xla";
import type { XlaDeviceCompilerClient } from "../compiler-client.js";
import { DeviceCompiler } from "../device-compiler.js";
import { DeviceExecutablePersistor } from "../persistor.js";
import { DeviceCompilationClusterSignature } from "../signature.js";
import { paddedCount, padsSafely, withRows } from "./rows.js";

/** The interpreter takes about as long over so many operations on elements as compiling a small cluster does. */
const HEAVY_WORK = 2 ** 20;
/** A heavy cluster that needs more executables than this is cut smaller, if it can be. */
const COMPILATIONS_BEFORE_DIVIDING = 2;
/** Each executable holds its own copy of the cluster's weights. They may take this much, within the two counts below. */
const WEIGHT_BUDGET_BYTES = 2 ** 28;
const [FEWEST_EXECUTABLES, MOST_EXECUTABLES] = [4, 64];
/** A signature that has been forgotten is traced again. */
const MAX_ROUTES = 32;

export interface Launcher {
  readonly signal?: AbortSignal;
  launch(executable: LoadedExecutable, inputs: readonly HostArray[]): Promise<HostArray[]>;
}

export interface Services {
  readonly options: XlaCompilerOptions;
  readonly client: XlaDeviceCompilerClient;
  readonly profiler: DeviceCompilationProfiler;
}

type Route =
  | { readonly kind: "light"; readonly traced: CompilationResult }
  | { readonly kind: "heavy" }
  /** `rows` are those of each result without the padding. */
  | { readonly kind: "padded"; readonly args: readonly XlaArgument[]; readonly rows: readonly number[] };

function isHeavy(module: HloModule): boolean {
  const { flops, transcendentals, uncountedLoops, uncountedCalls } = analyzeCost(module);
  const moved = module.entry.instructions
    .filter(({ opcode }) => !["constant", "parameter", "reshape", "tuple"].includes(opcode))
    .flatMap(({ shape }) => leafShapes(shape))
    .reduce((sum, { shape }) => sum + elementCount(shape.dimensions), 0);
  const hasLoop = uncountedLoops > 0 || module.entry.instructions.some(({ opcode }) => opcode === "while");
  return hasLoop || uncountedCalls > 0 || flops + transcendentals + moved >= HEAVY_WORK;
}

function executablesToKeep({ entry }: HloModule): number {
  const weights = entry.instructions.reduce(
    (sum, one) => sum + (one.opcode === "constant" ? byteSize(one.shape) : 0),
    0,
  );
  return Math.max(FEWEST_EXECUTABLES, Math.min(Math.floor(WEIGHT_BUDGET_BYTES / weights), MOST_EXECUTABLES));
}

export class CompiledCluster {
  /** How many of its runs the interpreter took. */
  interpreted = 0;
  /** In order of use. */
  readonly #routes = new Map<string, Route>();
  #compiler: DeviceCompiler | undefined;
  #firstArgs: readonly XlaArgument[] = [];

  constructor(
    readonly cluster: Cluster,
    private readonly services: Services,
  ) {}

  get compilations(): number {
    return this.services.profiler.getCompileStats(this.cluster)?.compileCount ?? 0;
  }

  async run(
    args: readonly XlaArgument[],
    values: readonly HostArray[],
    launcher: Launcher,
  ): Promise<ClusterOutputs | undefined> {
    const key = this.#keyOf(args);
    const route = this.#routes.get(key) ?? this.#routeFor(args);
    if (!route) return undefined;
    this.#routes.delete(key);
    this.#routes.set(key, route);
    if (this.#routes.size > MAX_ROUTES) this.#routes.delete(this.#routes.keys().next().value as string);
    if (route.kind === "heavy") return this.#runCompiled(args, values, "strict", launcher);
    if (route.kind === "light")
      return (await this.#runCompiled(args, values, "lazy", launcher)) ?? this.#interpret(route.traced, values);
    const padded = values.map((value, i) => withRows(value, route.args[i].shape[0]));
    const outputs = (await this.#runCompiled(route.args, padded, "strict", launcher)) as ClusterOutputs;
    return { ...outputs, arrays: outputs.arrays.map((array, i) => withRows(array, route.rows[i])) };
  }

  dispose(): void {
    this.#compiler?.dispose();
  }

  #keyOf(args: readonly XlaArgument[]): string {
    return DeviceCompilationClusterSignature.build({ name: this.cluster.name }, args).key;
  }

  #trace(args: readonly XlaArgument[]): CompilationResult {
    return new XlaCompiler(this.services.options).compileFunction({}, { name: this.cluster.name }, args);
  }

  /** Nothing if it is better divided. */
  #routeFor(args: readonly XlaArgument[]): Route | undefined {
    const traced = this.#trace(args);
    const { client } = this.services;
    if (!this.#compiler) this.#firstArgs = args;
    this.#compiler ??= new DeviceCompiler(new DeviceExecutablePersistor({}, client.client.platform), client, {
      maxExecutables: executablesToKeep(traced.module),
    });
    if (!isHeavy(traced.module)) return { kind: "light", traced };
    const padded = this.#paddedRoute(args, traced);
    if (padded) return padded;
    const isNew = this.#keyOf(args) !== this.#keyOf(this.#firstArgs);
    const isChurning = isNew && this.cluster.isDivisible && this.compilations >= COMPILATIONS_BEFORE_DIVIDING;
    return isChurning ? undefined : { kind: "heavy" };
  }

  /** The rows are the first dimension of the parameters in which that has changed since the first run. */
  #paddedRoute(args: readonly XlaArgument[], exact: CompilationResult): Route | undefined {
    const varying = args.filter(
      ({ kind, shape }, i) => kind === "parameter" && shape[0] !== this.#firstArgs[i].shape[0],
    );
    const rows = varying[0]?.shape[0];
    if (!rows || varying.some(({ shape }) => shape[0] !== rows)) return undefined;
    // Padding is no help against whatever else varies.
    const asFirst = args.map((arg, i) =>
      varying.includes(arg) ? { ...arg, shape: arg.shape.with(0, this.#firstArgs[i].shape[0]) } : arg,
    );
    if (this.cluster.isDivisible && this.#keyOf(asFirst) !== this.#keyOf(this.#firstArgs)) return undefined;
    const padTo = (count: number) =>
      args.map((arg) => (varying.includes(arg) ? { ...arg, shape: arg.shape.with(0, count) } : arg));
    const more = paddedCount(rows);
    // It is checked even where no row has to be added, because a cluster that can be padded need not be divided.
    const trial = more > rows ? more : paddedCount(rows + 1);
    try {
      if (!padsSafely(exact.module, this.#trace(padTo(trial)).module, rows, trial)) return undefined;
    } catch {
      // The rows have to match something that is not padded.
      return undefined;
    }
    const results = leafShapes(exact.xlaOutputShape).map(({ shape }) => shape.dimensions[0]);
    return { kind: "padded", args: padTo(more), rows: results };
  }

  async #runCompiled(
    args: readonly XlaArgument[],
    values: readonly HostArray[],
    mode: "strict" | "lazy",
    { signal, launch }: Launcher,
  ): Promise<ClusterOutputs | undefined> {
    const { options, profiler } = this.services;
    const compiler = this.#compiler as DeviceCompiler;
    const request = compiler.compileIfNeeded(options, { name: this.cluster.name }, args, {}, mode, profiler);
    try {
      const compilation = await unlessAborted("The run", signal, request);
      if (!compilation) return undefined;
      const { compilationResult, executable } = compilation;
      if (compilationResult.module) compiler.finalize();
      const inputs = compilationResult.inputMapping.map((i) => values[i]);
      return { arrays: await launch(executable.loaded, inputs), resourceUpdates: compilationResult.resourceUpdates };
    } finally {
      // After a signal, the compilation has yet to end.
      void request.then((compilation) => compilation?.dispose()).catch(() => {});
    }
  }

  #interpret({ module, inputMapping, resourceUpdates }: CompilationResult, values: readonly HostArray[]) {
    this.interpreted++;
    const inputs = inputMapping.map((i) => values[i]);
    return { arrays: flattenLiteral(evaluateModule(module, inputs)), resourceUpdates };
  }
}
