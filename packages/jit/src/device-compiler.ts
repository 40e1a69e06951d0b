import {
  type CompilationCacheOptions,
  DeviceCompilationCache,
  type DeviceCompilationProfiler,
  type DeviceCompileMode,
} from "@hloom/cache";
import type { LocalClient, LocalExecutable } from "@hloom/client";
import { decodeMessage, encodeMessage } from "@hloom/proto";
import { tensorflow } from "@hloom/proto/tensorflow";
import { copyLiteral } from "@hloom/shape";
import { HloomError, invalidArgument, Pacer } from "@hloom/status";
import { type CompilationResult, type XlaArgument, type XlaCompileOptions, XlaCompiler } from "@hloom/tf2xla";
import type { DeviceCompilerOptions, XlaDeviceCompilerClient } from "./compiler-client.js";
import { compileOptionsDebugString, dumpCompileCall } from "./debug-dump.js";
import type { DeviceExecutablePersistor } from "./persistor.js";
import { DeviceCompilationClusterSignature } from "./signature.js";

type Hlo = "computation" | "module";

/** `DeviceCompiler.finalize` drops the HLO, which a run does not need. */
export type CachedCompilationResult = Omit<CompilationResult, Hlo> & Partial<Pick<CompilationResult, Hlo>>;

/** The cache owns the executable. This keeps it alive, should the cache drop it, until it is disposed of or collected. */
export interface DeviceCompilation extends Disposable {
  readonly compilationResult: CachedCompilationResult;
  readonly executable: LocalExecutable;
  dispose(): void;
}

interface Request {
  /** Whether `fn` names a function of the library, or an op. */
  readonly scope: "function" | "op";
  readonly options: DeviceCompilerOptions;
  readonly compileOptions: XlaCompileOptions;
  readonly fn: tensorflow.INameAttrList;
  readonly args: readonly XlaArgument[];
  readonly mode: DeviceCompileMode;
  readonly profiler: DeviceCompilationProfiler;
}

type Outcome = Pick<DeviceCompilation, "compilationResult" | "executable">;

const MODES: readonly DeviceCompileMode[] = ["strict", "lazy", "async"];

const forgottenHolds = new FinalizationRegistry<() => void>((release) => release());

const identities = new WeakMap<object, number>();
let identityCount = 0;

function identityOf(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (!identities.has(value)) identities.set(value, identityCount++);
  return { identity: identities.get(value) };
}

/** All besides its signature that a request's executable depends on. */
function contextOf({ options, compileOptions }: Request): string {
  const fields = Object.entries(options).filter(([, value]) => value !== undefined);
  const described = fields.map(([name, value]) => `${name}=${JSON.stringify(identityOf(value))}`).sort();
  return `${described} ${compileOptionsDebugString(compileOptions)}`;
}

/** A compilation goes on after the call has returned, by when the caller may have reused what it passed. */
const snapshot = (request: Request): Request => ({
  ...request,
  options: { ...request.options },
  compileOptions: { ...request.compileOptions },
  fn: decodeMessage("NameAttrList", tensorflow.NameAttrList, encodeMessage(tensorflow.NameAttrList, request.fn)),
  args: request.args.map(({ constantValue: value, ...arg }) => ({
    ...arg,
    shape: [...arg.shape],
    ...(value && { constantValue: copyLiteral(value) }),
  })),
});

function toHlo({ scope, options, compileOptions, fn, args }: Request): CompilationResult {
  const compiler = new XlaCompiler(options);
  if (scope === "function") return compiler.compileFunction(compileOptions, fn, args);
  const input = args.map((_, i) => `arg${i}`);
  return compiler.compileSingleOp(compileOptions, { name: fn.name, op: fn.name, attr: fn.attr, input }, args);
}

/** Compiles TensorFlow functions for a device, once for each signature. */
export class DeviceCompiler implements Disposable {
  readonly persistor: DeviceExecutablePersistor;
  readonly compilerClient: XlaDeviceCompilerClient;
  readonly cache: DeviceCompilationCache<CachedCompilationResult, LocalExecutable>;
  /** That of the first request. Requests in any other get signatures of their own. */
  #usualContext: string | undefined;
  #disposed = false;

  constructor(
    persistor: DeviceExecutablePersistor,
    compilerClient: XlaDeviceCompilerClient,
    options: CompilationCacheOptions = {},
  ) {
    this.persistor = persistor;
    this.compilerClient = compilerClient;
    this.cache = new DeviceCompilationCache(options);
  }

