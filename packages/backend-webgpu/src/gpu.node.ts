import { existsSync } from "node:fs";
import { HloomError } from "@hloom/status";
import type { GpuPlatform } from "./device/acquire.js";

/** Dawn crashes the process if this is collected while one of its devices is in use. */
let dawn: GPU | undefined;

/** What the kernel drivers of Mesa, NVIDIA and WSL put in /dev. */
const LINUX_DEVICE_FILES = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

/** It is optional, and loads native code from its own folder. So no bundler may look for it, or take it in. */
const DAWN_PACKAGE = "webgpu";
const importDawn = (): Promise<typeof import("webgpu")> =>
  import(/* webpackIgnore: true */ /* @vite-ignore */ DAWN_PACKAGE);

export const platform: GpuPlatform = {
  async gpu() {
    const { create } = await importDawn().catch((cause: Error) => {
      throw new HloomError(
        "UNAVAILABLE",
        `In Node, WebGPU needs the optional package "webgpu", which did not load: ${cause.message}. Run "npm install webgpu", or use the "cpu" backend.`,
        { cause },
      );
    });
    dawn ??= create([]);
    return dawn;
  },
  mayHaveHardware: () => process.platform !== "linux" || LINUX_DEVICE_FILES.some((path) => existsSync(path)),
  limitsSetting: () => process.env.HLOOM_WEBGPU_LIMITS || undefined,
  noAdapterAdvice:
    "Install the GPU's driver (on Linux, its Vulkan driver), or set VK_ICD_FILENAMES to the file of a software one such as SwiftShader",
};
