// From the name of a backend to a client for it, and for "auto" to the choice between two.
import { cpuBackend } from "@hloom/backend-cpu";
import type { GpuTarget } from "@hloom/backend-webgpu/device";
import { LocalClient } from "@hloom/client";
import type { BackendChoice, LoadedProgram, StaticProgram } from "@hloom/function";
import type { SaveTarget } from "@hloom/function/saved";
import { HloomError } from "@hloom/status";
import { compareBackends, type GpuCode, type Verdict } from "./cost-model.js";
import { type CpuChoice, chooseCpu } from "./cpu-choice.js";
import { type GpuOptions, hasHardwareGpu, openGpu } from "./gpu.js";
import { isGpu } from "./gpu-buffer.js";
import { type BackendName, badOption, type CompileOptions, type SaveOptions } from "./options.js";

type ChoiceOptions = GpuOptions & Pick<CompileOptions, "threads" | "tune">;

/** Code with work for any number of threads. */
const LARGE_CODE = { platform: "cpu", bytes: new Uint8Array(), kernels: [{ taskCount: 2 ** 20, scratchBytes: 0 }] };

const threadsOn = ({ client }: CpuChoice, { threads }: ChoiceOptions): number =>
  client.device().planThreads?.(LARGE_CODE, threads).count ?? 1;

async function gpuClient(options: ChoiceOptions): Promise<LocalClient> {
  const [device, { webgpuBackend }] = await Promise.all([openGpu(options), import("@hloom/backend-webgpu")]);
  const { tune } = options;
  if (!tune) return new LocalClient(webgpuBackend(device.target), [device]);
  const { tuningBackend } = await import("@hloom/backend-webgpu/tuning");
  return new LocalClient(tuningBackend(device, { budgetMs: tune === true ? undefined : tune.budgetMs }), [device]);
}

async function loadOnGpu(
  program: StaticProgram,
  client: LocalClient,
  options: ChoiceOptions,
  reason?: string,
): Promise<LoadedProgram> {
  try {
    return await program.load(client, { reason });
  } catch (error) {
    // Word of a loss comes late, so the shared device may turn out to be gone only now.
    const device = client.device();
    if (!(error instanceof HloomError && isGpu(device) && device.isLost && !options.gpuDevice)) throw error;
    return program.load(await gpuClient(options), { reason });
  }
}

/** What settles the choice with no estimate, provided that there is a GPU for the second and third. */
function givenVerdict({ facts }: StaticProgram, { gpuDevice }: GpuOptions): Verdict | undefined {
  if (facts.savedPlatform === "cpu") return { takesGpu: false, reason: "The file's code is for the CPU." };
  if (gpuDevice) return { takesGpu: true, reason: "A gpuDevice was given." };
  return facts.savedPlatform ? { takesGpu: true, reason: "The file's code is for WebGPU." } : undefined;
}

async function gpuCodeOf(program: StaticProgram, gpu: LocalClient): Promise<GpuCode> {
  const [{ executable }, { taskWorkOf }] = await Promise.all([
    program.compile(gpu),
    import("@hloom/backend-webgpu/device"),
  ]);
  return { executable, taskWork: taskWorkOf(executable.code) };
}

async function loadOnBetter(program: StaticProgram, cpu: CpuChoice, options: ChoiceOptions): Promise<LoadedProgram> {
  const estimate = async (gpuCode?: GpuCode) =>
    compareBackends(
      await program.workloads(),
      { threads: threadsOn(cpu, options), isNative: cpu.client.device().platform === "native" },
      gpuCode,
    );
  const given = givenVerdict(program, options);
  // Without the GPU's code, the estimate is the best that any code could do. Most programs get no further.
  const hope = given ?? (await estimate());
  if (!hope.takesGpu) return cpu.load(program, hope.reason);
  if (!(await hasHardwareGpu(options))) return cpu.load(program, "There is no hardware GPU.");
  try {
    const gpu = await gpuClient(options);
    const { takesGpu, reason } = given ?? (await estimate(await gpuCodeOf(program, gpu)));
    return takesGpu ? await loadOnGpu(program, gpu, options, reason) : cpu.load(program, reason);
  } catch (error) {
    if (!(error instanceof HloomError && ["UNIMPLEMENTED", "RESOURCE_EXHAUSTED"].includes(error.code))) throw error;
    return cpu.load(program, `The program does not fit the GPU: ${error.message}`);
  }
}

const CHOICES: Record<BackendName, (options: ChoiceOptions) => Promise<BackendChoice>> = {
  async auto(options) {
    const cpu = await chooseCpu("cpu");
    const first = options.gpuDevice && (await hasHardwareGpu(options)) ? { client: await gpuClient(options) } : cpu;
    return { ...first, load: (program) => loadOnBetter(program, cpu, options) };
  },
  cpu: () => chooseCpu("cpu"),
  native: () => chooseCpu("native"),
  wasm: () => chooseCpu("wasm"),
  async webgpu(options) {
    const client = await gpuClient(options);
    return { client, load: (program) => loadOnGpu(program, client, options) };
  },
  interpreter: async () => ({ client: new LocalClient("interpreter") }),
};

/** A choice outlives the compilation, so it is not given all the options, which hold the caller's weights. */
export async function chooseBackend({
  backend = "auto",
  gpuDevice,
  gpuLimits,
  threads,
  tune,
}: CompileOptions): Promise<BackendChoice> {
  if (Object.hasOwn(CHOICES, backend)) return CHOICES[backend]({ gpuDevice, gpuLimits, threads, tune });
  throw badOption("backend", '"auto", "cpu", "native", "wasm", "webgpu" or "interpreter"', backend);
}

/** What the WebGPU specification promises of every device. */
const ANY_GPU: GpuTarget = { maxStorageBuffers: 8, maxBindingBytes: 2 ** 27, subgroups: false };

export async function saveTarget(options: SaveOptions): Promise<SaveTarget> {
  const { backend = "cpu", gpuDevice, gpuLimits } = options;
  const fma = options.fma ?? false;
  if (backend === "cpu" || backend === "wasm")
    return { backend: cpuBackend({ fma }), requirementsOf: () => ({ fma: Number(fma) }) };
  if (backend !== "webgpu") throw badOption("backend", '"cpu", "wasm" or "webgpu" for a saved executable', backend);
  const { webgpuBackend, gpuRequirements } = await import("@hloom/backend-webgpu");
  const target = gpuDevice || gpuLimits === "adapter" ? (await openGpu(options)).target : ANY_GPU;
  return { backend: webgpuBackend(target), requirementsOf: (executable) => gpuRequirements(executable, target) };
}
