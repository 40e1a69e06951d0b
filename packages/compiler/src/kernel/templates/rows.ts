import type { Computation, Instruction } from "@hloom/hlo";
import { byteSize, elementCount, leafShapes } from "@hloom/shape";
import { internalError } from "@hloom/status";
import { lookUp } from "../../maps.js";
import { producerOf } from "../../queries.js";
import type { ArrayRef } from "../graph/expr.js";
import { resultsOf } from "../graph/expression-graph.js";
import { clampIndex, delinearize, type Index, plus, times } from "../graph/index-expr.js";
import { kernelKind } from "../kernel-kind.js";
import { contractionOf } from "./contraction.js";
import { emitLoops, type LoopBody, loopBodyOf, planLoops } from "./loop.js";
import { forTaskShare, taskIndex } from "./loop-nest.js";
import { MatmulEmitter } from "./matmul.js";
import { type Launch, Stage } from "./stage.js";

type Fusion = Instruction<"fusion">;

/** The queries of attention that are taken together: enough to pay for a pass over the keys, and their scores fit in L2. */
const BLOCK_ROWS = 32;
const CACHE_LINE = 64;

/** The part of a stage that belongs to one of `rows` rows, if its leading dimensions count as many. */
export function rowBody(stage: Stage, rows: number, row: Index): LoopBody | undefined {
  const hero = stage.computation.instructions.find((inner) => inner.opcode === "reduce" || inner.opcode === "dot");
  const { sizes, reduction, writes } = loopBodyOf(stage, hero);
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

const fusionsIn = ({ instructions }: Computation): Fusion[] =>
  instructions.filter((inner) => inner.opcode === "fusion");

/** The arrays of the nested fusions. What is no result of the kernel is in scratch memory, a few rows of it at a time. */
class RowArrays {
  scratchBytes = 0;
  readonly #produced = new Map<Instruction, ArrayRef[]>();

  constructor(
    readonly kernel: Stage,
    readonly rows: number,
  ) {}

  /** Makes room for `count` rows from `first` of the results of `fusion`. */
  place(fusion: Fusion, first: Index, count: number): void {
    const { lowering, computation, outputs } = this.kernel;
    const { b } = lowering;
    const results = resultsOf(computation).map(producerOf);
    // Pinned in this scope, because the scratch holds something else for each row.
    const scratch = b.variable(b.bufferStart("scratch"));
    const arrays = leafShapes(fusion.shape).map(({ shape }, i): ArrayRef => {
      const output = results.findIndex(([producer, index]) => producer === fusion && index === i);
      if (output >= 0) return outputs[output];
      const origin = times(first, elementCount(shape.dimensions) / this.rows);
      const part = { start: b.advance(scratch, this.scratchBytes), origin };
      this.scratchBytes += Math.ceil((count * byteSize(shape)) / this.rows / CACHE_LINE) * CACHE_LINE;
      return { buffer: "scratch", dtype: shape.dtype, dimensions: shape.dimensions, part };
    });
    this.#produced.set(fusion, arrays);
  }

  stageOf(fusion: Fusion): Stage {
    const operands = fusion.operands.map((value) => {
      const [producer, i] = producerOf(value);
      return value.opcode === "parameter" ? this.kernel.inputs[value.number] : lookUp(this.#produced, producer)[i];
    });
    return new Stage(this.kernel.lowering, this.kernel.widths, fusion.calls, operands, lookUp(this.#produced, fusion));
  }

  /** The stage of a loop or a reduction, and its part for `row`. */
  partOf(fusion: Fusion, row: Index): { stage: Stage; body: LoopBody } {
    if (!this.#produced.has(fusion)) this.place(fusion, row, 1);
    const stage = this.stageOf(fusion);
    const body = rowBody(stage, this.rows, row);
    if (!body) throw internalError(`${fusion.name} does not divide into ${this.rows} rows`);
    return { stage, body };
  }

  emitRow(fusions: readonly Fusion[], row: Index): void {
    for (const fusion of fusions) {
      const { stage, body } = this.partOf(fusion, row);
      emitLoops(stage, body, false);
    }
  }
}

/** Softmax, layer norm and the like: the nested fusions run one after another on a row, while it is in cache. */
export function emitRows(kernel: Stage): Launch {
  const { lowering } = kernel;
  const fusions = fusionsIn(kernel.computation);
  const firstReduce = fusions.find(({ calls }) => kernelKind(calls).kind === "reduce") ?? fusions[0];
  const rows = elementCount(leafShapes(firstReduce.shape)[0].shape.dimensions);

  const [probed, anyRow] = [new RowArrays(kernel, rows), lowering.probe(rows)];
  const rowCost = fusions
    .map((fusion) => probed.partOf(fusion, anyRow).body)
    .reduce((sum, body) => sum + planLoops(lowering, body, kernel.widths).elementCost * elementCount(body.sizes), 0);
  const arrays = new RowArrays(kernel, rows);
  const taskCount = forTaskShare(lowering, rows, rowCost, (row) => arrays.emitRow(fusions, row));
  return { taskCount, scratchBytes: arrays.scratchBytes };
}

/** Rows with products among their stages. A task takes a block of rows through all, so the scores are never in memory whole. */
export function emitAttention(kernel: Stage, product: Instruction<"dot">): Launch {
  const { lowering } = kernel;
  const { batch, rows } = contractionOf(product);
  const [queries] = rows;
  const count = Math.min(BLOCK_ROWS, queries);
  const counts = [elementCount(batch), Math.ceil(queries / count)];
  const [head, block] = taskIndex(lowering, counts);
  // The last block overlaps the one before it, and writes the same values there.
  const firstQuery = clampIndex(times(block, count), 0, queries - count);
  const first = plus(times(head, queries), firstQuery);

  const arrays = new RowArrays(kernel, counts[0] * queries);
  const fusions = fusionsIn(kernel.computation);
  for (let i = 0; i < fusions.length; ) {
    const plan = kernelKind(fusions[i].calls);
    if (plan.kind === "matmul") {
      arrays.place(fusions[i], first, count);
      const emitter = new MatmulEmitter(arrays.stageOf(fusions[i++]), plan.hero, plan.tile);
      emitter.emitRows(delinearize(head, contractionOf(plan.hero).batch), firstQuery, count);
      continue;
    }
    const start = i;
    while (i < fusions.length && kernelKind(fusions[i].calls).kind !== "matmul") i++;
    const run = fusions.slice(start, i);
    const readLater = new Set(
      fusions.slice(i).flatMap(({ operands }) => operands.map((value) => producerOf(value)[0])),
    );
    for (const fusion of run) if (readLater.has(fusion)) arrays.place(fusion, first, count);
    lowering.loop(count, (row) => arrays.emitRow(run, plus(first, row)));
  }
  return { taskCount: elementCount(counts), scratchBytes: arrays.scratchBytes };
}
