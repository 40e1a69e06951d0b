// How a function keys and fills the persistent cache. It is loaded only with the option `cache`.
import { type CachedExecutable, type CacheKey, cacheKey, ExecutableCache } from "@hloom/cache";
import type { LocalClient } from "@hloom/client";
import type { Backend } from "@hloom/compiler";
import type { Executable } from "@hloom/runtime";
import type { ProgramOptions } from "./options.js";
import type { Code, ProgramFacts, StaticProgram } from "./static-program.js";

/** The text or the bytes that are all of a program, and the options that its reader is given. */
export interface SourceKey {
  readonly content: string | Uint8Array;
  readonly readerOptions: unknown;
}

export class ProgramCache {
  readonly #cache: ExecutableCache;
  readonly #options: ProgramOptions;
  readonly #source: SourceKey | undefined;
  /** What `findFacts` learned, so that no key is hashed and no entry read twice. */
  readonly #found = new Map<LocalClient, { key: CacheKey; hit?: CachedExecutable<ProgramFacts> }>();

  /** Without a `source`, it keys on the module, which suits any program. */
  constructor(options: ProgramOptions, { source, announces }: { source?: SourceKey; announces?: boolean }) {
    const { cache, cacheMaxBytes: maxBytes, onWarning } = options;
    this.#cache = new ExecutableCache(cache as string, { maxBytes, onWarning, announces });
    this.#options = options;
    this.#source = source;
  }

  /** An entry refers to these very arrays, so they are the ones to compile with. */
  get constants(): ProgramOptions["constants"] {
    return this.#options.constants;
  }

  async findFacts(client: LocalClient): Promise<ProgramFacts | undefined> {
    const key = await this.#keyOf(client);
    const hit = await this.#cache.get<ProgramFacts>(key);
    this.#found.set(client, { key, hit });
    return hit?.metadata;
  }

  async getOrCompile(client: LocalClient, program: StaticProgram, compile: () => Promise<Executable>): Promise<Code> {
    const { key = await this.#keyOf(client, program), hit } = this.#found.get(client) ?? {};
    let origin: Code["origin"] = "cache";
    const miss = async (): Promise<CachedExecutable<ProgramFacts>> => {
      origin = "compiler";
      const metadata = this.#source && { ...program.facts, workloads: await program.workloads() };
      return { executable: await compile(), metadata };
    };
    const { executable } = hit ?? (await this.#cache.getOrCompile(key, miss));
    return { executable, origin };
  }

  async #keyOf(client: LocalClient, program?: StaticProgram): Promise<CacheKey> {
    const { constants, customCalls, inputShapes, donate } = this.#options;
    // Only the interpreter's client has no backend, and it keeps nothing.
    const parts = { backend: client.backend as Backend, constants, customCalls };
    if (!this.#source) return cacheKey({ ...parts, program: await (program as StaticProgram).module() });
    const { content, readerOptions } = this.#source;
    return cacheKey({ ...parts, program: content, options: { inputShapes, donate, readerOptions } });
  }
}
