import type { MaybePromise } from "@hloom/runtime";
import { HloomError, invalidArgument, withContext } from "@hloom/status";
import type { Cluster, DeviceCompilationProfiler, DeviceCompileMode } from "./profiler.js";

export type DeviceCompileState = "uncompiled" | "compiling" | "compiled";

/** What one executable serves. Equal keys are equal signatures. */
export interface Signature {
  readonly key: string;
}

/** A compilation that failed is `compiled`, with an `error` and no executable. */
export interface CacheValue<Result, Executable> {
  readonly compileState: DeviceCompileState;
  readonly requestCount: number;
  readonly compilationResult?: Result;
  readonly executable?: Executable;
  readonly error?: HloomError;
}

export interface Compiled<Result, Executable> {
  readonly compilationResult: Result;
  readonly executable: Executable;
}

/** It keeps the executable alive, should the cache drop it, until `release`. */
export interface HeldCompilation<Result, Executable> extends Compiled<Result, Executable> {
  release(): void;
}

export interface CompileRequest<Result, Executable> {
  readonly cluster: Cluster;
  readonly mode: DeviceCompileMode;
  readonly profiler: DeviceCompilationProfiler;
  /** Is called at once, if at all, and so can still read what the caller passed. */
  compile(): Promise<Compiled<Result, Executable> & { readonly usedPersistentCache: boolean }>;
}

type Waiter<Result, Executable> = (outcome: Compiled<Result, Executable> | HloomError) => void;

export interface CompilationCacheOptions {
  /** Past this many executables, the one that was asked for longest ago is dropped. By default 256. */
  readonly maxExecutables?: number;
}

const DEFAULT_MAX_EXECUTABLES = 256;
/** Signatures with no executable are small. They have their own bound, so that they never push an executable out. */
const MAX_IDLE_SIGNATURES = 4096;

/** Executables in memory, by signature. It owns them: each is disposed of once it is neither cached nor held. */
export class DeviceCompilationCache<Result, Executable extends { dispose(): void }> {
  readonly #maxExecutables: number;
  /** Each is in order of use. Nothing leaves `#compiling` for lack of room. */
  readonly #loaded = new Map<string, CacheValue<Result, Executable>>();
  readonly #compiling = new Map<string, CacheValue<Result, Executable>>();
  readonly #idle = new Map<string, CacheValue<Result, Executable>>();
  /** The cache counts as one holder of what it has. */
  readonly #holders = new Map<Executable, number>();
  /** By signature: the requests that wait for each compilation that is under way. */
  readonly #waiting = new Map<string, Waiter<Result, Executable>[]>();
  #isClosed = false;

  constructor({ maxExecutables = DEFAULT_MAX_EXECUTABLES }: CompilationCacheOptions = {}) {
    if (!(typeof maxExecutables === "number" && maxExecutables >= 1))
      throw invalidArgument(`maxExecutables: expected 1 or more, got ${JSON.stringify(maxExecutables)}.`);
    this.#maxExecutables = maxExecutables;
  }

  get executableCount(): number {
    return this.#loaded.size;
  }

