import { type HloomError, invalidArgument } from "@hloom/status";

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

  constructor({ maxExecutables = DEFAULT_MAX_EXECUTABLES }: CompilationCacheOptions = {}) {
    if (!(typeof maxExecutables === "number" && maxExecutables >= 1))
      throw invalidArgument(`maxExecutables: expected 1 or more, got ${JSON.stringify(maxExecutables)}.`);
    this.#maxExecutables = maxExecutables;
  }

  get executableCount(): number {
    return this.#loaded.size;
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

  /** Drops everything that is not being compiled. */
  clear(): void {
    this.#trim(this.#loaded, 0);
    this.#trim(this.#idle, 0);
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
