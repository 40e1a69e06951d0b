import { HloomError } from "@hloom/status";
import type { FaultMonitor } from "./fault-monitor.js";
import { SHADER_STAGE_COMPUTE } from "./flags.js";
import type { ShaderKernel } from "./kernel-abi.js";

export interface Pipeline {
  readonly pipeline: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
}

/** The pipelines of the loaded programs, by shader text, which also says how each binding is used. */
export class PipelineCache {
  readonly #entries = new Map<string, { readonly pipeline: Promise<Pipeline>; users: number }>();

  constructor(
    private readonly device: GPUDevice,
    private readonly monitor: FaultMonitor,
  ) {}

  /** Each call is to be matched by a `release`, also when it rejects. */
  acquire(kernel: ShaderKernel): Promise<Pipeline> {
    const entry = this.#entries.get(kernel.source) ?? { pipeline: this.#create(kernel), users: 0 };
    this.#entries.set(kernel.source, entry);
    entry.users++;
    return entry.pipeline;
  }

  release({ source }: ShaderKernel): void {
    const entry = this.#entries.get(source);
    if (entry && --entry.users === 0) this.#entries.delete(source);
  }

  async #create({ source, bindings }: ShaderKernel): Promise<Pipeline> {
    const { device, monitor } = this;
    const limit = device.limits.maxStorageBuffersPerShaderStage;
    if (bindings.length > limit) {
      throw new HloomError(
        "RESOURCE_EXHAUSTED",
        `A kernel binds ${bindings.length} buffers, and this GPU device allows ${limit}. Use a device with higher limits, or the "cpu" backend.`,
      );
    }
    const types = ["uniform", ...bindings.map(({ readOnly }) => (readOnly ? "read-only-storage" : "storage"))] as const;
    const [{ layout, pending }, outcome] = monitor.watch("compiling a shader", () => {
      const layout = device.createBindGroupLayout({
        entries: types.map((type, binding) => ({ binding, visibility: SHADER_STAGE_COMPUTE, buffer: { type } })),
      });
      const pending = device.createComputePipelineAsync({
        layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
        compute: { module: device.createShaderModule({ code: source }), entryPoint: "main" },
      });
      return { layout, pending };
    });
    const [[made], fault] = await Promise.all([Promise.allSettled([pending]), outcome]);
    monitor.throwIfLost();
    if (fault) throw fault;
    if (made.status === "fulfilled") return { pipeline: made.value, layout };
    throw new HloomError(
      made.reason?.reason === "internal" ? "RESOURCE_EXHAUSTED" : "INTERNAL",
      `The GPU's driver refused a kernel. Please report it, and use the "cpu" backend meanwhile.\n${made.reason?.message}`,
      { cause: made.reason },
    );
  }
}