  /**
   * Compiles once for a signature, however many ask, and gives a promise only while that lasts. Gives nothing if the
   * profiler says not to compile, or in async mode until the compilation has ended.
   */
  compileIfNeeded(
    signature: Signature,
    request: CompileRequest<Result, Executable>,
  ): MaybePromise<HeldCompilation<Result, Executable>> | undefined {
    const { cluster, mode, profiler } = request;
    profiler.registerExecution(cluster);
    const { compileState, requestCount, compilationResult, executable, error } = this.lookupOrCreate(signature);
    if (error) throw error;
    if (executable) return this.#held({ compilationResult: compilationResult as Result, executable });
    if (compileState === "uncompiled") {
      if (!profiler.shouldCompileCluster(cluster, mode, requestCount)) return undefined;
      void this.#compile(signature, request);
    }
    if (mode === "async") return undefined;
    return new Promise((resolve, reject) => {
      // The hold is taken as the compilation ends, before another can push this one out of the cache.
      this.#waiting
        .get(signature.key)
        ?.push((outcome) => (outcome instanceof HloomError ? reject(outcome) : resolve(this.#held(outcome))));
    });
  }

  /** Resolves once no compilation is under way, however those have ended. */
  async whenIdle(): Promise<void> {
    for (const waiting of this.#waiting.values()) await new Promise((resolve) => waiting.push(resolve));
  }

  /** It does not count as a request. */
  lookup({ key }: Signature): CacheValue<Result, Executable> | undefined {
    return this.#loaded.get(key) ?? this.#compiling.get(key) ?? this.#idle.get(key);
  }

  /** Counts a request. */
  lookupOrCreate(signature: Signature): CacheValue<Result, Executable> {
    const old = this.lookup(signature) ?? { compileState: "uncompiled", requestCount: 0 };
    const value = { ...old, requestCount: old.requestCount + 1 };
    this.#put(signature, value);
    return value;
  }

  /** Replaces all but the count of requests. */
  store(signature: Signature, value: Omit<CacheValue<Result, Executable>, "requestCount">): void {
    const old = this.lookup(signature);
    if (value.executable) this.#addHolder(value.executable);
    this.#put(signature, { ...value, requestCount: old?.requestCount ?? 0 });
    if (old?.executable) this.#dropHolder(old.executable);
  }

  /** Keeps `executable` alive, even if it leaves the cache, until the function that is returned is called. */
  hold(executable: Executable): () => void {
    let isHeld = true;
    this.#addHolder(executable);
    return () => {
      if (isHeld) this.#dropHolder(executable);
      isHeld = false;
    };
  }

  /** Replaces each compilation result with what `shrink` keeps of it. */
  finalize(shrink: (result: Result) => Result): void {
    for (const [key, value] of this.#loaded) {
      if (value.compilationResult)
        this.#loaded.set(key, { ...value, compilationResult: shrink(value.compilationResult) });
    }
  }

  /** Drops the executable that was asked for longest ago of those for which `isWanted` holds, but never the latest of all. */
  evictOldest(isWanted: (executable: Executable) => boolean): boolean {
    for (const [key, { executable }] of [...this.#loaded].slice(0, -1)) {
      if (!executable || !isWanted(executable)) continue;
      this.#loaded.delete(key);
      this.#dropHolder(executable);
      return true;
    }
    return false;
  }

  /** Drops everything that is not being compiled. */
  clear(): void {
    this.#trim(this.#loaded, 0);
    this.#trim(this.#idle, 0);
  }

  /** Drops everything, and what is being compiled once those who wait for it are done with it. */
  close(): void {
    this.#isClosed = true;
    this.clear();
  }

  #held(compiled: Compiled<Result, Executable>): HeldCompilation<Result, Executable> {
    return { ...compiled, release: this.hold(compiled.executable) };
  }

  /** Never rejects: whoever waits is told how it ended. */
  async #compile(signature: Signature, request: CompileRequest<Result, Executable>): Promise<void> {
    const { cluster, profiler } = request;
    const isAsync = request.mode === "async";
    const waiting: Waiter<Result, Executable>[] = [];
    this.#waiting.set(signature.key, waiting);
    this.store(signature, { compileState: "compiling" });
    if (isAsync) profiler.incrementOngoingAsyncCompilations();
    let outcome: Compiled<Result, Executable> | HloomError;
    try {
      const start = performance.now();
      // Even a failure at once comes only when the request that started this is among those who wait.
      const { usedPersistentCache, ...compiled } = await (async () => request.compile())();
      this.store(signature, { compileState: "compiled", ...compiled });
      profiler.registerCompilation(cluster, Math.round((performance.now() - start) * 1000), usedPersistentCache);
      outcome = compiled;
    } catch (error) {
      outcome = error instanceof HloomError ? error : withContext(`Compiling ${cluster.name}`, error);
      // In the background there is nobody to tell, so the next request is told. Otherwise that one tries again.
      this.store(signature, isAsync ? { compileState: "compiled", error: outcome } : { compileState: "uncompiled" });
    }
    if (isAsync) profiler.decrementOngoingAsyncCompilations();
    this.#waiting.delete(signature.key);
    for (const tell of waiting) tell(outcome);
    if (this.#isClosed) this.clear();
  }

  #put({ key }: Signature, value: CacheValue<Result, Executable>): void {
    for (const values of [this.#loaded, this.#compiling, this.#idle]) values.delete(key);
    const isCompiling = value.compileState === "compiling";
    (value.executable ? this.#loaded : isCompiling ? this.#compiling : this.#idle).set(key, value);
    this.#trim(this.#loaded, this.#maxExecutables);
    this.#trim(this.#idle, MAX_IDLE_SIGNATURES);
  }

  #trim(values: Map<string, CacheValue<Result, Executable>>, limit: number): void {
    for (const [key, { executable }] of values) {
      if (values.size <= limit) return;
      values.delete(key);
      if (executable) this.#dropHolder(executable);
    }
  }

  #addHolder(executable: Executable): void {
    this.#holders.set(executable, (this.#holders.get(executable) ?? 0) + 1);
  }

  #dropHolder(executable: Executable): void {
    const left = (this.#holders.get(executable) ?? 1) - 1;
    if (left > 0) this.#holders.set(executable, left);
    else if (this.#holders.delete(executable)) executable.dispose();
  }
}