  get client(): LocalClient {
    return this.compilerClient.client;
  }

  /**
   * Gives nothing if the profiler says not to compile, or in async mode until the compilation has ended. A failure in
   * the background is thrown by each later request for that signature.
   */
  compileIfNeeded(
    options: DeviceCompilerOptions,
    fn: tensorflow.INameAttrList,
    args: readonly XlaArgument[],
    compileOptions: XlaCompileOptions,
    mode: DeviceCompileMode,
    profiler: DeviceCompilationProfiler,
  ): Promise<DeviceCompilation | undefined> {
    return this.#request({ scope: "function", options, compileOptions, fn, args, mode, profiler });
  }

  /** Compiles one op, in strict mode. Nodes that differ only in their names and inputs share an executable. */
  async compileSingleOpIfNeeded(
    options: DeviceCompilerOptions,
    args: readonly XlaArgument[],
    compileOptions: XlaCompileOptions,
    node: tensorflow.INodeDef,
    profiler: DeviceCompilationProfiler,
  ): Promise<DeviceCompilation | undefined> {
    if (typeof node?.op !== "string") throw invalidArgument(`Expected a NodeDef with an op, got ${String(node)}.`);
    // `_class` only places a node beside others.
    const { _class, ...attr } = node.attr ?? {};
    const fn = { name: node.op, attr };
    return this.#request({ scope: "op", options, compileOptions, fn, args, mode: "strict", profiler });
  }

  /** Frees the HLO of what has been compiled. The executables stay, and requests go on being served. */
  finalize(): void {
    this.cache.finalize(({ computation, module, ...kept }) => kept);
  }

  /** Resolves once no compilation is under way, however those have ended. */
  whenIdle(): Promise<void> {
    return this.cache.whenIdle();
  }

  /** Frees each executable once no `DeviceCompilation` holds it. Compilations that are under way are cancelled. */
  dispose(): void {
    this.#disposed = true;
    this.cache.close();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  async #request(request: Request): Promise<DeviceCompilation | undefined> {
    const { fn, mode, profiler } = request;
    if (this.#disposed) throw new HloomError("FAILED_PRECONDITION", "This DeviceCompiler has been disposed.");
    if (!MODES.includes(mode))
      throw invalidArgument(`mode: expected "strict", "lazy" or "async", got ${JSON.stringify(mode)}.`);
    const signature = this.#signatureOf(request);
    const compile = () => this.#build(signature, snapshot(request));
    const held = await this.cache.compileIfNeeded(signature, { cluster: fn, mode, profiler, compile });
    if (!held) return undefined;
    const { compilationResult, executable, release } = held;
    // The registry empties only between tasks, and a loop of awaited runs is all one task.
    const dispose = (): void => {
      forgottenHolds.unregister(release);
      release();
    };
    const compilation = { compilationResult, executable, dispose, [Symbol.dispose]: dispose };
    forgottenHolds.register(compilation, release, release);
    return compilation;
  }

  #signatureOf(request: Request): DeviceCompilationClusterSignature {
    const context = contextOf(request);
    this.#usualContext ??= context;
    const variant = (request.scope === "op" ? "op" : "") + (context === this.#usualContext ? "" : `/${context}`);
    return DeviceCompilationClusterSignature.build(request.fn, request.args, variant);
  }

  async #build(
    signature: DeviceCompilationClusterSignature,
    request: Request,
  ): Promise<Outcome & { usedPersistentCache: boolean }> {
    const { options, compileOptions, fn, args } = request;
    const { persistor, compilerClient } = this;
    const checkWanted = (): void => {
      if (this.#disposed)
        throw new HloomError("CANCELLED", `The DeviceCompiler was disposed while compiling ${fn.name}.`);
    };
    const pacer = request.mode === "async" ? new Pacer() : undefined;
    if (pacer) await pacer.turn();
    await dumpCompileCall(options, compileOptions, fn, args);
    checkWanted();
    const compilationResult = toHlo(request);
    if (pacer) await pacer.turn();
    checkWanted();

    const about = [signature.hash(), signature.humanString(), options, compilationResult] as const;
    const loaded = await persistor.tryToLoadExecutable(...about, compilerClient);
    const executable = loaded ?? (await compilerClient.buildExecutable(options, compilationResult));
    try {
      if (!loaded) await persistor.tryToPersistExecutable(...about, executable, compilerClient);
      checkWanted();
    } catch (error) {
      executable.dispose();
      throw error;
    }
    return { compilationResult, executable, usedPersistentCache: loaded !== undefined };
  }
}
