import { CpuDevice, cpuBackend } from "@hloom/backend-cpu";
import { NativeDevice, nativeBackend } from "@hloom/backend-native";
import { requestGpuDevice, WebGpuDevice, webgpuBackend } from "@hloom/backend-webgpu";
import { type DeviceMemoryAllocator, LocalClient } from "@hloom/client";
import type { DeviceMemory } from "@hloom/runtime";
import { hostArray } from "@hloom/shape";
import { afterAll, describe, expect } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";

export type Platform = "cpu" | "native" | "webgpu" | "interpreter";

export interface ClientOptions {
  readonly deviceCount?: number;
  /** What is left for arrays and programs. */
  readonly memoryBudget?: number;
}

export type OpenClient = (options?: ClientOptions) => Promise<LocalClient>;

/** The CPU device keeps the table of a kernel's arguments in its heap. */
function cpuOverhead(): number {
  const memory = new CpuDevice().allocator.allocate(1);
  return (memory as DeviceMemory & { address: number }).address;
}

/** Runs `suite` once for each platform. */
export function describeOn(
  platforms: readonly Platform[],
  suite: (open: OpenClient, platform: Platform) => void,
): void {
  describe.each(platforms)("on %s", (platform) => {
    let gpuDevice: GPUDevice | undefined;
    if (platform === "webgpu") needsAdapter();
    afterAll(() => gpuDevice?.destroy());
    suite(async ({ deviceCount = 1, memoryBudget } = {}) => {
      if (platform === "interpreter") return new LocalClient("interpreter");
      if (platform === "cpu") {
        const options = { memoryBudget: memoryBudget && memoryBudget + cpuOverhead() };
        return new LocalClient(
          cpuBackend(),
          Array.from({ length: deviceCount }, () => new CpuDevice(options)),
        );
      }
      if (platform === "native") {
        const devices = Array.from({ length: deviceCount }, () => new NativeDevice({ memoryBudget }));
        return new LocalClient(nativeBackend(), devices);
      }
      gpuDevice ??= await requestGpuDevice({ limits: "default" });
      const gpu = gpuDevice;
      const devices = Array.from({ length: deviceCount }, () => new WebGpuDevice(gpu, { memoryBudget }));
      return new LocalClient(webgpuBackend(devices[0].target), devices);
    }, platform);
  });
}

export const bytesInUse = (client: LocalClient, ordinal = 0): number =>
  (client.device(ordinal) as CpuDevice | WebGpuDevice).bytesInUse;

export const f32 = (...values: number[]) => hostArray("f32", [values.length], values);

export const failure = (code: string, message = "") =>
  expect.objectContaining({ name: "HloomError", code, message: expect.stringContaining(message) });

/** Counts calls, and refuses memory that it did not give or has had back. */
export class TestAllocator implements DeviceMemoryAllocator {
  readonly held = new Map<DeviceMemory, number>();
  readonly #ordinals: number[] = [];
  deallocationCount = 0;

  constructor(private readonly client: LocalClient) {}

  allocationCount(deviceOrdinal?: number): number {
    return this.#ordinals.filter((ordinal) => deviceOrdinal === undefined || ordinal === deviceOrdinal).length;
  }

  allocate(deviceOrdinal: number, size: number): DeviceMemory {
    const memory = this.client.memoryAllocator.allocate(deviceOrdinal, size);
    this.#ordinals.push(deviceOrdinal);
    this.held.set(memory, deviceOrdinal);
    return memory;
  }

  deallocate(deviceOrdinal: number, memory: DeviceMemory): void {
    expect(this.held.get(memory)).toBe(deviceOrdinal);
    this.held.delete(memory);
    this.deallocationCount++;
    this.client.memoryAllocator.deallocate(deviceOrdinal, memory);
  }
}
