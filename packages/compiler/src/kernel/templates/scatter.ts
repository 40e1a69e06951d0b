import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { type Expr, loadExpr, valueExpr, type Write } from "../graph/expr.js";
import { applyScalar } from "../graph/expression-graph.js";
import { type Index, plus, ZERO } from "../graph/index-expr.js";
import { indexVectorComponent, windowStarts } from "../graph/index-maps.js";
import { Profile } from "../graph/profile.js";
import { freeDimensions } from "./contraction.js";
import { cheapestAxis, emitLoops } from "./loop.js";
import { emitNest, mergeAxes, planNest, vectorCost } from "./loop-nest.js";
import type { Launch, Stage } from "./stage.js";

/** Writes only the window: the output already holds the operand. */
export function emitDynamicUpdateSlice(stage: Stage, { operands: [operand, update, ...starts] }: Instruction): Launch {
  const sizes = dimensionsOf(update);
  const origin = windowStarts(operand, sizes, starts, stage.graph);
  return emitLoops(stage, {
    sizes,
    writes: (index) => [
      {
        array: stage.outputs[0],
        index: index.map((position, i) => plus(origin[i], position)),
        expr: stage.graph.at(update, index),
      },
    ],
  });
}

/** Applies the updates in order, in place, on one thread. A window that is partly outside is dropped whole. */
export function emitScatter(stage: Stage, scatter: Instruction<"scatter">): Launch {
  const { lowering, graph, outputs } = stage;
  const { b } = lowering;
  const indices = scatter.operands[outputs.length];
  const updates = scatter.operands.slice(outputs.length + 1);
  const [targetSizes, updateSizes] = [outputs[0].dimensions, dimensionsOf(updates[0])];
  const batchDims = freeDimensions(updateSizes.length, scatter.updateWindowDims);
  const targetWindowDims = freeDimensions(targetSizes.length, scatter.insertedWindowDims, scatter.inputBatchingDims);
  const windowSizes = scatter.updateWindowDims.map((i) => updateSizes[i]);

  const updateWindow = (batch: readonly Index[], origin: readonly Index[]): void => {
    const writes = (offset: readonly Index[], read: (output: number, index: readonly Index[]) => Expr): Write[] => {
      const index = origin.map((start, i) => plus(start, offset[targetWindowDims.indexOf(i)] ?? ZERO));
      const source = updateSizes.map(
        (_, i) => batch[batchDims.indexOf(i)] ?? offset[scatter.updateWindowDims.indexOf(i)],
      );
      const args = [...outputs.map((_, i) => read(i, index)), ...updates.map((update) => graph.at(update, source))];
      return applyScalar(graph.atoms, scatter.toApply, args).map((expr, i) => ({ array: outputs[i], index, expr }));
    };
    const probes = windowSizes.map((size) => lowering.probe(size));
    const stores = writes(probes, (i, index) => loadExpr(outputs[i], index));
    const profile = new Profile(probes, [], stores);
    const axes = mergeAxes(windowSizes, profile);
    const { axis } = cheapestAxis(axes, profile.cost, (candidate) => vectorCost(candidate, profile));
    emitNest(lowering, planNest(windowSizes, axes, profile, axis), ([offset]) => {
      stage.store(writes(offset, (i, index) => valueExpr(outputs[i].dtype, lowering.loadNow(outputs[i], index))));
    });
  };

  lowering.loops(
    batchDims.map((i) => updateSizes[i]),
    (batch) => {
      let inside = b.constant("bool", 1);
      const starts = targetSizes.map((size, dimension) => {
        const component = scatter.scatterDimsToOperandDims.indexOf(dimension);
        if (component < 0) return undefined;
        const last = size - (windowSizes[targetWindowDims.indexOf(dimension)] ?? 1);
        const start = lowering.saturate(
          indexVectorComponent(indices, scatter.indexVectorDim, batch, component, graph),
          -1,
          last + 1,
        );
        inside = b.op("and", inside, b.compare("leU", start, last));
        return { start, last };
      });
      b.if(inside, () => {
        const origin = starts.map((known, dimension) => {
          if (known) return lowering.indexOf(known.start, 0, known.last);
          const paired = scatter.scatterIndicesBatchingDims[scatter.inputBatchingDims.indexOf(dimension)];
          return paired === undefined ? ZERO : batch[paired - (paired > scatter.indexVectorDim ? 1 : 0)];
        });
        updateWindow(batch, origin);
      });
    },
  );
  return { taskCount: 1 };
}
