import { cpuDefinition } from "@hloom/backend-cpu";
import { type Backend, compileModule, defineBackend, type Kernel, printKernel } from "@hloom/compiler";
import {
  type Computation,
  cloneModule,
  computationsPostOrder,
  type HloModule,
  type Instruction,
  type OpMetadata,
  printHlo,
} from "@hloom/hlo";
import { KernelThunk } from "@hloom/runtime";
import { formatShape } from "@hloom/shape";
import { type BufferPlan, planBuffers } from "./buffer-plan.js";
import { type Failure, failureOf } from "./failure.js";
import { type Graph, layOut, type Viewpoint } from "./graph.js";
import { type Job, openJob, type Ports } from "./job.js";
import { type Outline, outlineOf } from "./outline.js";
import { type Snapshot, takeSnapshot } from "./snapshot.js";
import { stepsOf } from "./steps.js";
import { findNames, markOrigins, type Origin, originsOf, type Story, storyOf } from "./story.js";

export type Target = "cpu" | "webgpu";

/** The program as it was read, or after one pass. */
export interface Stage {
  readonly name: string;
  /** Tells apart the runs of one pass, and is the same for each target that has it. */
  readonly key: string;
  readonly changed: boolean;
  readonly instructionCount: number;
}

export interface Fusion {
  readonly name: string;
  readonly shape: string;
  readonly opCount: number;
  readonly kernel: number;
  /** The loops that it is in. */
  readonly loops: readonly string[];
}

export interface Compiled {
  readonly target: Target;
  readonly fusions: readonly Fusion[];
  readonly kernels: readonly Pick<Kernel, "name" | "taskCount" | "workgroupSize">[];
  readonly buffers: BufferPlan;
}

/** As much as was learnt of a program before the failure, if there was one. Texts are asked for one at a time. */
export interface Exploration extends Outline {
  /** Set once the program has been read. */
  ports?: Ports;
  stages: Stage[];
  compiled?: Compiled;
  failure?: Failure;
}

/** What every WebGPU device has, so that shaders can be shown where there is no GPU. */
const DEFAULT_GPU = { maxStorageBuffers: 8, maxBindingBytes: 2 ** 27, subgroups: false };

async function backendFor(target: Target): Promise<Backend> {
  const definition =
    target === "cpu" ? cpuDefinition() : (await import("@hloom/backend-webgpu")).webgpuDefinition(DEFAULT_GPU);
  // The last thing that the compiler does is to join small kernels. Before that, each belongs to one instruction.
  const templates = { ...definition.templates, sequencing: undefined, mergeLaunches: undefined };
  return defineBackend({ ...definition, templates });
}

/** The passes over a row are fusions within a fusion. */
const countOps = ({ instructions }: Computation): number =>
  instructions.reduce(
    (sum, op) => sum + (op.opcode === "fusion" ? countOps(op.calls) : op.opcode === "parameter" ? 0 : 1),
    0,
  );

/** Compiles a program, and then answers questions about it. */
export class Explorer {
  #read: { readonly module: HloModule; readonly ports: Ports } | undefined;
  /** One for each stage. A pass that changed nothing shares the one before. */
  #snapshots: Snapshot[] = [];
  #origins = new Map<OpMetadata | undefined, Origin>();
  #fusions: Instruction<"fusion">[] = [];
  #kernels: Kernel[] = [];
  #shaders: readonly { readonly source: string }[] = [];

  async explore(job: Job, target: Target): Promise<Exploration> {
    [this.#read, this.#snapshots, this.#fusions, this.#kernels, this.#shaders] = [undefined, [], [], [], []];
    const exploration: Exploration = { stages: [], ...(await outlineOf(job.source)) };
    try {
      const { ports, toHlo } = await openJob(job);
      exploration.ports = ports;
      this.#read = { module: toHlo(), ports };
      exploration.compiled = await this.#compile(this.#read.module, target, exploration.stages);
    } catch (error) {
      exploration.failure = failureOf(error);
    }
    return exploration;
  }

  /** The program as text that can be edited, with its constants. Its parameters go by the names of the inputs. */
  editableText(): string {
    if (!this.#read) return "";
    const [module, { inputs }] = [cloneModule(this.#read.module), this.#read.ports];
    const parameters = module.entry.parameters();
    if (parameters.every(({ shape }) => shape.kind === "array") && parameters.length === inputs.length)
      for (const [i, parameter] of parameters.entries()) parameter.name = inputs[i].name.replace(/:0$/, "");
    return printHlo(module);
  }

  stageText(stage: number): string {
    return this.#snapshots[stage].text;
  }

  /** A fusion's computation, and then those that it calls. */
  fusionText(fusion: number): string {
    const listings = this.#snapshots.at(-1)?.listings;
    return computationsPostOrder(this.#fusions[fusion].calls)
      .reverse()
      .map((computation) => listings?.get(computation)?.text)
      .join("\n\n");
  }

  graph(stage: number, viewpoint: Viewpoint): Graph {
    return layOut(this.#snapshots[stage], viewpoint);
  }

  kernelText(kernel: number, language: "loops" | "wgsl"): string {
    return language === "wgsl" ? this.#shaders[kernel].source : printKernel(this.#kernels[kernel]);
  }

  find(query: string): string[] {
    return findNames(this.#snapshots, query);
  }

  /** Of the instruction `name`, or with `ofItsFusion` of the fusion that has it, if one does. */
  story(name: string, ofItsFusion = false): Story | undefined {
    const has = ({ instructions }: Computation) => instructions.some((instruction) => instruction.name === name);
    const fusion = this.#fusions.findIndex((one) => one.name === name || computationsPostOrder(one.calls).some(has));
    const story = storyOf(this.#snapshots, this.#origins, (ofItsFusion && this.#fusions[fusion]?.name) || name);
    return story && fusion >= 0 ? { ...story, fusion } : story;
  }

  #record(name: string, module: HloModule, stages: Stage[]): void {
    const [before, now] = [this.#snapshots.at(-1), takeSnapshot(module)];
    const changed = now.text !== before?.text;
    this.#snapshots.push(before && !changed ? before : now);
    const instructionCount = [...now.listings.values()].reduce((sum, { lines }) => sum + lines.length, 0);
    const key = `${name} ${stages.filter((stage) => stage.name === name).length}`;
    stages.push({ name, key, changed, instructionCount });
  }

  async #compile(module: HloModule, target: Target, stages: Stage[]): Promise<Compiled> {
    markOrigins(module);
    this.#record("as read", module, stages);
    this.#origins = originsOf(module, this.#snapshots[0]);
    const executable = await compileModule(module, await backendFor(target), {
      onPass: (name, current) => this.#record(name, current, stages),
      onKernel: (kernel) => this.#kernels.push(kernel),
    });
    if (target === "webgpu") this.#shaders = JSON.parse(new TextDecoder().decode(executable.code.bytes));

    const { entry } = this.#snapshots[stages.length - 1];
    const steps = stepsOf(entry, executable.main.thunks);
    const fusions = steps.flatMap(({ instruction, thunk, loops }) => {
      if (instruction.opcode !== "fusion" || !(thunk instanceof KernelThunk)) return [];
      const { name, shape, calls } = instruction;
      this.#fusions.push(instruction);
      return { name, shape: formatShape(shape), opCount: countOps(calls), kernel: thunk.kernel, loops };
    });
    const kernels = this.#kernels.map(({ name, taskCount, workgroupSize }) => ({ name, taskCount, workgroupSize }));
    return { target, fusions, kernels, buffers: planBuffers(executable, steps) };
  }
}
