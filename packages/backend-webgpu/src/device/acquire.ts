import { HloomError, invalidArgument, withContext } from "@hloom/status";
import { platform } from "#gpu";

/** What differs between Node and a browser. */
export interface GpuPlatform {
  gpu(): Promise<GPU>;
  /** A quick and silent look. Asking a driver that is not there is slow, and prints warnings. */
  mayHaveHardware(): boolean;
  limitsSetting(): string | undefined;
  readonly noAdapterAdvice: string;
}

export interface RequestDeviceOptions {
  /** The limits to ask for: the adapter's own, or those that every device has. By default `HLOOM_WEBGPU_LIMITS`, else `"adapter"`. */
  readonly limits?: "adapter" | "default";
  /** Refuses an adapter that runs on the CPU. */
  readonly hardwareOnly?: boolean;
}

export interface AdapterDescription {
  readonly name: string;
  /** Whether it runs on the CPU, so that its speed says nothing of a GPU's. */
  readonly software: boolean;
}

const OPTIONAL_FEATURES = ["subgroups", "timestamp-query"] as const;
const RAISED_LIMITS = ["maxStorageBuffersPerShaderStage", "maxStorageBufferBindingSize", "maxBufferSize"] as const;
/** Not every one of these calls itself a fallback adapter. */
const SOFTWARE_NAMES = /swiftshader|llvmpipe|lavapipe|software|basic.render|\bwarp\b/i;

export function describeAdapter(info: GPUAdapterInfo): AdapterDescription {
  const parts = [info.vendor, info.architecture, info.device, info.description].filter(Boolean);
  const name = [...new Set(parts)].join(", ") || "unnamed adapter";
  return { name, software: info.isFallbackAdapter || SOFTWARE_NAMES.test(name) };
}

const unavailable = (reason: string) => new HloomError("UNAVAILABLE", `${reason}. The "cpu" backend needs no GPU.`);

/** A new device from a new adapter. Rejects with `UNAVAILABLE`, and the reason, when there is none. */
export async function requestGpuDevice({ limits, hardwareOnly }: RequestDeviceOptions = {}): Promise<GPUDevice> {
  const wanted = limits ?? platform.limitsSetting() ?? "adapter";
  if (wanted !== "adapter" && wanted !== "default") {
    const place = limits === undefined ? "HLOOM_WEBGPU_LIMITS" : "limits";
    throw invalidArgument(`${place}: expected "adapter" or "default", got ${JSON.stringify(wanted)}.`);
  }
  if (hardwareOnly && !platform.mayHaveHardware()) throw unavailable("No GPU was found. Install its driver");
  const gpu = await platform.gpu();
  const refused = (error: unknown): never => {
    throw withContext('WebGPU refused to give a device. Use the "cpu" backend', error, "UNAVAILABLE");
  };
  const adapter = await gpu.requestAdapter({ powerPreference: "high-performance" }).catch(refused);
  if (!adapter) throw unavailable(`No WebGPU adapter was found. ${platform.noAdapterAdvice}`);
  const { name, software } = describeAdapter(adapter.info);
  if (hardwareOnly && software) throw unavailable(`The WebGPU adapter (${name}) is software. Install a GPU's driver`);
  const raised = wanted === "adapter" ? RAISED_LIMITS : [];
  return adapter
    .requestDevice({
      label: "hloom",
      requiredFeatures: OPTIONAL_FEATURES.filter((feature) => adapter.features.has(feature)),
      requiredLimits: Object.fromEntries(raised.map((limit) => [limit, adapter.limits[limit]])),
    })
    .catch(refused);
}
