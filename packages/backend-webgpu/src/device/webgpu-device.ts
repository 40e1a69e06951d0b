import type { Allocator, Device, DeviceMemory, KernelCode, KernelLibrary } from "@hloom/runtime";
import { HloomError } from "@hloom/status";
import { describeAdapter } from "./acquire.js";
import { BufferPool, type GpuMemory } from "./buffer-pool.js";
import { CommandQueue, type GpuCounters } from "./command-queue.js";
import { FaultMonitor } from "./fault-monitor.js";
import { decodeKernels, type GpuTarget, PLATFORM } from "./kernel-abi.js";
import { PipelineCache } from "./pipeline-cache.js";
import { amountsOf } from "./requirements.js";
import { ShaderLibrary } from "./shader-library.js";
import { timeOnDevice } from "./stopwatch.js";

export interface WebGpuDeviceOptions {
  /** The most bytes that arrays may hold. By default all that the driver gives, or 4 GiB on a software adapter. */
  readonly memoryBudget?: number;
}

/** A software adapter takes the host's memory, and the system ends a process that takes too much. */
const SOFTWARE_BUDGET = 2 ** 32;
/** Kernels address bytes with 32-bit integers that may be signed. */
const MAX_ADDRESSABLE_BYTES = 2 ** 31 - 4;

const wrappers = new WeakMap<GPUDevice, WebGpuDevice>();

/**
 * Runs executables on a `GPUDevice`, which it never destroys. Offsets are multiples of 4, and a write or a copy also
 * changes the rest of its last word.
 */
export class WebGpuDevice implements Device {
  readonly platform = PLATFORM;
  readonly gpuDevice: GPUDevice;
  readonly target: GpuTarget;
  readonly #monitor: FaultMonitor;
  readonly #queue: CommandQueue;
  readonly #pool: BufferPool;
  readonly #pipelines: PipelineCache;

  /** The first `WebGpuDevice` that was made for `gpuDevice`, or a new one. */
  static of(gpuDevice: GPUDevice): WebGpuDevice {
    return wrappers.get(gpuDevice) ?? new WebGpuDevice(gpuDevice);
  }

  constructor(gpuDevice: GPUDevice, { memoryBudget }: WebGpuDeviceOptions = {}) {
    const { limits, features, adapterInfo } = gpuDevice;
    const maxBufferBytes = Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize, MAX_ADDRESSABLE_BYTES);
    this.gpuDevice = gpuDevice;
    this.target = {
      maxStorageBuffers: limits.maxStorageBuffersPerShaderStage,
      maxBindingBytes: maxBufferBytes,
      subgroups: features.has("subgroups"),
    };
    const budget = memoryBudget ?? (describeAdapter(adapterInfo).software ? SOFTWARE_BUDGET : Number.POSITIVE_INFINITY);
    this.#monitor = new FaultMonitor(gpuDevice, () => this.#pool.trim());
    this.#queue = new CommandQueue(gpuDevice, this.#monitor);
    this.#pool = new BufferPool(gpuDevice, this.#monitor, this.#queue, { budget, maxBufferBytes });
    this.#pipelines = new PipelineCache(gpuDevice, this.#monitor);
    if (!wrappers.has(gpuDevice)) wrappers.set(gpuDevice, this);
  }

  get allocator(): Allocator {
    return this.#pool;
  }

  get capabilities(): Record<string, number> {
    return { ...amountsOf(this.target), cutDispatches: 1 };
  }

  get bytesInUse(): number {
    return this.#pool.bytesInUse;
  }

  /** The bytes of the buffers that are kept for the next run. */
  get bytesPooled(): number {
    return this.#pool.idleBytes;
  }

  get counters(): GpuCounters {
    return { ...this.#queue.counters };
  }

  get isLost(): boolean {
    return this.#monitor.isLost;
  }

  /** The buffer whose first bytes are `memory`. It is destroyed when the memory is deallocated. */
  bufferOf(memory: DeviceMemory): GPUBuffer {
    this.#monitor.throwIfLost();
    const { block } = memory as GpuMemory;
    block.exposed = true;
    return block.buffer;
  }

  write(memory: DeviceMemory, offset: number, bytes: Uint8Array): void {
    if (bytes.length > 0) this.#queue.write(memory as GpuMemory, offset, bytes);
  }

  read(memory: DeviceMemory, offset: number, size: number): Promise<Uint8Array> {
    return this.#queue.read(memory as GpuMemory, offset, size);
  }

  copy(to: DeviceMemory, toOffset: number, from: DeviceMemory, fromOffset: number, size: number): void {
    if (size === 0) return;
    if (to !== from) {
      this.#queue.copy(to as GpuMemory, toOffset, from as GpuMemory, fromOffset, size);
      return;
    }
    // WebGPU refuses a copy within one buffer.
    const staging = this.#pool.allocate(size);
    this.copy(staging, 0, from, fromOffset, size);
    this.copy(to, toOffset, staging, 0, size);
    this.#pool.deallocate(staging);
  }

  checkRoomToCopy(size: number): void {
    this.#pool.deallocate(this.#pool.allocate(size));
  }

  synchronize(memories: readonly DeviceMemory[]): Promise<void> {
    for (const memory of memories) this.#queue.use(memory as GpuMemory, false);
    return this.#queue.fence();
  }

  pace(): Promise<void> | undefined {
    return this.#queue.pace();
  }

  /** The milliseconds that the GPU spends on the kernels that `work` launches, by timestamp queries if the device has them. */
  time(work: () => void): Promise<number> {
    return timeOnDevice(this.gpuDevice, this.#queue, this.#pool, work);
  }

  async loadKernels(code: KernelCode): Promise<KernelLibrary> {
    if (code.platform !== PLATFORM)
      throw new HloomError("FAILED_PRECONDITION", `Expected code for ${PLATFORM}, got code for ${code.platform}`);
    this.#monitor.throwIfLost();
    const shaders = decodeKernels(code.bytes);
    const release = () => {
      for (const shader of shaders) this.#pipelines.release(shader);
      this.#pool.programs--;
      this.#pool.trim();
      this.#queue.staging.trim();
    };
    this.#pool.programs++;
    try {
      const pipelines = await Promise.all(shaders.map((shader) => this.#pipelines.acquire(shader)));
      const kernels = pipelines.map((pipeline, i) => ({
        ...pipeline,
        bindings: shaders[i].bindings,
        taskWork: shaders[i].taskWork,
        tasksPerDispatch: shaders[i].tasksPerDispatch,
        taskCount: code.kernels[i].taskCount,
      }));
      return new ShaderLibrary(this.gpuDevice, this.#monitor, this.#queue, kernels, release);
    } catch (error) {
      release();
      throw error;
    }
  }
}
