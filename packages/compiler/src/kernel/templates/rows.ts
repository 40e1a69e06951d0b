import type { Instruction } from "@hloom/hlo";
import { byteSize, elementCount, leafShapes } from "@hloom/shape";
import { internalError } from "@hloom/status";
import { lookUp } from "../../maps.js";
import { producerOf } from "../../queries.js";
import type { ArrayRef } from "../graph/expr.js";
import { resultsOf } from "../graph/expression-graph.js";
import { delinearize, type Index, times } from "../graph/index-expr.js";
import { emitLoops, type LoopBody, loopBodyOf, planLoops } from "./loop.js";
import { forTaskShare } from "./loop-nest.js";
import { type Launch, Stage } from "./stage.js";

/** The part of a loop or reduce stage that belongs to one of `rows` rows, if its leading dimensions count as many. */
export function rowBody(stage: Stage, rows: number, row: Index): LoopBody | undefined {
  const hero = stage.computation.instructions.find((instruction) => instruction.opcode === "reduce");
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

/** Softmax, layer norm and the like: the nested fusions run one after another on a row, while it is in cache. */
export function emitRows({ lowering, computation, inputs, outputs }: Stage): Launch {
  const { b } = lowering;
  const fusions = computation.instructions.filter((instruction) => instruction.opcode === "fusion");
  const firstReduce =
    fusions.find(({ calls }) => calls.instructions.some(({ opcode }) => opcode === "reduce")) ?? fusions[0];
  const rows = elementCount(leafShapes(firstReduce.shape)[0].shape.dimensions);
  const results = resultsOf(computation);
  let scratchBytes = 0;

  const stagesOf = (row: Index): { stage: Stage; body: LoopBody }[] => {
    const produced = new Map<Instruction, ArrayRef[]>();
    const arrayOf = (value: Instruction): ArrayRef => {
      const [producer, i] = producerOf(value);
      return value.opcode === "parameter" ? inputs[value.number] : lookUp(produced, producer)[i];
    };
    // Pinned in the row's scope, because the scratch holds something else for each row.
    const scratch = b.variable(b.bufferStart("scratch"));
    scratchBytes = 0;
    return fusions.map((fusion) => {
      const arrays = leafShapes(fusion.shape).map(({ shape }, i): ArrayRef => {
        const output = results.findIndex((result) => producerOf(result)[0] === fusion && producerOf(result)[1] === i);
        if (output >= 0) return outputs[output];
        const part = { start: b.add(scratch, scratchBytes), origin: times(row, elementCount(shape.dimensions) / rows) };
        scratchBytes += Math.ceil(byteSize(shape) / rows / 64) * 64;
        return { buffer: "scratch", dtype: shape.dtype, dimensions: shape.dimensions, part };
      });
      produced.set(fusion, arrays);
      const stage = new Stage(lowering, fusion.calls, fusion.operands.map(arrayOf), arrays);
      const body = rowBody(stage, rows, row);
      if (!body) throw internalError(`${fusion.name} does not divide into ${rows} rows`);
      return { stage, body };
    });
  };

  const rowCost = stagesOf(lowering.probe(rows)).reduce(
    (sum, { body }) => sum + planLoops(lowering, body).elementCost * elementCount(body.sizes),
    0,
  );
  const taskCount = forTaskShare(lowering, rows, rowCost, (row) => {
    for (const { stage, body } of stagesOf(row)) emitLoops(stage, body, false);
  });
  return { taskCount, scratchBytes };
}
