import type { Instruction } from "@hloom/hlo";
import { elementCount, leafShapes } from "@hloom/shape";
import { lookUp } from "../../../maps.js";
import { producerOf } from "../../../queries.js";
import type { ArrayRef } from "../../graph/expr.js";
import { resultsOf } from "../../graph/expression-graph.js";
import { clampIndex, delinearize, type Index, plus, times, ZERO } from "../../graph/index-expr.js";
import { type Launch, Stage } from "../../templates/stage.js";
import { taskIndex } from "../../templates/tasks.js";
import { requireBodyOfRow, sharedBytesOf, type WorkgroupRowsPlan } from "../plan/rows.js";
import { locateInRow, rowCount, rowView } from "../row-space.js";
import { emitAlone, emitInTeam } from "./loops.js";
import { asAtom, SharedMemory, shareOut, threadIndex } from "./threads.js";

export function emitWorkgroupRows(kernel: Stage, plan: WorkgroupRowsPlan): Launch {
  const { space, rowsPerTask, threadsPerRow } = plan;
  const { lowering, computation } = kernel;
  const { b } = lowering;
  const rows = rowCount(space);
  const taskCount = Math.ceil(rows / rowsPerTask);
  const [slot, thread] = threadIndex(lowering, [rowsPerTask, threadsPerRow]);
  // Threads past the end repeat the last row, because all must reach the barriers.
  const number = clampIndex(plus(times(taskIndex(lowering, [taskCount])[0], rowsPerTask), slot), 0, rows - 1);
  const row = delinearize(number, [space.major, space.minor]).map((position) => asAtom(lowering, position));

  // What is no result of the kernel lies in shared memory, the workgroup's rows of it.
  const memory = new SharedMemory(lowering);
  const results = resultsOf(computation).map(producerOf);
  const fusions = computation.instructions.filter((inner) => inner.opcode === "fusion");
  const arraysOf = (fusion: Instruction): ArrayRef[] =>
    leafShapes(fusion.shape).map(({ shape }, i) => {
      const output = results.findIndex(([producer, index]) => producer === fusion && index === i);
      if (output >= 0) return kernel.outputs[output];
      const count = elementCount(shape.dimensions);
      const rearrange = (flat: Index): Index =>
        plus(times(slot, count / rows), locateInRow(rowView(space, count) ?? [], flat).position);
      const part = { start: b.advance(b.bufferStart("scratch"), memory.end), origin: ZERO };
      memory.reuseFrom(memory.end + sharedBytesOf({ shape }, plan));
      return { buffer: "scratch", dtype: shape.dtype, dimensions: shape.dimensions, part, rearrange };
    });
  const produced = new Map<Instruction, ArrayRef[]>(fusions.map((fusion) => [fusion, arraysOf(fusion)]));
  const partialsStart = memory.end;

  for (const [i, fusion] of fusions.entries()) {
    const operands = fusion.operands.map((value): ArrayRef => {
      if (value.opcode === "parameter") return kernel.inputs[value.number];
      const [producer, index] = producerOf(value);
      const array = lookUp(produced, producer)[index];
      // Pinned here, so that no read moves above the barrier.
      return { ...array, part: { start: b.variable(array.part?.start ?? b.bufferStart(array.buffer)), origin: ZERO } };
    });
    const stage = new Stage(lowering, fusion.calls, operands, lookUp(produced, fusion));
    const body = requireBodyOfRow(stage, space, row);
    const { teams, ...runs } = plan.stages[i];
    if (teams && body.reduction) {
      const { team, alongFold } = teams;
      const side = threadsPerRow / team;
      const [item, member] = (
        alongFold ? delinearize(thread, [side, team]) : delinearize(thread, [team, side]).reverse()
      ).map((position) => asAtom(lowering, position));
      memory.reuseFrom(partialsStart);
      const place = { number: item, slot: plus(times(slot, side), item), member };
      emitInTeam(stage, body, body.reduction, runs, teams, place, memory);
    } else {
      const count = elementCount(body.sizes) / runs.run;
      shareOut(lowering, count, thread, threadsPerRow, (item) => emitAlone(stage, body, runs, asAtom(lowering, item)));
    }
    const isReadBack = (later: Instruction): boolean =>
      later.operands.map(producerOf).some(([from, at]) => from === fusion && stage.outputs[at].buffer !== "scratch");
    if (i < fusions.length - 1) b.barrier(fusions.some(isReadBack));
  }
  return { taskCount, workgroupSize: rowsPerTask * threadsPerRow, scratchBytes: memory.bytes };
}
