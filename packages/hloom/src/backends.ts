import { cpuBackend } from "@hloom/backend-cpu";
import type { WebGpuDevice } from "@hloom/backend-webgpu/device";
import { LocalClient } from "@hloom/client";
import type { Backend } from "@hloom/compiler";
import { type Argument, type Device, type MaybePromise, ResidentArray } from "@hloom/runtime";
import { HloomError } from "@hloom/status";
import { type Built, compileAfresh, type Job } from "./build.js";
import type { LoadOptions } from "./check-options.js";
import { sharedCpuDevice } from "./cpu.js";
import { type GpuOptions, openGpu, openHardwareGpu } from "./gpu.js";
import { type Instance, instanceOf, noDeviceArrays, type Place } from "./instance.js";

/** A backend that has been chosen, and its device found. */
export interface Target extends Place {
  readonly client: LocalClient;
  load(built: Built, options: LoadOptions): Promise<Instance>;
  /** Builds and loads, here or on the backend to fall back on. */
  instantiate(job: Job): Promise<Instance>;
}

function targetOf(place: Place, client: LocalClient): Target {
  const load: Target["load"] = async ({ executable, origin }, { threads, customCalls, signal }) => {
    const { loaded } = await client.load(executable, { threads, customCalls, signal, dropHostConstants: true });
    return instanceOf(place, loaded, origin, threads);
  };
  return { ...place, client, load, instantiate: async (job) => load(await job.build(client, job), job) };
}

const compiledTarget = (backend: Place["backend"], device: Device, generator: Backend): Target =>
  targetOf({ backend, device }, new LocalClient(generator, [device]));

const cpuTarget = (): Target => compiledTarget("cpu", sharedCpuDevice(), cpuBackend());

async function gpuTarget(device: WebGpuDevice): Promise<Target> {
  const { webgpuBackend } = await import("@hloom/backend-webgpu");
  return compiledTarget("webgpu", device, webgpuBackend(device.target));
}

/** Turns to `second` after a failure that `accepts` picks. */
function withFallback(
  first: Target,
  accepts: (error: HloomError) => boolean,
  second: () => MaybePromise<Target>,
): Target {
  return {
    ...first,
    instantiate: (job) =>
      first.instantiate(job).catch(async (error) => {
        if (!(error instanceof HloomError && accepts(error))) throw error;
        return (await second()).instantiate(job);
      }),
  };
}

async function webgpuTarget(options: GpuOptions): Promise<Target> {
  const device = await openGpu(options);
  // Word of a loss comes late, so the shared device may turn out to be gone only now.
  const isReplaceable = () => device.isLost && !options.gpuDevice;
  return withFallback(await gpuTarget(device), isReplaceable, async () => gpuTarget(await openGpu(options)));
}

async function autoTarget(options: GpuOptions): Promise<Target> {
  if (!(await openHardwareGpu(options))) return cpuTarget();
  const doesNotFit = ({ code }: HloomError) => code === "UNIMPLEMENTED" || code === "RESOURCE_EXHAUSTED";
  return withFallback(await webgpuTarget(options), doesNotFit, cpuTarget);
}

/** The interpreter is one thunk on the host: it has no plan to report. */
function restricted(instance: Instance): Instance {
  const checked = (inputs: readonly Argument[]) => {
    if (Array.isArray(inputs) && inputs.some((array) => array instanceof ResidentArray)) throw noDeviceArrays();
    return inputs;
  };
  return {
    ...instance,
    run: (inputs, options) => instance.run(checked(inputs), options),
    profile: (inputs, options) => instance.profile(checked(inputs), options),
    runOnDevice: () => Promise.reject(noDeviceArrays()),
    report: () => ({
      kernels: [],
      hostCalls: [],
      copies: 0,
      memory: { inputs: 0, outputs: 0, constants: 0, temporaries: 0 },
    }),
  };
}

function interpreterTarget(): Target {
  const target = targetOf({ backend: "interpreter" }, new LocalClient("interpreter"));
  const instantiate = async (job: Job): Promise<Instance> =>
    restricted(await target.instantiate({ ...job, build: compileAfresh }));
  return { ...target, instantiate };
}

export const BACKENDS = {
  auto: autoTarget,
  cpu: cpuTarget,
  webgpu: webgpuTarget,
  interpreter: interpreterTarget,
} as const;
