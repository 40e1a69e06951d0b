import type { Instruction } from "@hloom/hlo";
import { byteSize, elementCount } from "@hloom/shape";
import { internalError } from "@hloom/status";
import type { Target } from "../../../target.js";
import type { LoopBody } from "../../templates/loop-body.js";
import { type Stage, stageOf } from "../../templates/stage.js";
import { bodyOfRow, type RowSpace, rowCount } from "../row-space.js";
import { type Runs, studyFold, type Teams } from "./loops.js";
import { powerOfTwoAbove, powerOfTwoBelow, QUAD, SHARED_ALIGNMENT } from "./threads.js";

type Fusion = Instruction<"fusion">;

/** Softmax, layer norm and the like: some threads take a row through the nested fusions, with a barrier after each. */
export interface WorkgroupRowsPlan {
  readonly kind: "rows";
  readonly space: RowSpace;
  readonly rowsPerTask: number;
  readonly threadsPerRow: number;
  /** For each nested fusion. */
  readonly stages: readonly (Runs & { readonly teams?: Teams })[];
}

export function requireBodyOfRow(...args: Parameters<typeof bodyOfRow>): LoopBody {
  const body = bodyOfRow(...args);
  if (!body) throw internalError(`${args[0].computation.name} does not divide into its rows`);
  return body;
}

export const stepsOf = ({ sizes, reduction }: LoopBody): number =>
  elementCount([...sizes, ...(reduction?.sizes ?? [])]);

/** The shared memory that a workgroup's rows of `value` take. */
export const sharedBytesOf = (
  { shape }: Pick<Instruction, "shape">,
  { space, rowsPerTask }: WorkgroupRowsPlan,
): number => Math.ceil((rowsPerTask * byteSize(shape)) / rowCount(space) / SHARED_ALIGNMENT) * SHARED_ALIGNMENT;

function planStage(
  stage: Stage,
  body: LoopBody,
  rowsPerTask: number,
  threads: number,
): WorkgroupRowsPlan["stages"][number] {
  const { sizes, reduction } = body;
  const count = elementCount(sizes);
  if (!reduction) {
    const line = sizes[1] > 1 ? sizes[1] : sizes[0];
    return { run: line % QUAD === 0 && count > threads ? QUAD : 1, foldRun: 1 };
  }
  const { alongFold, foldRun } = studyFold(stage, sizes, reduction);
  const team = powerOfTwoBelow(Math.min(threads / count, elementCount(reduction.sizes) / Math.max(foldRun, 2)));
  if (team < 2) return { run: 1, foldRun };
  return { run: 1, foldRun, teams: { results: (rowsPerTask * threads) / team, team, alongFold, merge: "tree" } };
}

/** For fusions, in order, each of which divides into the rows of `space`. */
export function planWorkgroupRows(fusions: readonly Fusion[], space: RowSpace, target: Target): WorkgroupRowsPlan {
  const stages = fusions.map((fusion) => stageOf(fusion, target));
  const bodies = stages.map((stage) =>
    requireBodyOfRow(stage, space, [stage.lowering.probe(space.major), stage.lowering.probe(space.minor)]),
  );
  const threads = powerOfTwoBelow(target.maxTaskThreads);
  const threadsPerRow = Math.min(threads, powerOfTwoAbove(Math.max(...bodies.map(stepsOf)) / QUAD));
  const rowsPerTask = Math.min(rowCount(space), threads / threadsPerRow);
  return {
    kind: "rows",
    space,
    rowsPerTask,
    threadsPerRow,
    stages: stages.map((stage, i) => planStage(stage, bodies[i], rowsPerTask, threadsPerRow)),
  };
}
