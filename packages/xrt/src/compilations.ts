import { DeviceCompilationCache, type Signature } from "@hloom/cache";
import { xxh32 } from "@hloom/runtime/serialization";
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

/** Two computations may meet here, so a hit compares their bytes. */
const signatureOf = (computation: Uint8Array): Signature => ({ key: `${computation.length} ${xxh32(computation)}` });

/** Compilations by their handles. Equal computations share one, and each `acquire` needs a release of its own. */
export class Compilations {
  readonly #held = new Map<Handle, Entry & { references: number }>();
  /** Those that were released, which are off the device. */
  readonly #released: DeviceCompilationCache<Uint8Array, Program> | undefined;
  #hits = 0;
  #misses = 0;

  constructor(maxReleased: number) {
    this.#released = maxReleased > 0 ? new DeviceCompilationCache({ maxExecutables: maxReleased }) : undefined;
  }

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
    const signature = signatureOf(key);
    const { compilationResult: bytes, executable } = this.#released?.lookup(signature) ?? {};
    const kept = bytes && sameBytes(bytes, key) ? executable : undefined;
    if (kept) this.#hits++;
    else this.#misses++;
    const program = kept ?? (await compile());
    // Only released ones count against the bound.
    if (kept) this.#released?.store(signature, { compileState: "uncompiled" });
    await load(program).catch((error) => {
      if (kept) this.#keep({ key, program });
      throw error;
    });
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
      this.#keep(entry);
    }
  }

  unloadAll(): void {
    for (const { program } of this.#held.values()) program.dispose();
  }

  clear(): void {
    this.unloadAll();
    this.#held.clear();
    this.#released?.clear();
  }

  #keep({ key, program }: Entry): void {
    program.dispose();
    this.#released?.store(signatureOf(key), { compileState: "compiled", compilationResult: key, executable: program });
  }
}
