import type { Computation, HloModule, Instruction } from "@hloom/hlo";
import type { Program } from "@hloom/runtime";
import type { DType, HostArray } from "@hloom/shape";
import type { Kernel } from "./kernel/loop/ir.js";
import type { KernelPlan } from "./kernel/plan.js";
import type { MatmulTile } from "./kernel/templates/tile.js";
import { type Backend, backendFor } from "./legacy.js";
import type { Target } from "./target.js";

/** How far the steps of a loop are merged into one kernel. All three count statements of the loop IR. */
export interface Sequencing {
  /** A kernel that runs more than this gains nothing by a cheaper launch, and stays apart. */
  readonly maxStepCost: number;
  /** Of the code of a merged kernel. */
  readonly maxSize: number;
  /** After running this many, a merged kernel returns at the end of a trip, and is launched again. */
  readonly fuel: number;
}

/** The planners and emitters of a backend's kernels. */
export interface Templates<Plan extends KernelPlan = KernelPlan> {
  /** The tile for a product with `rows` rows side by side, or nothing to compute it as a plain reduction. */
  readonly tileFor: (dtype: DType, rows: number, columns: number, target: Target) => MatmulTile | undefined;
  /** A pure function. `isInLoop` tells whether the kernel runs on each trip of a `while`. */
  plan(fusion: Instruction<"fusion">, target: Target, isInLoop: boolean): Plan;
  emit(fusion: Instruction<"fusion">, plan: Plan, target: Target): Omit<Kernel, "name">;
  /** Without it, each step of a loop is a launch. */
  readonly sequencing?: Sequencing;
  /** In place of that: gives the same programs with fewer launches, and the kernels that they then use. */
  readonly mergeLaunches?: (
    programs: readonly Program[],
    kernels: readonly Kernel[],
    target: Target,
  ) => { programs: Program[]; kernels: Kernel[] };
}

export interface PassContext {
  readonly target: Target;
  readonly templates: Templates;
  /** The inputs that are bound, by flat position. */
  readonly constants: ReadonlyMap<number, HostArray>;
  /** For a program with linear algebra or Fourier transforms. Without it, they run on the host. */
  readonly expandNumerics?: (computation: Computation) => boolean;
}

export interface Pass {
  readonly name: string;
  /** Changes the module in place. If it returns a promise, the next pass waits for that. */
  readonly run: (module: HloModule, context: PassContext) => unknown;
}

export interface Pipeline {
  /** From any HLO to a small set of ops, with all that is worth doing once moved out of loops. */
  readonly optimization: readonly Pass[];
  /** From there to planned fusions in order, with every copy explicit. The prepare programs go through these too. */
  readonly lowering: readonly Pass[];
}

/** All that the compiler needs of a backend. */
export interface BackendDefinition {
  readonly target: Target;
  readonly pipeline: Pipeline;
  readonly templates: Templates;
  /** From the loop IR to what the target's devices load. */
  readonly emitCode: (kernels: readonly Kernel[], target: Target) => Uint8Array;
}

export const defineBackend = (definition: BackendDefinition): Backend => backendFor({ ...definition });
