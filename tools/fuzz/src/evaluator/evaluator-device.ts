import { deserialize, serialize } from "node:v8";
import type { Kernel } from "@hloom/compiler/loop";
import type { Allocator, Device, DeviceMemory, KernelCode, KernelLibrary } from "@hloom/runtime";
import { kernelEvaluator, type Subgroups } from "./evaluate.js";

/** The code that an `EvaluatorDevice` loads: the kernels themselves. */
export const emitForEvaluator = (kernels: readonly Kernel[]): Uint8Array => serialize(kernels);

class HostMemory implements DeviceMemory {
  readonly bytes: Uint8Array;

  constructor(readonly size: number) {
    this.bytes = new Uint8Array(size);
  }
}

const bytesAt = (memory: DeviceMemory, offset: number, size: number): Uint8Array =>
  (memory as HostMemory).bytes.subarray(offset, offset + size);

/** Stands in for any machine by evaluating the loop IR, slowly, with every type and every access checked. */
export class EvaluatorDevice implements Device {
  readonly allocator: Allocator = { allocate: (size) => new HostMemory(size), deallocate: () => {} };

  constructor(
    readonly platform: string,
    private readonly subgroups?: Subgroups,
  ) {}

  write(memory: DeviceMemory, offset: number, bytes: Uint8Array): void {
    bytesAt(memory, offset, bytes.length).set(bytes);
  }

  read(memory: DeviceMemory, offset: number, size: number): Uint8Array {
    return bytesAt(memory, offset, size).slice();
  }

  copy(to: DeviceMemory, toOffset: number, from: DeviceMemory, fromOffset: number, size: number): void {
    this.write(to, toOffset, bytesAt(from, fromOffset, size));
  }

  async loadKernels({ bytes }: KernelCode): Promise<KernelLibrary> {
    const kernels = (deserialize(bytes) as Kernel[]).map((kernel) => kernelEvaluator(kernel, this.subgroups));
    return {
      launch: (kernel, args, buffers) =>
        kernels[kernel](args.map(({ allocation, offset, size }) => bytesAt(buffers[allocation], offset, size))),
      dispose: () => {},
    };
  }
}
