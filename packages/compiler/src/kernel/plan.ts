import type { Instruction } from "@hloom/hlo";
import { internalError } from "@hloom/status";
import type { RoutinePlan } from "../numerics/plan.js";
import type { Routine } from "../numerics/routine.js";
import type { MatmulTile } from "./templates/tile.js";
import type { ThreadPlan } from "./threads/templates.js";
import type { WorkgroupPlan } from "./workgroups/templates.js";

/** All that is decided about one kernel, as plain JSON. An emitter follows it, and decides nothing. */
export type KernelPlan = ThreadPlan | WorkgroupPlan | RoutinePlan;

/** How narrow weights lie along the innermost dimension of the depth. */
export interface Decoding {
  /** The lengths of the runs that share a scale or the like, each a multiple of the next. */
  readonly groups: readonly number[];
  /** The weights that share a word. */
  readonly perWord: number;
  /** What one weight takes, with its share of the scales. */
  readonly bits: number;
  /** Whether each is a whole number of its own, times something. */
  readonly isScaledWhole?: boolean;
}

/** For a product that is tiled. It is made before fusion, because the operands are laid out for it. */
export type ProductPlan = { readonly tile: MatmulTile } & (
  | { readonly kind: "winograd" }
  | {
      readonly kind: "tiled";
      /** With `rows`, it is read from a copy that runs along the depth. `staged` is through shared memory. */
      readonly lhs: "in-place" | "rows" | "staged";
      /** A panel is a tile's columns, contiguous. Narrow ones are decoded as they are read. */
      readonly rhs: "in-place" | "panels" | "narrow-panels" | "staged";
      /** Where a panel is not as wide as the tile: weights have one layout, whatever the rows that they meet. */
      readonly panelColumns?: number;
      readonly decoding?: Decoding;
    }
);

/** For a sort whose lines are already sorted runs of this length, and which only merges them in pairs. */
export interface MergePlan {
  readonly kind: "merge";
  readonly run: number;
}

interface Plans {
  fusion: KernelPlan;
  dot: ProductPlan;
  convolution: ProductPlan;
  sort: MergePlan;
  /** For one that becomes a kernel, and not a call to the host. */
  "custom-call": Routine;
  /** For one that an expander has made. A program's own are dropped. */
  "opt-barrier": { readonly kind: "kept" };
}

type Planned = Instruction<keyof Plans>;

export const planOf = <I extends Planned>(instruction: I): Plans[I["opcode"]] | undefined =>
  instruction.plan as Plans[I["opcode"]] | undefined;

export function setPlan<I extends Planned>(instruction: I, plan: Plans[I["opcode"]] | undefined): void {
  instruction.plan = plan;
}

/** The plan that an earlier pass has made. */
export function requirePlan<I extends Planned>(instruction: I): Plans[I["opcode"]] {
  const plan = planOf(instruction);
  if (!plan) throw internalError(`${instruction.name} has no plan`);
  return plan;
}
