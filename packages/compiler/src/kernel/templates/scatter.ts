import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { type Expr, valueExpr, type Write } from "../graph/expr.js";
import { applyScalar } from "../graph/expression-graph.js";
import { type Index, plus, ZERO } from "../graph/index-expr.js";
import { indexVectorComponent } from "../graph/index-maps.js";
import { heroOf } from "../hero.js";
import { freeDimensions } from "./contraction.js";
import type { Stage } from "./stage.js";

type Indices = readonly Index[];

/** The stores for the element at `offset` in a window. `read` gives what an output holds now. */
export type WindowWrites = (offset: Indices, read?: (output: number, index: Indices) => Expr) => Write[];

/** A scatter as a batch of windows, each folded into the outputs, which already hold the operands. */
export class ScatterWindows {
  readonly scatter: Instruction<"scatter">;
  readonly batchSizes: readonly number[];
  readonly windowSizes: readonly number[];
  /** The dimension of the outputs along which each dimension of a window runs. */
  readonly targetDims: readonly number[];
  readonly #batchDims: readonly number[];
  readonly #updates: readonly Instruction[];

  constructor(readonly stage: Stage) {
    const scatter = heroOf(stage.computation, "scatter");
    this.scatter = scatter;
    this.#updates = scatter.operands.slice(stage.outputs.length + 1);
    const sizes = dimensionsOf(this.#updates[0]);
    this.#batchDims = freeDimensions(sizes.length, scatter.updateWindowDims);
    this.batchSizes = this.#batchDims.map((i) => sizes[i]);
    this.windowSizes = scatter.updateWindowDims.map((i) => sizes[i]);
    this.targetDims = freeDimensions(
      stage.outputs[0].dimensions.length,
      scatter.insertedWindowDims,
      scatter.inputBatchingDims,
    );
  }

  /** Emits `body` under the test that the window at `batch` lies inside. One that is partly outside is dropped whole. */
  ifInside(batch: Indices, body: (writes: WindowWrites) => void): void {
    const { scatter } = this;
    const { lowering, graph, outputs } = this.stage;
    const { b } = lowering;
    let inside = b.constant("bool", 1);
    const origin = outputs[0].dimensions.map((size, dimension) => {
      const paired = scatter.scatterIndicesBatchingDims[scatter.inputBatchingDims.indexOf(dimension)];
      if (paired !== undefined) return batch[paired - (paired > scatter.indexVectorDim ? 1 : 0)];
      const component = scatter.scatterDimsToOperandDims.indexOf(dimension);
      if (component < 0) return ZERO;
      const last = size - (this.windowSizes[this.targetDims.indexOf(dimension)] ?? 1);
      const given = indexVectorComponent(
        scatter.operands[outputs.length],
        scatter.indexVectorDim,
        batch,
        component,
        graph,
      );
      const start = lowering.saturate(given, -1, last + 1);
      inside = b.op("and", inside, b.compare("leU", start, last));
      return lowering.indexOf(start, 0, last);
    });
    b.if(inside, () => body(this.writesAt(batch, origin)));
  }

  /** For the window at `batch`, which starts at `origin` in the outputs. */
  writesAt(batch: Indices, origin: Indices): WindowWrites {
    const { scatter } = this;
    const { lowering, graph, outputs } = this.stage;
    const readNow = (i: number, index: Indices): Expr =>
      valueExpr(outputs[i].dtype, lowering.loadNow(outputs[i], index));
    return (offset, read = readNow) => {
      const index = origin.map((start, i) => plus(start, offset[this.targetDims.indexOf(i)] ?? ZERO));
      const source = dimensionsOf(this.#updates[0]).map(
        (_, i) => batch[this.#batchDims.indexOf(i)] ?? offset[scatter.updateWindowDims.indexOf(i)],
      );
      const args = [
        ...outputs.map((_, i) => read(i, index)),
        ...this.#updates.map((update) => graph.at(update, source)),
      ];
      return applyScalar(graph.atoms, scatter.toApply, args).map((expr, i) => ({ array: outputs[i], index, expr }));
    };
  }
}
