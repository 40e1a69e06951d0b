import type { Device, DeviceMemory, KernelCode, KernelLibrary, LoadOptions } from "@hloom/runtime";
import { HloomError, invalidArgument, withContext } from "@hloom/status";
import { platform } from "#threads";
import { engineHasFma } from "./engine-features.js";
import { ALIGNMENT, HEAP_BYTES, Heap, type HeapMemory } from "./heap.js";
import { instantiateKernels, type KernelFunction, MAX_KERNEL_ARGUMENTS, PLATFORM } from "./kernel-abi.js";
import { SharedLibrary } from "./shared-library.js";
import { MAX_DEFAULT_THREADS, type ThreadPlan, threadPlan, withoutWorkers } from "./thread-plan.js";
import { WorkerPool } from "./worker-pool.js";

export interface CpuDeviceOptions {
  /** The most bytes that the device may hold. By default 4 GiB, all that Wasm can address, or what the system gives. */
  readonly memoryBudget?: number;
}

/** A task is about 10 µs, and sharing fewer than this saves less than it costs. */
const MIN_SHARED_TASKS = 3;
const MAX_THREADS = 256;

const addressOf = (memory: DeviceMemory): number => (memory as HeapMemory).address;

/** One Wasm heap, and the threads that run kernels on it. Nothing that it does has to be waited for, but loading. */
export class CpuDevice implements Device {
  readonly platform = PLATFORM;
  readonly capabilities = { fma: Number(engineHasFma()) };
  readonly #heap: Heap;
  readonly #argsAddress: number;
  readonly #args: Uint32Array;
  /** By thread count, each started when a program first needs it. */
  readonly #pools = new Map<number, WorkerPool>();

  constructor({ memoryBudget = HEAP_BYTES }: CpuDeviceOptions = {}) {
    this.#heap = new Heap(memoryBudget);
    this.#argsAddress = this.#heap.allocate(4 * MAX_KERNEL_ARGUMENTS).address;
    this.#args = new Uint32Array(this.#heap.bytes.buffer, this.#argsAddress, MAX_KERNEL_ARGUMENTS);
  }

  get allocator(): Device["allocator"] {
    return this.#heap;
  }

  get bytesInUse(): number {
    return this.#heap.bytesInUse - this.#args.byteLength;
  }

  /** The bytes themselves, and not a copy. They stay valid as the heap grows, until `memory` is freed. */
  view(memory: DeviceMemory): Uint8Array {
    return this.#heap.bytes.subarray(addressOf(memory), addressOf(memory) + memory.size);
  }

  write(memory: DeviceMemory, offset: number, bytes: Uint8Array): void {
    this.#heap.bytes.set(bytes, addressOf(memory) + offset);
  }

  read(memory: DeviceMemory, offset: number, size: number): Uint8Array {
    const start = addressOf(memory) + offset;
    return this.#heap.bytes.slice(start, start + size);
  }

  copy(to: DeviceMemory, toOffset: number, from: DeviceMemory, fromOffset: number, size: number): void {
    const start = addressOf(from) + fromOffset;
    this.#heap.bytes.copyWithin(addressOf(to) + toOffset, start, start + size);
  }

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
    if (code.platform !== PLATFORM)
      throw new HloomError("FAILED_PRECONDITION", `Expected code for ${PLATFORM}, got code for ${code.platform}`);
    const launches = code.kernels;
    const threads = this.planThreads(code, options.threads).count;
    const scratchStride =
      Math.ceil(launches.reduce((most, { scratchBytes }) => Math.max(most, scratchBytes), 0) / ALIGNMENT) * ALIGNMENT;
    const scratchMemory = this.allocator.allocate(scratchStride * threads);
    const { kernels, shared } = await this.#instantiate(code, threads).catch((error) => {
      this.#heap.deallocate(scratchMemory);
      throw error;
    });

    const [table, args, scratch] = [this.#args, this.#argsAddress, addressOf(scratchMemory)];
    return {
      launch: (kernel, slices, buffers) => {
        if (slices.length > table.length)
          throw new HloomError(
            "RESOURCE_EXHAUSTED",
            `A kernel has ${slices.length} operands and results, and at most ${table.length} are allowed`,
          );
        for (let i = 0; i < slices.length; i++) table[i] = addressOf(buffers[slices[i].allocation]) + slices[i].offset;
        const { taskCount } = launches[kernel];
        const seat = taskCount >= MIN_SHARED_TASKS ? shared?.seat() : undefined;
        if (!seat) {
          for (let task = 0; task < taskCount; task++) kernels[kernel](task, args, scratch);
          return;
        }
        try {
          seat.pool.run({ library: seat.library, kernel, taskCount, args, scratch, scratchStride });
        } catch (error) {
          for (const memory of [scratchMemory, ...slices.map(({ allocation }) => buffers[allocation])])
            this.#heap.withhold(memory, seat.pool.stopped);
          throw error;
        }
      },
      dispose: () => {
        this.#heap.deallocate(scratchMemory);
        shared?.dispose();
      },
    };
  }

  async #instantiate(
    code: KernelCode,
    threads: number,
  ): Promise<{ kernels: KernelFunction[]; shared?: SharedLibrary }> {
    // Workers start while the module compiles.
    if (threads > 1) this.#poolOf(threads);
    const module = await WebAssembly.compile(code.bytes as Uint8Array<ArrayBuffer>).catch((error) => {
      throw withContext("This engine refused the program's Wasm", error, "FAILED_PRECONDITION");
    });
    const kernels = await instantiateKernels(module, this.#heap.memory);
    if (threads === 1) return { kernels };
    try {
      return { kernels, shared: await SharedLibrary.load(module, kernels, () => this.#poolOf(threads)) };
    } catch (error) {
      if (this.#pools.get(threads)?.obstacle) return { kernels };
      throw error;
    }
  }

  #poolOf(threads: number): WorkerPool {
    let pool = this.#pools.get(threads);
    if (!pool || (pool.hasFailed && !pool.obstacle)) {
      pool = new WorkerPool(threads, this.#heap.memory);
      this.#pools.set(threads, pool);
    }
    return pool;
  }
}
