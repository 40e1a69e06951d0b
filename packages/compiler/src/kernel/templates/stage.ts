import { type Computation, dimensionsOf, type Instruction } from "@hloom/hlo";
import { asArray, leafShapes } from "@hloom/shape";
import type { Target } from "../../target.js";
import { type ArrayRef, type Expr, loadExpr, type Write } from "../graph/expr.js";
import { ExpressionGraph, resultsOf } from "../graph/expression-graph.js";
import { type Index, reshapeIndex } from "../graph/index-expr.js";
import type { Kernel } from "../loop/ir.js";
import { Lowering } from "../lower/lowering.js";

/** What a template tells the runtime about the code that it has emitted. */
export interface Launch {
  readonly taskCount: number;
  readonly workgroupSize?: number;
  readonly scratchBytes?: number;
}

/** A fusion over the kernel's own arguments: its operands, then its results. */
export function stageOf({ calls, operands, shape }: Instruction<"fusion">, target: Target): Stage {
  const shapes = [...operands.map((operand) => asArray(operand.shape)), ...leafShapes(shape).map((leaf) => leaf.shape)];
  const arrays = shapes.map(({ dtype, dimensions }, buffer) => ({
    buffer,
    dtype,
    dimensions,
    isInput: buffer < operands.length,
  }));
  return new Stage(new Lowering(target), calls, arrays.slice(0, operands.length), arrays.slice(operands.length));
}

/** The code of `fusion`, as `emit` writes it. */
export function buildKernel(
  fusion: Instruction<"fusion">,
  target: Target,
  emit: (stage: Stage) => Launch,
): Omit<Kernel, "name"> {
  const stage = stageOf(fusion, target);
  const launch = emit(stage);
  return { body: stage.lowering.b.finish(), scratchBytes: 0, ...launch };
}

/** A fused computation bound to the arrays that it reads and writes: what an emitter is given, and what a planner studies. */
export class Stage {
  readonly graph: ExpressionGraph;

  constructor(
    readonly lowering: Lowering,
    readonly computation: Computation,
    readonly inputs: readonly ArrayRef[],
    readonly outputs: readonly ArrayRef[],
  ) {
    this.graph = new ExpressionGraph(lowering.atoms, (number, index) => loadExpr(inputs[number], index));
  }

  /** The results' elements at `index` of an iteration space that has as many elements as each of them. */
  writesAt(index: readonly Index[], space: readonly number[]): Write[] {
    return resultsOf(this.computation).map((result, i) => {
      const at = reshapeIndex(index, space, dimensionsOf(result));
      return { array: this.outputs[i], index: at, expr: this.graph.at(result, at) };
    });
  }

  /** Like `writesAt`, in the space of `hero`, whose element there the template has computed. */
  writesAfter(hero: Instruction, index: readonly Index[], values: readonly Expr[]): Write[] {
    if (hero === this.computation.root) return values.map((expr, i) => ({ array: this.outputs[i], index, expr }));
    this.graph.supply(hero, values[0]);
    return this.writesAt(index, dimensionsOf(hero));
  }

  /** Computes all before it stores any, because an output may share its memory with an input. */
  store(...points: (readonly Write[])[]): void {
    const { lowering } = this;
    const values = lowering.b.interleaved(points, (writes) => writes.map(({ expr }) => lowering.value(expr))).flat();
    for (const [i, { array, index }] of points.flat().entries()) lowering.store(array, index, values[i]);
  }
}
