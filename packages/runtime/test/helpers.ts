import {
  type Device,
  type DeviceMemory,
  type ExecuteParams,
  type KernelLibrary,
  type MaybePromise,
  SequentialThunk,
  Thunk,
} from "../src/index.js";

export const INFO = { profileAnnotation: "test" };
export const sequence = (...thunks: Thunk[]): SequentialThunk => new SequentialThunk(INFO, thunks);
export const nextTurn = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));
export const bytesIn = (memory: DeviceMemory): Uint8Array => (memory as DeviceMemory & { bytes: Uint8Array }).bytes;

/** A thunk of a user's own. */
export class CallbackThunk extends Thunk {
  readonly kind = "callback";

  constructor(readonly execute: (params: ExecuteParams) => MaybePromise<void>) {
    super(INFO);
  }
}

/** A device whose one kernel adds 1 to the first byte of its argument. With `slow`, reads are promises, as on a GPU. */
export class FakeDevice implements Device {
  readonly platform = "fake";
  readonly live = new Set<DeviceMemory>();
  reads = 0;
  readonly allocator = {
    allocate: (size: number): DeviceMemory => {
      const memory = { size, bytes: new Uint8Array(size) };
      this.live.add(memory);
      return memory;
    },
    deallocate: (memory: DeviceMemory): void => {
      if (!this.live.delete(memory)) throw new Error("Freed twice");
    },
  };
  readonly kernels: KernelLibrary = {
    launch: (_, [{ allocation, offset }], buffers) => void bytesIn(buffers[allocation])[offset]++,
    dispose: () => {},
  };

  constructor(readonly slow = false) {}

  write(memory: DeviceMemory, offset: number, bytes: Uint8Array): void {
    bytesIn(memory).set(bytes, offset);
  }

  read(memory: DeviceMemory, offset: number, size: number): MaybePromise<Uint8Array> {
    this.reads++;
    const bytes = bytesIn(memory).slice(offset, offset + size);
    return this.slow ? nextTurn().then(() => bytes) : bytes;
  }

  copy(to: DeviceMemory, toOffset: number, from: DeviceMemory, fromOffset: number, size: number): void {
    this.write(to, toOffset, bytesIn(from).slice(fromOffset, fromOffset + size));
  }

  async loadKernels(): Promise<KernelLibrary> {
    return this.kernels;
  }

  /** The state of a run with one allocation, which holds `bytes`. */
  paramsWith(bytes: readonly number[] = []): ExecuteParams {
    const memory = this.allocator.allocate(bytes.length);
    this.write(memory, 0, Uint8Array.from(bytes));
    return { device: this, kernels: this.kernels, buffers: [memory], routines: {}, loops: [] };
  }
}
