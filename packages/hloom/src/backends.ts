import { CpuDevice, cpuBackend } from "@hloom/backend-cpu";
import type { WebGpuDevice } from "@hloom/backend-webgpu/device";
import { type Backend, bindConstants, type CompilerOptions, compileModule, signatureOf } from "@hloom/compiler";
import type { HloModule } from "@hloom/hlo";
import { checkSupported, evaluateModule } from "@hloom/interpreter";
import {
  type Argument,
  allThunks,
  CustomCallThunk,
  checkArguments,
  type Device,
  type DeviceArray,
  type Executable,
  type ExecutableLoadOptions,
  LoadedExecutable,
  type MaybePromise,
  type Port,
  plannedMemory,
  ResidentArray,
} from "@hloom/runtime";
import { bytesOf, flattenLiteral, type HostArray, type Literal, type Shape, zeros } from "@hloom/shape";
import { HloomError, unimplemented } from "@hloom/status";
import { type GpuOptions, openGpu, openHardwareGpu } from "./gpu.js";

/** How a program runs. For the interpreter, the lists are empty and the sizes are 0. */
export interface Report {
  /** Each launch of a generated kernel, in program order, those in loops and branches included. */
  readonly kernels: readonly string[];
  /** The ops that run in JavaScript on the host: FFTs, LAPACK routines and the user's custom calls. */
  readonly hostCalls: readonly { readonly name: string; readonly target: string }[];
  readonly copies: number;
  /** Bytes on the device. Inputs, outputs and temporaries are held only during a run. */
  readonly memory: {
    readonly inputs: number;
    readonly outputs: number;
    readonly constants: number;
    readonly temporaries: number;
  };
}

/** Where a program runs. */
export interface Place {
  readonly backend: "cpu" | "webgpu" | "interpreter";
  /** The interpreter has none. */
  readonly device?: Device;
}

/** A program with fixed shapes, ready to run on one backend. */
export interface Instance extends Place {
  readonly outputs: readonly Port[];
  run(inputs: readonly Argument[]): MaybePromise<HostArray[]>;
  runOnDevice(inputs: readonly Argument[]): Promise<DeviceArray[]>;
  report(): Report;
  dispose(): void;
}

export type InstanceOptions = CompilerOptions & ExecutableLoadOptions;

/** A backend that has been chosen, and its device found. */
export interface Target extends Place {
  instantiate(module: HloModule, options: InstanceOptions): Promise<Instance>;
}

export const noDeviceArrays = (): HloomError =>
  unimplemented('The interpreter has no device arrays. Use the "cpu" or "webgpu" backend.');

export function reportOf(executable: Executable): Report {
  const thunks = allThunks(executable.main.thunks);
  const { parameter, output, constant, prepared, temp } = plannedMemory(executable);
  return {
    kernels: thunks.filter(({ kind }) => kind === "kernel").map(({ info }) => info.profileAnnotation),
    hostCalls: thunks
      .filter((thunk) => thunk instanceof CustomCallThunk)
      .map(({ info, target }) => ({ name: info.profileAnnotation, target })),
    copies: thunks.filter(({ kind }) => kind === "copy").length,
    memory: { inputs: parameter, outputs: output, constants: constant + prepared, temporaries: temp },
  };
}

function compiledTarget(backend: Place["backend"], device: Device, generator: Backend): Target {
  const instantiate = async (module: HloModule, options: InstanceOptions): Promise<Instance> => {
    const executable = await compileModule(module, generator, options);
    const loaded = await LoadedExecutable.load(executable, device, options);
    const report = reportOf(executable);
    return {
      backend,
      device,
      outputs: executable.outputs,
      run: (inputs) => loaded.run(inputs),
      runOnDevice: (inputs) => loaded.runOnDevice(inputs),
      report: () => report,
      dispose: () => loaded.dispose(),
    };
  };
  return { backend, device, instantiate };
}

/** All functions share one heap, since a page may hold only about a hundred Wasm memories. */
let sharedCpuDevice: CpuDevice | undefined;

function cpuTarget(): Target {
  sharedCpuDevice ??= new CpuDevice();
  return compiledTarget("cpu", sharedCpuDevice, cpuBackend());
}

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
    instantiate: (module, options) =>
      first.instantiate(module, options).catch(async (error) => {
        if (!(error instanceof HloomError && accepts(error))) throw error;
        return (await second()).instantiate(module, options);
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

/** By bytes, because `slice` on a Node `Buffer` gives a view and not a copy. */
export function copyOf({ dtype, shape, data }: HostArray): HostArray {
  const copy = zeros(dtype, [...shape]);
  bytesOf(copy).set(bytesOf({ dtype, shape, data }));
  return copy;
}

async function onInterpreter(module: HloModule, { constants, customCalls }: InstanceOptions): Promise<Instance> {
  checkSupported(module, customCalls);
  const signature = signatureOf(module);
  const { bound, inputs } = bindConstants(signature.inputs, constants);
  const held = new Map([...bound].map(([index, array]) => [index, copyOf(array)]));
  return {
    backend: "interpreter",
    outputs: signature.outputs,
    runOnDevice: () => Promise.reject(noDeviceArrays()),
    run: (given) => {
      checkArguments(inputs, given);
      if (given.some((array) => array instanceof ResidentArray)) throw noDeviceArrays();
      let [position, next] = [0, 0];
      const take = (shape: Shape): Literal => {
        if (shape.kind === "array") return held.get(position++) ?? (given[next++] as HostArray);
        return shape.kind === "tuple" ? shape.elements.map(take) : [];
      };
      const args = module.entry.parameters().map(({ shape }) => take(shape));
      // A result may be an input or a constant itself.
      return flattenLiteral(evaluateModule(module, args, { customCalls })).map(copyOf);
    },
    report: () => ({
      kernels: [],
      hostCalls: [],
      copies: 0,
      memory: { inputs: 0, outputs: 0, constants: 0, temporaries: 0 },
    }),
    dispose: () => held.clear(),
  };
}

export const BACKENDS = {
  auto: autoTarget,
  cpu: cpuTarget,
  webgpu: webgpuTarget,
  interpreter: (): Target => ({ backend: "interpreter", instantiate: onInterpreter }),
} as const;
