import { CpuDevice } from "@hloom/backend-cpu/device";

let shared: CpuDevice | undefined;

/** All functions share one heap, since a page may hold only about a hundred Wasm memories. */
export function sharedCpuDevice(): CpuDevice {
  shared ??= new CpuDevice();
  return shared;
}
