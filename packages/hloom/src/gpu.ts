import type { WebGpuDevice } from "@hloom/backend-webgpu/device";
import { HloomError } from "@hloom/status";

export interface GpuOptions {
  /** Your own device, for `"webgpu"` or `"auto"`, with whatever limits it has. hloom never destroys it. */
  readonly gpuDevice?: GPUDevice;
  /**
   * The limits of the device that hloom asks for: the adapter's own, or those that every WebGPU device has. By default
   * `HLOOM_WEBGPU_LIMITS`, else `"adapter"`.
   */
  readonly gpuLimits?: "adapter" | "default";
}

/** By `gpuLimits`. Functions share a device, so that one takes the arrays of another. */
const shared = new Map<GpuOptions["gpuLimits"], Promise<WebGpuDevice>>();
/** Set once a search for hardware has failed, so that only the first `"auto"` pays for it. */
let hasNoHardware = false;

/** Is told before a shared device is asked for, which it may refuse, and again if none was given. */
interface Guard {
  claim(): boolean;
  withdraw(): void;
}

let guard: Guard | undefined;

export function guardSharedGpus(given: Guard): void {
  guard = given;
}

/** Fails all work on them. */
export function destroySharedGpus(): void {
  for (const pending of shared.values())
    pending.then(
      ({ gpuDevice }) => gpuDevice.destroy(),
      () => {},
    );
}

async function sharedGpu(limits: GpuOptions["gpuLimits"], hardwareOnly: boolean): Promise<WebGpuDevice> {
  const { WebGpuDevice, requestGpuDevice } = await import("@hloom/backend-webgpu/device");
  for (let known = shared.get(limits); known; known = shared.get(limits)) {
    const device = await known.catch(() => undefined);
    if (device && !device.isLost) return device;
    if (shared.get(limits) === known) shared.delete(limits);
  }
  if (guard?.claim() === false) throw new HloomError("CANCELLED", "The worker is ending, and opens no GPU.");
  const pending = requestGpuDevice({ limits, hardwareOnly }).then(WebGpuDevice.of);
  pending.catch(() => guard?.withdraw());
  shared.set(limits, pending);
  return pending;
}

export async function openGpu({ gpuDevice, gpuLimits }: GpuOptions): Promise<WebGpuDevice> {
  if (!gpuDevice) return sharedGpu(gpuLimits, false);
  return (await import("@hloom/backend-webgpu/device")).WebGpuDevice.of(gpuDevice);
}

/** `"auto"` never takes a software adapter. */
export async function hasHardwareGpu(options: GpuOptions): Promise<boolean> {
  if (hasNoHardware && !options.gpuDevice) return false;
  const { describeAdapter } = await import("@hloom/backend-webgpu/device");
  try {
    const device = await (options.gpuDevice ? openGpu(options) : sharedGpu(options.gpuLimits, true));
    return !describeAdapter(device.gpuDevice.adapterInfo).software;
  } catch (error) {
    if (!(error instanceof HloomError && error.code === "UNAVAILABLE")) throw error;
    hasNoHardware = true;
    return false;
  }
}
