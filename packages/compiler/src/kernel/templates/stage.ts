import { type Computation, computationsPostOrder, dimensionsOf, type Instruction } from "@hloom/hlo";
import { asArray, elementCount, leafShapes } from "@hloom/shape";
import { type ArrayRef, type Expr, loadExpr, type Write } from "../graph/expr.js";
import { ExpressionGraph, resultsOf } from "../graph/expression-graph.js";
import { type Index, reshapeIndex } from "../graph/index-expr.js";
import { laneCounts, NO_VECTORS, type VectorUnit } from "../lane-counts.js";
import type { Lanes } from "../loop/ir.js";
import { Lowering } from "../lower/lowering.js";

/** A function such as `exp` is one long chain. Four at a time fill the pipelines, and more only spill. */
export const INTERLEAVED_POINTS = 4;
const MIN_HOT_ELEMENTS = 1024;

/** What a template tells the runtime about the code that it has emitted. */
export interface Launch {
  readonly taskCount: number;
  readonly workgroupSize?: number;
  readonly scratchBytes?: number;
}

/** A fusion over the kernel's own arguments: its operands, then its results. */
export function stageOf(
  { calls, operands, shape }: Instruction<"fusion">,
  unit: VectorUnit = NO_VECTORS,
  isInLoop = false,
): Stage {
  const shapes = [...operands.map((operand) => asArray(operand.shape)), ...leafShapes(shape).map((leaf) => leaf.shape)];
  const arrays = shapes.map(({ dtype, dimensions }, buffer) => ({ buffer, dtype, dimensions }));
  const [inputs, outputs] = [arrays.slice(0, operands.length), arrays.slice(operands.length)];
  const dtypes = computationsPostOrder(calls)
    .flatMap(({ instructions }) => instructions.flatMap((inner) => leafShapes(inner.shape)))
    .map((leaf) => leaf.shape.dtype);
  return new Stage(new Lowering(unit), laneCounts(unit, dtypes), calls, inputs, outputs, isInLoop);
}

/** A fused computation bound to the arrays that it reads and writes: what a template is given. */
export class Stage {
  readonly graph: ExpressionGraph;

  constructor(
    readonly lowering: Lowering,
    /** The lanes that a vectorised loop may have, widest first. */
    readonly widths: readonly Lanes[],
    readonly computation: Computation,
    readonly inputs: readonly ArrayRef[],
    readonly outputs: readonly ArrayRef[],
    private readonly isInLoop = false,
  ) {
    this.graph = new ExpressionGraph(lowering.atoms, (number, index) => loadExpr(inputs[number], index));
  }

  /** Whether it runs long enough, or often enough, to be worth more code. */
  get isHot(): boolean {
    return this.isInLoop || elementCount(this.outputs[0].dimensions) >= MIN_HOT_ELEMENTS;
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
