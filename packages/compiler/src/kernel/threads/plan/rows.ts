import type { Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import type { Target } from "../../../target.js";
import { heroOf } from "../../hero.js";
import { requirePlan } from "../../plan.js";
import { contractionOf } from "../../templates/contraction.js";
import { stageOf } from "../../templates/stage.js";
import { fusionsIn, requireRowBody } from "../row-body.js";
import { type Loops, planLoops } from "./loops.js";
import { planTiles, type Tiles } from "./matmul.js";
import { itemsPerTask } from "./tasks.js";

/** The queries of attention that are taken together: enough to pay for a pass over the keys, and their scores stay in cache. */
const BLOCK_ROWS = 32;

interface Rows {
  readonly rows: number;
  /** Of each array in scratch memory. */
  readonly alignment: number;
}

/** Softmax, layer norm and the like: the nested fusions run one after another on a row, while it is in cache. */
export interface RowsPlan extends Rows {
  readonly kind: "rows";
  /** For each nested fusion, the loops over one row. */
  readonly stages: readonly Loops[];
  readonly rowsPerTask: number;
}

/** Rows with products among their stages. A task takes a block of rows through all, so the scores are never in memory whole. */
export interface AttentionPlan extends Rows {
  readonly kind: "attention";
  readonly stages: readonly (Loops | Tiles)[];
  /** The rows of one head. */
  readonly queries: number;
  readonly blockRows: number;
}

/** For a fusion of planned fusions, each of which divides into `rows` rows. */
export function planRows({ calls }: Instruction<"fusion">, rows: number, target: Target): RowsPlan | AttentionPlan {
  const fusions = fusionsIn(calls);
  const productOf = (fusion: Instruction<"fusion">) =>
    requirePlan(fusion).kind === "matmul" ? heroOf(fusion.calls, "dot") : undefined;
  const overRow = (fusion: Instruction<"fusion">) => {
    const stage = stageOf(fusion, target);
    const body = requireRowBody(stage, rows, stage.lowering.probe(rows));
    const loops = planLoops(stage, body, target);
    return { loops, cost: loops.cost * elementCount(body.sizes) };
  };
  const shared = { rows, alignment: target.cacheLineBytes };

  const products = fusions.map(productOf);
  const first = products.find((product) => product !== undefined);
  if (!first) {
    const stages = fusions.map(overRow);
    const rowsPerTask = itemsPerTask(
      rows,
      stages.reduce((sum, { cost }) => sum + cost, 0),
    );
    return { kind: "rows", ...shared, rowsPerTask, stages: stages.map(({ loops }) => loops) };
  }
  const [queries] = contractionOf(first).rows;
  const stages = products.map((product, i) =>
    product ? planTiles(stageOf(fusions[i], target), product, target) : overRow(fusions[i]).loops,
  );
  return { kind: "attention", ...shared, queries, blockRows: Math.min(BLOCK_ROWS, queries), stages };
}
