import { type Backend, type CompilerOptions, compileModule } from "@hloom/compiler";
import type { HloModule } from "@hloom/hlo";
import type { Executable } from "@hloom/runtime";
import { HloomError, printWarning, type WarningListener, withContext } from "@hloom/status";
import { broadcastActivity } from "./activity.js";
import { type CacheKey, cacheKey, fingerprintConstants } from "./cache-key.js";
import { attachConstants, detachConstants } from "./constant-references.js";
import { decodeEntry, encodeEntry, peekHeader } from "./entry.js";
import { openStore } from "./stores/open-store.js";
import type { CacheStore, StoredEntry, StoreOptions } from "./stores/store.js";

export interface ExecutableCacheOptions extends StoreOptions {
  /** Hears of a damaged entry, or of a store that cannot be read or written. By default, `console.warn`. */
  readonly onWarning?: WarningListener;
  /** Whether the activity listeners hear of its hits and misses. Turn it off behind a profiler, which tells them too. */
  readonly announces?: boolean;
}

/** An executable, and whatever else the caller would otherwise have to read the program for. */
export interface CachedExecutable<Metadata = undefined> {
  readonly executable: Executable;
  /** Kept as JSON. */
  readonly metadata?: Metadata;
}

/** `program` and `platform` are absent when the header is damaged. */
export interface ListedEntry extends StoredEntry {
  readonly program?: string;
  readonly platform?: string;
}

/** What this process is compiling, by store and key. */
const inFlight = new Map<string, Promise<unknown>>();

/** Executables that outlast the process. Trouble with the store is a warning and a miss, and never fails a compile. */
export class ExecutableCache {
  readonly store: CacheStore;
  readonly #warn: WarningListener;
  readonly #announce: typeof announce | undefined;

  /** `where` is a folder in Node, the name of a store in a browser, or a store of the caller's own. */
  constructor(where: string | CacheStore, options: ExecutableCacheOptions = {}) {
    this.store = typeof where === "object" && where && "read" in where ? where : openStore(where, options);
    this.#warn = options.onWarning ?? printWarning;
    this.#announce = options.announces === false ? undefined : announce;
  }

  /** Like `compileModule`, which runs only on a miss. */
  async compile(module: HloModule, backend: Backend, options: CompilerOptions = {}): Promise<Executable> {
    const { constants, customCalls, onPass, onKernel, ...others } = options;
    const key = await cacheKey({ program: module, backend, constants, customCalls, options: others });
    const compile = async () => ({ executable: await compileModule(module, backend, options) });
    return (await this.getOrCompile(key, compile)).executable;
  }

  /** Calls `compile` only on a miss, and keeps what it gives. Concurrent requests for one key compile once. */
  async getOrCompile<Metadata = undefined>(
    key: CacheKey,
    compile: () => Promise<CachedExecutable<Metadata>>,
  ): Promise<CachedExecutable<Metadata>> {
    const work = async () => (await this.get<Metadata>(key)) ?? this.#compileAndKeep(key, compile);
    // A later request reads what the earlier one wrote. It cannot share its result, which holds the other's constants.
    const id = `${this.store.location}\n${key.digest}`;
    const request = inFlight.get(id)?.then(work, work) ?? work();
    inFlight.set(id, request);
    try {
      return await request;
    } finally {
      if (inFlight.get(id) === request) inFlight.delete(id);
    }
  }

  /** Nothing on a miss. A damaged entry is a miss too: it is removed, with a warning. */
  async get<Metadata = undefined>(key: CacheKey): Promise<CachedExecutable<Metadata> | undefined> {
    const start = performance.now();
    const bytes = await this.store.read(key.digest).catch((error) => this.#warnOf("Compiling afresh", error));
    if (!bytes) return undefined;
    const entry = await fromEntry<Metadata>(key, bytes).catch(async (error) => {
      this.#warnOf(`Replacing the damaged entry ${key.digest} of the cache at ${this.store.location}`, error);
      // If it cannot be removed, the write that follows says why.
      await this.store.delete(key.digest).catch(() => undefined);
      return undefined;
    });
    if (entry) this.#announce?.(entry.executable, start, true);
    return entry;
  }

  /** The most recently used first. */
  async list(): Promise<ListedEntry[]> {
    const listed: ListedEntry[] = [];
    for (const entry of await this.store.list()) {
      const header = await peekHeader(this.store, entry.name).catch(() => undefined);
      listed.push(header ? { ...entry, program: header.program, platform: header.platform } : entry);
    }
    return listed;
  }

  clear(): Promise<void> {
    return this.store.clear();
  }

  async #compileAndKeep<T extends CachedExecutable<unknown>>(key: CacheKey, compile: () => Promise<T>): Promise<T> {
    const start = performance.now();
    const compiled = await compile();
    this.#announce?.(compiled.executable, start, false);
    await this.#keep(key, compiled).catch((error) => this.#warnOf(`${compiled.executable.name} is not cached`, error));
    return compiled;
  }

  async #keep(key: CacheKey, compiled: CachedExecutable<unknown>): Promise<void> {
    const parts = await toEntry(key, compiled);
    // Their new values may be folded into the code, which every later start with the old ones would then run.
    if ((await fingerprintConstants(key.constants)) !== key.constantsDigest)
      throw new HloomError("FAILED_PRECONDITION", "its constants changed while it was being compiled");
    await this.store.write(key.digest, parts);
  }

  #warnOf(context: string, error: unknown): undefined {
    this.#warn(withContext(context, error, "DATA_LOSS"));
  }
}

async function toEntry(
  key: CacheKey,
  { executable: whole, metadata }: CachedExecutable<unknown>,
): Promise<Uint8Array[]> {
  const { serializeExecutable } = await import("@hloom/runtime/serialization");
  const { executable, references } = detachConstants(whole, key.constants);
  const programs = new Map<string, number[]>();
  for (const [i, { recipe }] of whole.prepare.entries())
    if (recipe && !programs.get(recipe)?.push(i)) programs.set(recipe, [i]);
  const [recipes, platform] = [[...programs], whole.code.platform];
  const header = { digest: key.digest, program: whole.name, platform, references, recipes, metadata };
  return encodeEntry({ header, savedExecutable: serializeExecutable(executable, { allowsMachineCode: true }) });
}

async function fromEntry<Metadata>(key: CacheKey, bytes: Uint8Array): Promise<CachedExecutable<Metadata>> {
  const { deserializeExecutable } = await import("@hloom/runtime/serialization");
  const { header, savedExecutable } = await decodeEntry(bytes);
  if (header.digest !== key.digest) throw new HloomError("DATA_LOSS", `it was written for the key ${header.digest}`);
  const stored = deserializeExecutable(savedExecutable, { allowsMachineCode: true });
  const executable = attachConstants(stored, header.references ?? [], key.constants);
  for (const [recipe, programs] of header.recipes ?? [])
    for (const i of programs) Object.assign(executable.prepare[i], { recipe });
  return { executable, metadata: header.metadata as Metadata };
}

function announce({ name }: Executable, start: number, usedPersistentCache: boolean): void {
  const compileTimeUs = Math.round((performance.now() - start) * 1000);
  broadcastActivity({
    kind: "jit-compilation",
    clusterName: name,
    compileCount: 1,
    compileTimeUs,
    cumulativeCompileTimeUs: compileTimeUs,
    usedPersistentCache,
  });
}
