import type { Instruction } from "@hloom/hlo";
import { byteSize, elementCount, leafShapes } from "@hloom/shape";
import { lookUp } from "../../../maps.js";
import { producerOf } from "../../../queries.js";
import type { ArrayRef } from "../../graph/expr.js";
import { resultsOf } from "../../graph/expression-graph.js";
import { clampIndex, delinearize, type Index, plus, times } from "../../graph/index-expr.js";
import { heroOf } from "../../hero.js";
import { contractionOf } from "../../templates/contraction.js";
import { type Launch, Stage } from "../../templates/stage.js";
import { taskIndex } from "../../templates/tasks.js";
import type { Loops } from "../plan/loops.js";
import type { AttentionPlan, RowsPlan } from "../plan/rows.js";
import { fusionsIn, requireRowBody } from "../row-body.js";
import { forTaskShare } from "./loop-nest.js";
import { emitLoops } from "./loops.js";
import { MatmulEmitter } from "./matmul.js";

type Fusion = Instruction<"fusion">;

/** The arrays of the nested fusions. What is no result of the kernel is in scratch memory, a few rows of it at a time. */
class RowArrays {
  scratchBytes = 0;
  readonly #produced = new Map<Instruction, ArrayRef[]>();

  constructor(
    readonly kernel: Stage,
    readonly plan: RowsPlan | AttentionPlan,
  ) {}

  /** Makes room for `count` rows from `first` of the results of `fusion`. */
  place(fusion: Fusion, first: Index, count: number): void {
    const { lowering, computation, outputs } = this.kernel;
    const { b } = lowering;
    const { rows, alignment } = this.plan;
    const results = resultsOf(computation).map(producerOf);
    // Pinned in this scope, because the scratch holds something else for each row.
    const scratch = b.variable(b.bufferStart("scratch"));
    const arrays = leafShapes(fusion.shape).map(({ shape }, i): ArrayRef => {
      const output = results.findIndex(([producer, index]) => producer === fusion && index === i);
      if (output >= 0) return outputs[output];
      const origin = times(first, elementCount(shape.dimensions) / rows);
      const part = { start: b.advance(scratch, this.scratchBytes), origin };
      this.scratchBytes += Math.ceil((count * byteSize(shape)) / rows / alignment) * alignment;
      return { buffer: "scratch", dtype: shape.dtype, dimensions: shape.dimensions, part };
    });
    this.#produced.set(fusion, arrays);
  }

  stageOf(fusion: Fusion): Stage {
    const operands = fusion.operands.map((value) => {
      const [producer, i] = producerOf(value);
      return value.opcode === "parameter" ? this.kernel.inputs[value.number] : lookUp(this.#produced, producer)[i];
    });
    return new Stage(this.kernel.lowering, fusion.calls, operands, lookUp(this.#produced, fusion));
  }

  emitRow(fusion: Fusion, loops: Loops, row: Index): void {
    if (!this.#produced.has(fusion)) this.place(fusion, row, 1);
    const stage = this.stageOf(fusion);
    emitLoops(stage, requireRowBody(stage, this.plan.rows, row), loops);
  }
}

export function emitRows(kernel: Stage, plan: RowsPlan): Launch {
  const arrays = new RowArrays(kernel, plan);
  const taskCount = forTaskShare(kernel.lowering, plan.rows, plan.rowsPerTask, (row) => {
    for (const [i, fusion] of fusionsIn(kernel.computation).entries()) arrays.emitRow(fusion, plan.stages[i], row);
  });
  return { taskCount, scratchBytes: arrays.scratchBytes };
}

export function emitAttention(kernel: Stage, plan: AttentionPlan): Launch {
  const { lowering } = kernel;
  const { rows, queries, blockRows: count, stages } = plan;
  const counts = [rows / queries, Math.ceil(queries / count)];
  const [head, block] = taskIndex(lowering, counts);
  // The last block overlaps the one before it, and writes the same values there.
  const firstQuery = clampIndex(times(block, count), 0, queries - count);
  const first = plus(times(head, queries), firstQuery);

  const arrays = new RowArrays(kernel, plan);
  const fusions = fusionsIn(kernel.computation);
  let run: [Fusion, Loops][] = [];
  /** The stages between two products take a row at a time. Only what `later` reads is kept for the whole block. */
  const finishRun = (later: readonly Fusion[]): void => {
    if (run.length === 0) return;
    const readLater = new Set(later.flatMap(({ operands }) => operands.map((value) => producerOf(value)[0])));
    for (const [fusion] of run) if (readLater.has(fusion)) arrays.place(fusion, first, count);
    lowering.loop(count, (row) => {
      for (const [fusion, loops] of run) arrays.emitRow(fusion, loops, plus(first, row));
    });
    run = [];
  };
  for (const [i, fusion] of fusions.entries()) {
    const stage = stages[i];
    if (!("tile" in stage)) {
      run.push([fusion, stage]);
      continue;
    }
    finishRun(fusions.slice(i));
    arrays.place(fusion, first, count);
    const product = heroOf(fusion.calls, "dot");
    new MatmulEmitter(arrays.stageOf(fusion), product, stage).emitRows(
      delinearize(head, contractionOf(product).batch),
      firstQuery,
      count,
    );
  }
  finishRun([]);
  return { taskCount: elementCount(counts), scratchBytes: arrays.scratchBytes };
}
