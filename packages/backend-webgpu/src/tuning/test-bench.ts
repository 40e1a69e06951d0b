import type { TunableKernel } from "@hloom/compiler/workgroups";
import type { BufferSlice, DeviceMemory, KernelLibrary } from "@hloom/runtime";
import {
  type ArrayShape,
  byteSize,
  bytesOf,
  type HostArray,
  hostArray,
  hostArrayFromBytes,
  isFloat,
  readScalar,
} from "@hloom/shape";
import { encodeKernels, PLATFORM } from "../device/kernel-abi.js";
import type { WebGpuDevice } from "../device/webgpu-device.js";
import { emitShader } from "../wgsl/emit-shader.js";

type Plan = TunableKernel["plans"][number];

const ALIGNMENT = 128;
/** A prime, so that no two rows of an array are likely to be the same. */
const PATTERN_LENGTH = 4093;
/** Plans differ only in the order of their sums, and sums of the pattern's values are nearly all exact. */
const TOLERANCE = 1e-3;

/** Small multiples of a power of two, or small whole numbers. */
function sampleBytes(shape: ArrayShape, seed: number): Uint8Array {
  const values = Array.from({ length: PATTERN_LENGTH }, (_, i) => {
    const digit = Math.imul((i + seed) ** 2, 0x9e3779b1) >>> 29;
    return isFloat(shape.dtype) ? (digit - 3) / 8 : digit;
  });
  const pattern = bytesOf(hostArray(shape.dtype, [PATTERN_LENGTH], values));
  const bytes = new Uint8Array(byteSize(shape));
  for (let at = 0; at < bytes.length; at += pattern.length) bytes.set(pattern.subarray(0, bytes.length - at), at);
  return bytes;
}

export function agree(found: HostArray, wanted: HostArray): boolean {
  for (let i = 0; i < found.data.length; i++) {
    if (found.data[i] === wanted.data[i]) continue;
    const [x, y] = [Number(readScalar(found, i)), Number(readScalar(wanted, i))];
    if (
      !isFloat(found.dtype) ||
      !(Object.is(x, y) || Math.abs(x - y) <= TOLERANCE * (1 + Math.min(Math.abs(x), Math.abs(y))))
    )
      return false;
  }
  return true;
}

/** Sample inputs for one kernel on a device, and room for its outputs. Each lies in one allocation, as in an arena. */
export class TestBench {
  readonly #args: BufferSlice[] = [];
  readonly #memories: DeviceMemory[] = [];
  readonly #libraries: KernelLibrary[] = [];

  constructor(
    private readonly device: WebGpuDevice,
    private readonly kernel: TunableKernel,
  ) {}

  /** Throws `RESOURCE_EXHAUSTED` if the arguments do not fit. */
  fill(): void {
    const { inputs, outputs } = this.kernel;
    for (const [allocation, shapes] of [inputs, outputs].entries()) {
      let offset = 0;
      for (const size of shapes.map(byteSize)) {
        this.#args.push({ allocation, offset, size });
        offset += Math.ceil(size / ALIGNMENT) * ALIGNMENT;
      }
      this.#memories.push(this.device.allocator.allocate(offset + ALIGNMENT));
    }
    for (const [i, shape] of inputs.entries())
      this.device.write(this.#memories[0], this.#args[i].offset, sampleBytes(shape, 97 * i));
  }

  /** Gives a function that launches the kernel by `plan`. */
  async load(plan: Plan): Promise<() => void> {
    const bindings = this.#args.map(({ allocation }) => ({
      shares: allocation * this.kernel.inputs.length,
      readOnly: allocation === 0,
      wholeQuads: true,
    }));
    const kernel = { name: this.kernel.name, ...this.kernel.emit(plan), bindings };
    const library = await this.device.loadKernels({
      platform: PLATFORM,
      bytes: encodeKernels([emitShader(kernel)]),
      kernels: [kernel],
    });
    this.#libraries.push(library);
    return () => library.launch(0, this.#args, this.#memories);
  }

  /** The outputs of one launch. They are wiped first, so that one plan cannot pass with the answers of another. */
  answers(launch: () => void): Promise<HostArray[]> {
    const { device, kernel } = this;
    const [, results] = this.#memories;
    device.write(results, 0, new Uint8Array(results.size).fill(0x7b));
    launch();
    return Promise.all(
      kernel.outputs.map(async ({ dtype, dimensions }, i) => {
        const { offset, size } = this.#args[kernel.inputs.length + i];
        return hostArrayFromBytes(dtype, [...dimensions], await device.read(results, offset, size));
      }),
    );
  }

  dispose(): void {
    for (const memory of this.#memories) this.device.allocator.deallocate(memory);
    for (const library of this.#libraries) library.dispose();
  }
}
