import type { LoadedKernels, WorkerPool } from "./worker-pool.js";

/** A pool, and the number by which its jobs name the library. */
interface Seat {
  readonly pool: WorkerPool;
  readonly library: number;
}

/** A program's kernels on a pool's workers. When the pool fails, they move to a new one in the background. */
export class SharedLibrary {
  #seat: Seat | undefined;
  #disposed = false;
  readonly #join: () => Promise<Seat>;

  private constructor(join: () => Promise<Seat>, seat: Seat) {
    this.#join = join;
    this.#seat = seat;
  }

  static async load(kernels: LoadedKernels, livePool: () => WorkerPool): Promise<SharedLibrary> {
    const join = async (): Promise<Seat> => {
      const pool = livePool();
      return { pool, library: await pool.load(kernels) };
    };
    return new SharedLibrary(join, await join());
  }

  /** Nothing while there are no workers, and the caller has to do all the work. */
  seat(): Seat | undefined {
    if (this.#seat?.pool.hasFailed) void this.#move(this.#seat.pool);
    return this.#seat;
  }

  dispose(): void {
    this.#disposed = true;
    this.#seat?.pool.unload(this.#seat.library);
  }

  async #move(from: WorkerPool): Promise<void> {
    this.#seat = undefined;
    // The new workers take over the old ones' scratch memory.
    await from.stopped;
    if (this.#disposed) return;
    // If they cannot start either, the program stays on one thread.
    this.#seat = await this.#join().catch(() => undefined);
    if (this.#disposed) this.dispose();
  }
}
