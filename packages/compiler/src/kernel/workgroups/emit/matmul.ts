import { dtypeOf } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { computeExpr, type Expr } from "../../graph/expr.js";
import { constantIndex, delinearize, type Index, plus, times } from "../../graph/index-expr.js";
import { heroOf } from "../../hero.js";
import { contractionOf } from "../../templates/contraction.js";
import type { Launch, Stage } from "../../templates/stage.js";
import { taskIndex } from "../../templates/tasks.js";
import { factorsOf } from "../factors.js";
import { threadsOf, type WorkgroupMatmulPlan } from "../plan/matmul.js";
import { QUAD } from "../plan/threads.js";
import { asAtom, ifBelow, range, runAt, SharedMemory, shareOut } from "./threads.js";
import { ifInside, Slab, TileMaker } from "./tiles.js";

export function emitWorkgroupMatmul(stage: Stage, plan: WorkgroupMatmulPlan): Launch {
  const { tile, stagedDepth, depthSplits, alongDepth } = plan;
  const hero = heroOf(stage.computation, "dot", "convolution");
  const { lowering } = stage;
  const contraction = contractionOf(hero);
  const dtype = dtypeOf(hero);
  const [rows, columns, depth] = [elementCount(contraction.rows), contraction.columns, elementCount(contraction.depth)];
  const counts = [...contraction.batch, Math.ceil(rows / tile.rows), Math.ceil(columns / tile.columns)];
  const task = taskIndex(lowering, counts).map((position) => asAtom(lowering, position));
  const batch = task.slice(0, -2);
  const sides = [tile.rows, tile.columns];
  const firstQuads = task.slice(-2).map((position, axis) => times(position, sides[axis] / QUAD));

  const memory = new SharedMemory(lowering);
  const maker = new TileMaker(lowering, dtype, plan);
  const sums = maker.zeros();
  const operands = factorsOf(stage, hero, batch).map((factor, axis) => ({
    slab: new Slab(memory, dtype, sides[axis], stagedDepth, alongDepth[axis]),
    source: { factor, first: firstQuads[axis] },
  }));
  maker.multiply(sums, operands, { first: constantIndex(0), length: depth, size: depth });

  const finish = (rowInTile: Index, quad: Index, values: readonly Expr[]): void =>
    ifBelow(lowering, plus(times(firstQuads[0], QUAD), rowInTile), rows, (row) => {
      const at = (column: Index) => contraction.resultIndex(batch, delinearize(row, contraction.rows), column);
      ifInside(lowering, plus(firstQuads[1], quad), columns, values, (points) =>
        stage.store(...points.map(([column, value]) => stage.writesAfter(hero, at(column), [value]))),
      );
    });
  const [rowQuads, columnQuads] = maker.quads;
  if (depthSplits === 1) {
    maker.forEachRow(sums, (row, values) => {
      for (const [i, quad] of columnQuads.entries()) finish(row, quad, values.slice(i * QUAD, (i + 1) * QUAD));
    });
  } else {
    memory.reuseFrom(0);
    const partials = memory.array(dtype, [depthSplits, tile.rows, tile.columns]);
    const myColumns = columnQuads.flatMap((quad) => runAt(quad, QUAD));
    for (const [r, row] of rowQuads.flatMap((quad) => runAt(quad, QUAD)).entries())
      partials.write(
        myColumns.map((column) => [maker.split, row, column]),
        sums[r].read(),
      );
    lowering.b.barrier();
    shareOut(lowering, (tile.rows * tile.columns) / QUAD, maker.thread, threadsOf(plan), (number) => {
      const [row, quad] = delinearize(number, [tile.rows, tile.columns / QUAD]);
      const parts = range(depthSplits).map((split) =>
        runAt(quad, QUAD).map((column) => partials.read([constantIndex(split), row, column])),
      );
      const add = (a: Expr[], b: Expr[]) => a.map((sum, i) => computeExpr({ opcode: "add" }, dtype, [sum, b[i]]));
      finish(row, quad, parts.reduce(add));
    });
  }
  return { taskCount: elementCount(counts), workgroupSize: threadsOf(plan), scratchBytes: memory.bytes };
}
