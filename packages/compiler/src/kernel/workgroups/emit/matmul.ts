import { dtypeOf } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { constantExpr, type Expr, inRange, selectExpr } from "../../graph/expr.js";
import { clampIndex, delinearize, type Index, linearize, plus, times } from "../../graph/index-expr.js";
import { heroOf } from "../../hero.js";
import { Accumulators } from "../../templates/accumulators.js";
import { contractionOf } from "../../templates/contraction.js";
import { multiplyAdd } from "../../templates/reduction.js";
import type { Launch, Stage } from "../../templates/stage.js";
import { taskIndex } from "../../templates/tasks.js";
import type { WorkgroupMatmulPlan } from "../plan/matmul.js";
import { ifBelow, SharedMemory, threadIndex } from "./threads.js";

export function emitWorkgroupMatmul(stage: Stage, { tile, block, stagedDepth }: WorkgroupMatmulPlan): Launch {
  const hero = heroOf(stage.computation, "dot", "convolution");
  const { lowering, graph } = stage;
  const { b } = lowering;
  const contraction = contractionOf(hero);
  const dtype = dtypeOf(hero);
  const [rows, columns, depth] = [elementCount(contraction.rows), contraction.columns, elementCount(contraction.depth)];
  const counts = [...contraction.batch, Math.ceil(rows / tile.rows), Math.ceil(columns / tile.columns)];
  const task = taskIndex(lowering, counts);
  const batch = task.slice(0, -2);
  const [firstRow, firstColumn] = task
    .slice(-2)
    .map((position, i) => times(position, i === 0 ? tile.rows : tile.columns));
  const grid = [tile.rows / block, tile.columns / block];
  const workgroupSize = elementCount(grid);
  const thread = threadIndex(lowering, grid);
  // A thread's rows and columns are a grid apart, so that neighbouring threads touch neighbouring words.
  const [myRows, myColumns] = thread.map((position, axis) =>
    Array.from({ length: block }, (_, i) => plus(position, i * grid[axis])),
  );

  const memory = new SharedMemory(lowering);
  // The extra column puts a column's elements in different banks.
  const lhsSlab = memory.array(dtype, [tile.rows, stagedDepth + 1]);
  const rhsSlab = memory.array(dtype, [stagedDepth, tile.columns]);
  const zero = constantExpr(dtype, 0);
  const sums = myRows.map(() => myColumns.map(() => new Accumulators(lowering, [zero], 1)));

  const within = (index: Index, sizes: readonly number[]): Index[] =>
    delinearize(clampIndex(index, 0, elementCount(sizes) - 1), sizes);
  const orZero = (k: Index, element: Expr): Expr => selectExpr(inRange(k, 0, depth - 1), element, zero);
  const together = (sizes: readonly number[], body: (index: Index[]) => void): void =>
    lowering.loop(elementCount(sizes) / workgroupSize, (turn) =>
      body(delinearize(plus(times(turn, workgroupSize), linearize(thread, grid)), sizes)),
    );

  lowering.loop(Math.ceil(depth / stagedDepth), (slab) => {
    const firstDepth = times(slab, stagedDepth);
    together([tile.rows, stagedDepth], ([row, offset]) => {
      const k = plus(firstDepth, offset);
      const index = contraction.lhsIndex(
        batch,
        within(plus(firstRow, row), contraction.rows),
        within(k, contraction.depth),
      );
      lhsSlab.write([row, offset], orZero(k, graph.at(hero.operands[0], index)));
    });
    together([stagedDepth, tile.columns], ([offset, column]) => {
      const k = plus(firstDepth, offset);
      const index = contraction.rhsIndex(
        batch,
        within(k, contraction.depth),
        within(plus(firstColumn, column), [columns])[0],
      );
      rhsSlab.write([offset, column], orZero(k, graph.at(hero.operands[1], index)));
    });
    b.barrier();
    lowering.loop(Math.min(depth, stagedDepth), (k) => {
      const rhs = myColumns.map((column) => rhsSlab.read([k, column]));
      for (const [r, row] of myRows.entries()) {
        const lhs = lhsSlab.read([row, k]);
        for (const [c, sum] of sums[r].entries()) sum.update(([current]) => [multiplyAdd(dtype, lhs, rhs[c], current)]);
      }
    });
    b.barrier();
  });

  for (const [r, myRow] of myRows.entries()) {
    ifBelow(lowering, plus(firstRow, myRow), rows, (row) => {
      for (const [c, myColumn] of myColumns.entries()) {
        ifBelow(lowering, plus(firstColumn, myColumn), columns, (column) => {
          const index = contraction.resultIndex(batch, delinearize(row, contraction.rows), column);
          stage.store(stage.writesAfter(hero, index, sums[r][c].read()));
        });
      }
    });
  }
  return { taskCount: elementCount(counts), workgroupSize, scratchBytes: memory.bytes };
}
