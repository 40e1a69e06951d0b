import type { Allocator, BufferSlice, DeviceMemory, KernelCode, KernelLibrary, LoadOptions } from "@hloom/runtime";
import { HloomError, invalidArgument } from "@hloom/status";
import { platform } from "#threads";
import { ALIGNMENT } from "./heap.js";
import { MAX_KERNEL_ARGUMENTS } from "./kernel-abi.js";
import { SharedLibrary } from "./shared-library.js";
import { MAX_DEFAULT_THREADS, type ThreadPlan, threadPlan, withoutWorkers } from "./thread-plan.js";
import { type LoadedKernels, WorkerPool, type WorkerSetup } from "./worker-pool.js";

/** A task is about 10 µs, and sharing fewer than this saves less than it costs. */
const MIN_SHARED_TASKS = 3;
const MAX_THREADS = 256;

const scratchFor = (launches: KernelCode["kernels"]): number =>
  Math.ceil(launches.reduce((most, { scratchBytes }) => Math.max(most, scratchBytes), 0) / ALIGNMENT) * ALIGNMENT;

/** The part of a CPU's device that runs kernels on threads, whatever their code and memory are. */
export abstract class ThreadedDevice {
  abstract readonly platform: string;
  abstract readonly allocator: Allocator;
  /** By thread count, each started when a program first needs it. */
  readonly #pools = new Map<number, WorkerPool>();
  /**
   * The job that workers are in, with its memory. A `vm` timeout or Ctrl-C in the REPL runs no `finally`, so this can
   * outlast a launch, and the workers must leave that job before its arguments or its code change.
   */
  #running: { readonly pool: WorkerPool; readonly buffers: readonly DeviceMemory[] } | undefined;

  protected abstract workerSetup(): WorkerSetup;
  protected abstract instantiate(code: KernelCode): Promise<LoadedKernels>;
  protected abstract addressOf(memory: DeviceMemory): number;
  /** Writes the table of a kernel's arguments, and returns its address. */
  protected abstract pass(slices: readonly BufferSlice[], buffers: readonly DeviceMemory[]): number;
  /** Once freed, `memory` is not used again before `until`, since a thread may still write to it. */
  protected abstract withhold(memory: DeviceMemory, until: Promise<void>): void;

  /** How many threads `code` runs on when `requested` are asked for, and why. That workers cannot start shows at a load. */
  planThreads(code: KernelCode, requested?: number): ThreadPlan {
    const count = requested ?? Math.min(platform.availableThreads(), MAX_DEFAULT_THREADS);
    if (!Number.isInteger(count) || count < 1 || count > MAX_THREADS)
      throw invalidArgument(`threads: expected a whole number from 1 to ${MAX_THREADS}, got ${JSON.stringify(count)}`);
    if (count > 1 && !platform.canShareMemory) return threadPlan(1, "not-isolated");
    if (count > 1 && code.kernels.every(({ taskCount }) => taskCount < MIN_SHARED_TASKS))
      return threadPlan(1, "small-program");
    const obstacle = this.#pools.get(count)?.obstacle;
    if (obstacle) return withoutWorkers(obstacle);
    return threadPlan(count, requested === undefined ? "cores" : "option");
  }

  async loadKernels(code: KernelCode, options: LoadOptions): Promise<KernelLibrary> {
    if (code.platform !== this.platform)
      throw new HloomError("FAILED_PRECONDITION", `Expected code for ${this.platform}, got code for ${code.platform}`);
    const launches = code.kernels;
    const threads = this.planThreads(code, options.threads).count;
    // The caller's scratch memory comes first. Only it has room for the kernels that are not shared, such as a tall QR.
    const scratchStride = scratchFor(launches.filter(({ taskCount }) => taskCount >= MIN_SHARED_TASKS));
    const extraBytes = scratchFor(launches) - scratchStride;
    const { allocator } = this;
    const scratchMemory = allocator.allocate(extraBytes + scratchStride * threads);
    const { kernels, shared } = await this.#share(code, threads).catch((error) => {
      allocator.deallocate(scratchMemory);
      throw error;
    });

    return {
      launch: (kernel, slices, buffers) => {
        if (slices.length > MAX_KERNEL_ARGUMENTS)
          throw new HloomError(
            "RESOURCE_EXHAUSTED",
            `A kernel has ${slices.length} operands and results, and at most ${MAX_KERNEL_ARGUMENTS} are allowed`,
          );
        this.settle();
        const args = this.pass(slices, buffers);
        const scratch = this.addressOf(scratchMemory);
        const { taskCount } = launches[kernel];
        const seat = taskCount >= MIN_SHARED_TASKS ? shared?.seat() : undefined;
        if (!seat) return kernels.run(kernel, 0, taskCount, args, scratch);
        this.#running = { pool: seat.pool, buffers };
        try {
          seat.pool.run({
            library: seat.library,
            kernel,
            taskCount,
            args,
            scratch: scratch + extraBytes,
            scratchStride,
          });
        } catch (error) {
          for (const memory of [scratchMemory, ...slices.map(({ allocation }) => buffers[allocation])])
            this.withhold(memory, seat.pool.stopped);
          throw error;
        } finally {
          this.#running = undefined;
        }
      },
      dispose: () => {
        this.settle();
        allocator.deallocate(scratchMemory);
        shared?.dispose();
        kernels.dispose?.();
      },
    };
  }

  protected settle(): void {
    this.#running?.pool.settle();
    this.#running = undefined;
  }

  async #share(code: KernelCode, threads: number): Promise<{ kernels: LoadedKernels; shared?: SharedLibrary }> {
    // Workers start while the code is made ready.
    if (threads > 1) this.#poolOf(threads);
    const kernels = await this.instantiate(code);
    if (threads === 1) return { kernels };
    try {
      return { kernels, shared: await SharedLibrary.load(kernels, () => this.#poolOf(threads)) };
    } catch (error) {
      if (this.#pools.get(threads)?.obstacle) return { kernels };
      kernels.dispose?.();
      throw error;
    }
  }

  #poolOf(threads: number): WorkerPool {
    let pool = this.#pools.get(threads);
    if (!pool || (pool.hasFailed && !pool.obstacle)) {
      pool = new WorkerPool(threads, this.workerSetup());
      this.#pools.set(threads, pool);
    }
    return pool;
  }
}
