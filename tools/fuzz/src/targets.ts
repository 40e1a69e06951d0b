import { cpuBackend } from "@hloom/backend-cpu";
import { requestGpuDevice, WebGpuDevice, webgpuBackend } from "@hloom/backend-webgpu";
import { type Backend, compileModule } from "@hloom/compiler";
import { CheckedCpuDevice } from "./checked/checked-cpu-device.js";
import { CheckedDevice } from "./checked/checked-device.js";

/** What is under test. */
export interface Target {
  readonly device: CheckedDevice;
  /** A program is loaded and run once for each of these. */
  readonly threadCounts: readonly number[];
  /** Whether every run has to give the very same bits. A GPU's scatter adds in any order. */
  readonly isRepeatable: boolean;
  readonly compile: typeof compileModule;
  backend(optionalFeatures: boolean): Backend;
  dispose(): void;
}

export function cpuTarget(): Target {
  const [plain, best] = [cpuBackend({ fma: false }), cpuBackend()];
  return {
    device: new CheckedCpuDevice(),
    threadCounts: [1, 2],
    isRepeatable: true,
    compile: compileModule,
    backend: (fma) => (fma ? best : plain),
    dispose: () => {},
  };
}

export async function webgpuTarget(): Promise<Target> {
  const gpuDevice = await requestGpuDevice({ limits: "default" });
  const device = new WebGpuDevice(gpuDevice);
  return {
    device: new CheckedDevice(device),
    threadCounts: [1],
    isRepeatable: false,
    compile: compileModule,
    backend: (subgroups) => webgpuBackend({ ...device.target, subgroups: subgroups && device.target.subgroups }),
    dispose: () => gpuDevice.destroy(),
  };
}
