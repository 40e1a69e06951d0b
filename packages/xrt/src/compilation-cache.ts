import { type Handle, newHandle, notFound } from "./handles.js";
import type { Program } from "./program.js";

export interface CacheMetrics {
  /** The compilation handles that are held. */
  readonly compilations: number;
  readonly cacheHits: number;
  readonly cacheMisses: number;
}

interface Entry {
  /** The serialized XLAComputation. */
  readonly key: Uint8Array;
  readonly program: Program;
}

const sameBytes = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, i) => byte === b[i]);

/** Compilations by their handles. Equal computations share one, and each `acquire` needs a release of its own. */
export class CompilationCache {
  readonly #held = new Map<Handle, Entry & { references: number }>();
  /** Released and off the device, the oldest first. */
  readonly #idle = new Set<Entry>();
  #hits = 0;
  #misses = 0;

  constructor(private readonly maxIdle: number) {}

  get metrics(): CacheMetrics {
    return { compilations: this.#held.size, cacheHits: this.#hits, cacheMisses: this.#misses };
  }

  /** Keeps `key`. */
  async acquire(
    key: Uint8Array,
    compile: () => Promise<Program>,
    load: (program: Program) => Promise<unknown>,
  ): Promise<Handle> {
    for (const [handle, entry] of this.#held) {
      if (!sameBytes(entry.key, key)) continue;
      this.#hits++;
      entry.references++;
      return handle;
    }
    const idle = [...this.#idle].find((entry) => sameBytes(entry.key, key));
    if (idle) this.#hits++;
    else this.#misses++;
    const program = idle?.program ?? (await compile());
    await load(program);
    if (idle) this.#idle.delete(idle);
    const handle = newHandle();
    this.#held.set(handle, { key, program, references: 1 });
    return handle;
  }

  lookUp(handle: Handle): Program {
    const entry = this.#held.get(handle);
    if (entry) return entry.program;
    throw notFound("compilation", handle);
  }

  /** All or none. */
  release(handles: readonly Handle[]): void {
    const counts = new Map<Handle, number>();
    for (const handle of handles) {
      const count = (counts.get(handle) ?? 0) + 1;
      if (count > (this.#held.get(handle)?.references ?? 0)) throw notFound("compilation", handle);
      counts.set(handle, count);
    }
    for (const handle of handles) {
      const entry = this.#held.get(handle);
      if (!entry || --entry.references > 0) continue;
      this.#held.delete(handle);
      entry.program.unload();
      this.#idle.add(entry);
    }
    for (const oldest of this.#idle) {
      if (this.#idle.size <= this.maxIdle) break;
      this.#idle.delete(oldest);
    }
  }

  unloadAll(): void {
    for (const { program } of this.#held.values()) program.unload();
  }

  clear(): void {
    this.unloadAll();
    this.#held.clear();
    this.#idle.clear();
  }
}
