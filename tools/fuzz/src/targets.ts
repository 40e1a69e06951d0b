import { cpuDefinition } from "@hloom/backend-cpu";
import { hostProcessor, nativeDefinition, type Processor } from "@hloom/backend-native";
import { requestGpuDevice, WebGpuDevice, webgpuDefinition } from "@hloom/backend-webgpu";
import { type BackendDefinition, compileModule } from "@hloom/compiler";
import { invalidArgument } from "@hloom/status";
import { CheckedCpuDevice } from "./checked/checked-cpu-device.js";
import { CheckedDevice } from "./checked/checked-device.js";
import { CheckedNativeDevice } from "./checked/checked-native-device.js";
import { EvaluatorDevice, emitForEvaluator } from "./evaluator/evaluator-device.js";
import { shuffledSubgroups } from "./evaluator/subgroups.js";

/** What is under test. */
export interface Target {
  readonly device: CheckedDevice;
  /** A program is loaded and run once for each of these. */
  readonly threadCounts: readonly number[];
  /** Whether every run has to give the very same bits. A GPU's scatter adds in any order. */
  readonly isRepeatable: boolean;
  readonly compile: typeof compileModule;
  backend(optionalFeatures: boolean): BackendDefinition;
  dispose(): void;
}

/** A CPU whose vectors hold `lanes` words. With 16 it has twice the registers too, as AVX-512 does. */
function withLanes(backend: BackendDefinition, lanes: number): BackendDefinition {
  return { ...backend, target: { ...backend.target, vectorBytes: 4 * lanes, vectorRegisters: lanes < 16 ? 16 : 32 } };
}

/** With more lanes than Wasm has, its emitter spreads each vector over several registers. */
export function cpuTarget(lanes = 4): Target {
  const [plain, best] = [cpuDefinition({ fma: false }), cpuDefinition()].map((backend) => withLanes(backend, lanes));
  return {
    device: new CheckedCpuDevice(),
    threadCounts: [1, 2],
    isRepeatable: true,
    compile: compileModule,
    backend: (fma) => (fma ? best : plain),
    dispose: () => {},
  };
}

/** With 8 lanes it has AVX2 and with 16 AVX-512. By default it is this machine's. */
function processorWith(lanes?: number): Processor {
  const host = hostProcessor();
  if (lanes === 8) return { ...host, instructionSets: ["avx2"] };
  const lacksLanes = lanes === 16 && !host.instructionSets.includes("avx512");
  return lacksLanes ? { ...host, instructionSets: ["avx2", "avx512", "avx512vnni"] } : host;
}

function nativeBackends(lanes?: number): Target["backend"] {
  const best = nativeDefinition({ processor: processorWith(lanes) });
  const plain = { ...best, target: { ...best.target, features: { fma: true } } };
  return (hasFeatures) => (hasFeatures ? best : plain);
}

export function nativeTarget(lanes?: number): Target {
  if (lanes === 16 && !hostProcessor().instructionSets.includes("avx512"))
    throw invalidArgument("This processor lacks AVX-512: add --evaluate");
  return {
    device: new CheckedNativeDevice(),
    threadCounts: [1, 2],
    isRepeatable: true,
    compile: compileModule,
    backend: nativeBackends(lanes),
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
    backend: (subgroups) => webgpuDefinition({ ...device.target, subgroups: subgroups && device.target.subgroups }),
    dispose: () => gpuDevice.destroy(),
  };
}

const evaluating = (device: EvaluatorDevice, backend: Target["backend"]): Target => ({
  device: new CheckedDevice(device),
  threadCounts: [1],
  isRepeatable: true,
  compile: compileModule,
  backend: (optionalFeatures) => ({ ...backend(optionalFeatures), emitCode: emitForEvaluator }),
  dispose: () => {},
});

/** The CPU's kernels on the evaluator of the loop IR. Without optional features, its vectors have only lanes of a word. */
export function evaluatedCpuTarget(lanes = 4): Target {
  const best = withLanes(cpuDefinition(), lanes);
  const plain = { ...best, target: { ...best.target, features: {} } };
  return evaluating(new EvaluatorDevice(best.target.platform), (hasFeatures) => (hasFeatures ? best : plain));
}

/** The kernels of native code on the evaluator, so the machine need not have their instructions. */
export function evaluatedNativeTarget(lanes?: number): Target {
  const backend = nativeBackends(lanes);
  return evaluating(new EvaluatorDevice(backend(true).target.platform), backend);
}

/** WebGPU's kernels on the evaluator, whose subgroups are shuffled and not full. */
export function evaluatedGpuTarget(): Target {
  const backend = (subgroups: boolean) =>
    webgpuDefinition({ maxStorageBuffers: 8, maxBindingBytes: 2 ** 27, subgroups });
  const device = new EvaluatorDevice(backend(false).target.platform, shuffledSubgroups(32));
  // A scatter adds in the order of its threads.
  return { ...evaluating(device, backend), isRepeatable: false };
}
