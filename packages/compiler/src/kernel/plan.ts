import type { Instruction } from "@hloom/hlo";
import { internalError } from "@hloom/status";
import type { MatmulTile } from "./templates/tile.js";
import type { ThreadPlan } from "./threads/templates.js";
import type { WorkgroupPlan } from "./workgroups/templates.js";

/** All that is decided about one kernel, as plain JSON. An emitter follows it, and decides nothing. */
export type KernelPlan = ThreadPlan | WorkgroupPlan;

/** For a product that is tiled. It is made before fusion, because the operands are laid out for it. */
export type ProductPlan = { readonly tile: MatmulTile } & (
  | { readonly kind: "winograd" }
  | {
      readonly kind: "tiled";
      /** With `rows`, it is read from a copy that runs along the depth. */
      readonly lhs: "in-place" | "rows";
      /** A panel is a tile's columns, contiguous. Narrow ones keep the type in which weights are stored, where they can. */
      readonly rhs: "in-place" | "panels" | "narrow-panels";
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
