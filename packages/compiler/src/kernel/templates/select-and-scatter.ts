import { dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { allOf, computeExpr, constantExpr, type Expr, guarded, valueExpr } from "../graph/expr.js";
import { applyScalar } from "../graph/expression-graph.js";
import { type Index, linearize } from "../graph/index-expr.js";
import { beforePadding } from "../graph/index-maps.js";
import { Accumulators } from "./accumulators.js";
import { windowIndex } from "./contraction.js";
import { emitLoops } from "./loop.js";
import { taskIndex } from "./loop-nest.js";
import type { Launch, Stage } from "./stage.js";

/** A task is one position on the leading dimensions that the window does not cross, since no other touches its results. */
export function emitSelectAndScatter(
  stage: Stage,
  { operands, window, select, scatter }: Instruction<"select-and-scatter">,
): Launch {
  const { lowering, graph } = stage;
  const { b } = lowering;
  const [operand, source, initial] = operands;
  const [output] = stage.outputs;
  const sizes = dimensionsOf(operand);
  const crossed = window.findIndex(
    ({ size, stride, baseDilation, paddingLow, paddingHigh }) =>
      size !== 1 || stride !== 1 || baseDilation !== 1 || paddingLow !== 0 || paddingHigh !== 0,
  );
  const counts = sizes.slice(0, Math.max(crossed, 0));
  const task = taskIndex(lowering, counts);

  const fill = (index: readonly Index[]) => [
    { array: output, index: [...task, ...index], expr: graph.at(initial, []) },
  ];
  emitLoops(stage, { sizes: sizes.slice(counts.length), writes: fill }, false);

  const NONE = constantExpr("s32", -1);
  const isSome = (position: Expr): Expr =>
    computeExpr({ opcode: "compare", direction: "NE" }, "pred", [position, NONE]);
  lowering.loops(dimensionsOf(source).slice(counts.length), (rest) => {
    const at = [...task, ...rest];
    const best = new Accumulators(lowering, [constantExpr(dtypeOf(operand), 0), NONE], 1);
    lowering.loops(
      window.map(({ size }) => size),
      (position) => {
        const axes = windowIndex(window, at, position).map((padded, i) =>
          beforePadding(padded, sizes[i], window[i].paddingLow, window[i].baseDilation),
        );
        const inside = allOf(axes.map(({ guard }) => guard));
        const index = axes.map(({ source }) => source);
        const candidate: Expr[] = [
          graph.at(operand, index),
          { kind: "index", dtype: "s32", index: linearize(index, sizes) },
        ];
        best.update((current) => {
          const keep = computeExpr({ opcode: "and" }, "pred", [
            isSome(current[1]),
            ...applyScalar(graph.atoms, select, [current[0], candidate[0]]),
          ]);
          return current.map((kept, i) =>
            guarded(
              inside,
              () =>
                guarded(
                  keep,
                  () => kept,
                  () => candidate[i],
                ),
              () => kept,
            ),
          );
        });
      },
    );
    const [, chosen] = best.read();
    b.if(lowering.value(isSome(chosen)), () => {
      const array = { ...output, dimensions: [elementCount(sizes)] };
      const index = [lowering.indexOf(lowering.value(chosen), 0, elementCount(sizes) - 1)];
      const [expr] = applyScalar(graph.atoms, scatter, [
        valueExpr(array.dtype, lowering.loadNow(array, index)),
        graph.at(source, at),
      ]);
      stage.store([{ array, index, expr }]);
    });
  });
  return { taskCount: elementCount(counts) };
}
