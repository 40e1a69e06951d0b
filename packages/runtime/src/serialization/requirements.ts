import type { Device } from "../device.js";
import { KERNEL_ABI_VERSION } from "../executable.js";
import type { SavedExecutable } from "./saved-executable.js";

export function obstacleTo(saved: SavedExecutable, device: Device): string | undefined {
  if (saved.platform !== device.platform) return `its code is for ${saved.platform}`;
  if (saved.kernelAbiVersion !== KERNEL_ABI_VERSION)
    return `its code has kernel ABI ${saved.kernelAbiVersion}, and this release runs ABI ${KERNEL_ABI_VERSION}`;
  const offered = new Map(Object.entries(device.capabilities ?? {}));
  for (const [name, least] of Object.entries(saved.requirements)) {
    const amount = offered.get(name) ?? 0;
    if (amount >= least) continue;
    if (name === "fma")
      return "its code needs FMA (relaxed SIMD), which this engine lacks. A file saved without --fma runs on any engine";
    return amount > 0
      ? `its code needs a ${name} of ${least}, and this device has ${amount}`
      : `its code needs ${name}, which this device lacks`;
  }
  return undefined;
}
