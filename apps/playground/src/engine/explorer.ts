import { cpuBackend } from "@hloom/backend-cpu";
import { type Backend, compileModule, type Kernel, printKernel } from "@hloom/compiler";
import { type Computation, computationsPostOrder, type HloModule, printHlo } from "@hloom/hlo";
import { KernelThunk } from "@hloom/runtime";
import { formatShape } from "@hloom/shape";
import { type BufferPlan, planBuffers } from "./buffer-plan.js";
import { type Failure, failureOf } from "./failure.js";
import { type Graph, layOut } from "./graph.js";
import { type Job, type OpenedJob, openJob } from "./job.js";
import { type Snapshot, takeSnapshot } from "./snapshot.js";
import { stepsOf } from "./steps.js";

export type Target = "cpu" | "webgpu";

/** The program as it was read, or after one pass. */
export interface Stage {
  readonly name: string;
  readonly changed: boolean;
  readonly instructionCount: number;
}

export interface Fusion {
  readonly name: string;
  readonly shape: string;
  readonly opCount: number;
  readonly kernel: number;
}

export interface Compiled {
  readonly target: Target;
  readonly fusions: readonly Fusion[];
  readonly kernels: readonly Pick<Kernel, "name" | "taskCount" | "workgroupSize">[];
  readonly buffers: BufferPlan;
}

/** As much as was learnt of a program before the failure, if there was one. Texts are asked for one at a time. */
export interface Exploration {
  /** Set once the program has been read. */
  ports?: Pick<OpenedJob, "inputs" | "outputNames">;
  stages: Stage[];
  compiled?: Compiled;
  failure?: Failure;
}

/** What every WebGPU device has, so that shaders can be shown where there is no GPU. */
const DEFAULT_GPU = { maxStorageBuffers: 8, maxBindingBytes: 2 ** 27, subgroups: false };

const backendFor = async (target: Target): Promise<Backend> =>
  target === "cpu" ? cpuBackend() : (await import("@hloom/backend-webgpu")).webgpuBackend(DEFAULT_GPU);

/** The passes over a row are fusions within a fusion. */
const countOps = ({ instructions }: Computation): number =>
  instructions.reduce(
    (sum, op) => sum + (op.opcode === "fusion" ? countOps(op.calls) : op.opcode === "parameter" ? 0 : 1),
    0,
  );

/** Compiles a program, and then answers questions about it. */
export class Explorer {
  #module: HloModule | undefined;
  /** One for each stage. A pass that changed nothing shares the one before. */
  #snapshots: Snapshot[] = [];
  #fused: Computation[] = [];
  #kernels: Kernel[] = [];
  #shaders: readonly { readonly source: string }[] = [];

  async explore(job: Job, target: Target): Promise<Exploration> {
    [this.#module, this.#snapshots, this.#fused, this.#kernels, this.#shaders] = [undefined, [], [], [], []];
    const exploration: Exploration = { stages: [] };
    try {
      const { inputs, outputNames, toHlo } = await openJob(job);
      exploration.ports = { inputs, outputNames };
      this.#module = toHlo();
      exploration.compiled = await this.#compile(this.#module, target, exploration.stages);
    } catch (error) {
      exploration.failure = failureOf(error);
    }
    return exploration;
  }

  /** The program as text that can be edited, with its constants. */
  editableText(): string {
    return this.#module ? printHlo(this.#module) : "";
  }

  stageText(stage: number): string {
    return this.#snapshots[stage].text;
  }

  /** A fusion's computation, and then those that it calls. */
  fusionText(fusion: number): string {
    const listings = this.#snapshots.at(-1)?.listings;
    return computationsPostOrder(this.#fused[fusion])
      .reverse()
      .map((computation) => listings?.get(computation)?.text)
      .join("\n\n");
  }

  graph(stage: number, computation: string | undefined, query: string): Graph {
    return layOut(this.#snapshots[stage], computation, query);
  }

  kernelText(kernel: number, language: "loops" | "wgsl"): string {
    return language === "wgsl" ? this.#shaders[kernel].source : printKernel(this.#kernels[kernel]);
  }

  #record(name: string, module: HloModule): Stage {
    const [before, now] = [this.#snapshots.at(-1), takeSnapshot(module)];
    const changed = now.text !== before?.text;
    this.#snapshots.push(before && !changed ? before : now);
    const instructionCount = [...now.listings.values()].reduce((sum, { lines }) => sum + lines.length, 0);
    return { name, changed, instructionCount };
  }

  async #compile(module: HloModule, target: Target, stages: Stage[]): Promise<Compiled> {
    stages.push(this.#record("as read", module));
    const executable = await compileModule(module, await backendFor(target), {
      onPass: (name, current) => stages.push(this.#record(name, current)),
      onKernel: (kernel) => this.#kernels.push(kernel),
    });
    if (target === "webgpu") this.#shaders = JSON.parse(new TextDecoder().decode(executable.code.bytes));

    const { entry } = this.#snapshots[stages.length - 1];
    const steps = stepsOf(entry, executable.main.thunks);
    const fusions = steps.flatMap(({ instruction, thunk }) => {
      if (instruction.opcode !== "fusion" || !(thunk instanceof KernelThunk)) return [];
      const { name, shape, calls } = instruction;
      this.#fused.push(calls);
      return { name, shape: formatShape(shape), opCount: countOps(calls), kernel: thunk.kernel };
    });
    const kernels = this.#kernels.map(({ name, taskCount, workgroupSize }) => ({ name, taskCount, workgroupSize }));
    return { target, fusions, kernels, buffers: planBuffers(executable, steps) };
  }
}
