import type { WebGpuDevice } from "@hloom/backend-webgpu/device";
import { type Device, type DeviceArray, ResidentArray } from "@hloom/runtime";
import { invalidArgument } from "@hloom/status";

export const isGpu = (device: Device): device is WebGpuDevice => device.platform === "webgpu";

/**
 * The buffer that holds an array of the webgpu backend, row-major from its first byte, with no copy. It stays the
 * array's: do not destroy it, or use it once the array is disposed of or donated.
 */
export function gpuBufferOf(array: DeviceArray): GPUBuffer {
  if (array instanceof ResidentArray && isGpu(array.device)) return array.device.bufferOf(array.memory());
  const found = array instanceof ResidentArray ? "one on cpu" : "something else";
  throw invalidArgument(
    `gpuBufferOf: expected a device array on webgpu, got ${found}. Compile with backend: "webgpu".`,
  );
}
