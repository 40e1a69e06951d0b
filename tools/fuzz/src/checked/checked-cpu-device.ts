import { CpuDevice } from "@hloom/backend-cpu";
import type { Allocator, BufferSlice, DeviceMemory, KernelCode, KernelLibrary, LoadOptions } from "@hloom/runtime";
import { internalError, withContext } from "@hloom/status";
import { CheckedDevice } from "./checked-device.js";
import { GUARD_BYTES } from "./regions.js";

/** Pages that are never touched cost nothing. */
const HEAP_BYTES = 2 ** 30;
const LEDGE_BYTES = 2 ** 24;
/** What a device holds from the start: its table of arguments. */
const TABLE_BYTES = 8192;
/** Each costs a run of the kernel. */
const MAX_TRIALS = 12;

/** Tells which memory the device takes for itself. */
class ObservedCpuDevice extends CpuDevice {
  lastAllocated: DeviceMemory = { size: 0 };

  override get allocator(): Allocator {
    const heap = super.allocator;
    return {
      allocate: (size) => {
        this.lastAllocated = heap.allocate(size);
        return this.lastAllocated;
      },
      deallocate: (memory) => heap.deallocate(memory),
    };
  }
}

/**
 * Adds what only the CPU allows. Each thread's scratch memory is poisoned and guarded. And a kernel is first tried with
 * each argument at the very end of the Wasm memory, where a read that goes too far traps even if its lanes are dropped.
 */
export class CheckedCpuDevice extends CheckedDevice<ObservedCpuDevice> {
  /** The last bytes of the memory. */
  readonly #ledge: DeviceMemory;

  constructor() {
    super(new ObservedCpuDevice({ memoryBudget: HEAP_BYTES }));
    const { allocator } = this.inner;
    const below = allocator.allocate(HEAP_BYTES - LEDGE_BYTES - TABLE_BYTES);
    this.#ledge = allocator.allocate(LEDGE_BYTES);
    allocator.deallocate(below);
  }

  protected override writtenBytes(size: number): number {
    return size;
  }

  protected override async loadInner(code: KernelCode, options: LoadOptions): Promise<KernelLibrary> {
    const most = code.kernels.reduce((bytes, { scratchBytes }) => Math.max(bytes, scratchBytes), 0);
    const stride = (Math.ceil(most / GUARD_BYTES) + 1) * GUARD_BYTES;
    const loading = this.inner.loadKernels(
      { ...code, kernels: code.kernels.map((launch) => ({ ...launch, scratchBytes: stride })) },
      options,
    );
    const scratch = this.inner.lastAllocated;
    const library = await loading;
    const tried = new Set<number>();
    return {
      launch: (kernel, args, buffers) => {
        if (!tried.has(kernel) && (options.threads ?? 1) === 1) this.#tryOnLedge(library, kernel, args, buffers);
        tried.add(kernel);
        this.poison(scratch);
        library.launch(kernel, args, buffers);
        const { scratchBytes } = code.kernels[kernel];
        for (let start = 0; start < scratch.size; start += stride) {
          const at = this.inner
            .read(scratch, start + scratchBytes, GUARD_BYTES)
            .findIndex((byte) => byte !== this.poisonByte);
          if (at >= 0)
            throw internalError(
              `Kernel ${kernel} wrote to byte ${scratchBytes + at} of its scratch memory, which has ${scratchBytes}`,
            );
        }
      },
      dispose: () => library.dispose(),
    };
  }

  /** Leaves `buffers` as they were. */
  #tryOnLedge(
    library: KernelLibrary,
    kernel: number,
    args: readonly BufferSlice[],
    buffers: readonly DeviceMemory[],
  ): void {
    const { inner } = this;
    const saved = Object.values(buffers).map((memory) => ({ memory, bytes: inner.read(memory, 0, memory.size) }));
    for (const [argument, { allocation, offset, size }] of args.slice(-MAX_TRIALS).entries()) {
      if (size > LEDGE_BYTES) continue;
      const onLedge = { allocation: buffers.length, offset: LEDGE_BYTES - size, size };
      inner.copy(this.#ledge, onLedge.offset, buffers[allocation], offset, size);
      const moved = args.map((arg) =>
        arg.allocation === allocation && arg.offset === offset && arg.size === size ? onLedge : arg,
      );
      try {
        library.launch(kernel, moved, [...buffers, this.#ledge]);
      } catch (error) {
        const number = argument + Math.max(0, args.length - MAX_TRIALS);
        throw withContext(
          `Kernel ${kernel} went past the end of argument ${number}, which has ${size} bytes`,
          error,
          "INTERNAL",
        );
      }
      for (const { memory, bytes } of saved) inner.write(memory, 0, bytes);
    }
  }
}
