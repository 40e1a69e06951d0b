import { HloomError } from "@hloom/status";
import type { GpuPlatform } from "./device/acquire.js";

export const platform: GpuPlatform = {
  async gpu() {
    if (navigator.gpu) return navigator.gpu;
    throw new HloomError(
      "UNAVAILABLE",
      'This page has no navigator.gpu. Serve it over HTTPS or from localhost, in a browser that has WebGPU, or use the "cpu" backend.',
    );
  },
  mayHaveHardware: () => navigator.gpu !== undefined,
  limitsSetting: () => undefined,
  noAdapterAdvice: "Turn on WebGPU and hardware acceleration in the browser's settings",
};
