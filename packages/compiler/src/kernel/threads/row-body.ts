import type { Computation, Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { internalError } from "@hloom/status";
import { delinearize, type Index } from "../graph/index-expr.js";
import { type LoopBody, loopBodyOf } from "../templates/loop-body.js";
import type { Stage } from "../templates/stage.js";

/** The part of a stage that belongs to one of `rows` rows, if its leading dimensions count as many. */
export function rowBody(stage: Stage, rows: number, row: Index): LoopBody | undefined {
  const { sizes, reduction, writes } = loopBodyOf(stage);
  const split = sizes.findIndex((_, i) => elementCount(sizes.slice(0, i + 1)) === rows) + 1;
  if (split === 0) return undefined;
  const leading = delinearize(row, sizes.slice(0, split));
  return {
    sizes: sizes.slice(split),
    reduction: reduction && {
      ...reduction,
      element: (index, position) => reduction.element([...leading, ...index], position),
      step: (sums, index, position) => reduction.step(sums, [...leading, ...index], position),
    },
    writes: (index, reduced) => writes([...leading, ...index], reduced),
  };
}

export function requireRowBody(stage: Stage, rows: number, row: Index): LoopBody {
  const body = rowBody(stage, rows, row);
  if (!body) throw internalError(`${stage.computation.name} does not divide into ${rows} rows`);
  return body;
}

/** The stages of a kernel of rows, in order. */
export const fusionsIn = ({ instructions }: Computation): Instruction<"fusion">[] =>
  instructions.filter((inner) => inner.opcode === "fusion");
