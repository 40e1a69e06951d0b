import { type Computation, dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import type { DType } from "@hloom/shape";
import { internalError } from "@hloom/status";
import { type Monoid, monoidOf } from "../../monoid.js";
import { computeExpr, constantExpr, type Expr } from "../graph/expr.js";
import { applyScalar, type ExpressionGraph } from "../graph/expression-graph.js";
import type { Index } from "../graph/index-expr.js";
import { contractionOf, isPadded, windowIndex } from "./contraction.js";

export type ReducingInstruction = Instruction<"reduce" | "reduce-window" | "dot" | "convolution">;

/** An op each of whose elements is a fold over a space of its own. */
export interface Reduction {
  readonly sizes: readonly number[];
  readonly initial: readonly Expr[];
  /** Set when partial results may be merged in any order. */
  readonly monoid?: Monoid;
  /** The types that a step computes in, whatever it folds in. */
  readonly dtypes: readonly DType[];
  /** What is folded in at `position` for the result at `output`. */
  element(output: readonly Index[], position: readonly Index[]): Expr[];
  merge(earlier: readonly Expr[], later: readonly Expr[]): Expr[];
  /** Merges an element into the accumulators, which for a product is one operation. */
  step(accumulators: readonly Expr[], output: readonly Index[], position: readonly Index[]): Expr[];
}

export const dtypesIn = ({ instructions }: Computation): DType[] =>
  instructions.flatMap(({ shape }) => (shape.kind === "array" ? [shape.dtype] : []));

export function multiplyAdd(dtype: DType, x: Expr, y: Expr, sum: Expr): Expr {
  if (dtype === "f32" || dtype === "f64") return computeExpr({ opcode: "multiply-add" }, dtype, [x, y, sum]);
  return computeExpr({ opcode: "add" }, dtype, [sum, computeExpr({ opcode: "multiply" }, dtype, [x, y])]);
}

function sumOfProducts(instruction: Instruction<"dot" | "convolution">, graph: ExpressionGraph): Reduction {
  const contraction = contractionOf(instruction);
  const [lhs, rhs] = instruction.operands;
  const dtype = dtypeOf(instruction);
  const factors = (output: readonly Index[], depth: readonly Index[]): [Expr, Expr] => {
    const { batch, row, column } = contraction.locate(output);
    return [
      graph.at(lhs, contraction.lhsIndex(batch, row, depth)),
      graph.at(rhs, contraction.rhsIndex(batch, depth, column)),
    ];
  };
  return {
    sizes: contraction.depth,
    initial: [constantExpr(dtype, 0)],
    monoid: "add",
    dtypes: [dtype],
    element: (output, depth) => [computeExpr({ opcode: "multiply" }, dtype, factors(output, depth))],
    merge: (earlier, later) => [computeExpr({ opcode: "add" }, dtype, [...earlier, ...later])],
    step: ([sum], output, depth) => [multiplyAdd(dtype, ...factors(output, depth), sum)],
  };
}

export function reductionOf(instruction: ReducingInstruction, graph: ExpressionGraph): Reduction {
  if (instruction.opcode === "dot" || instruction.opcode === "convolution") return sumOfProducts(instruction, graph);
  const { operands, toApply } = instruction;
  const inputs = operands.slice(0, operands.length / 2);
  const merge: Reduction["merge"] = (earlier, later) => applyScalar(graph.atoms, toApply, [...earlier, ...later]);
  const fold = (
    sizes: readonly number[],
    locate: (output: readonly Index[], position: readonly Index[]) => Index[],
  ): Reduction => {
    const element: Reduction["element"] = (output, position) =>
      inputs.map((input) => graph.at(input, locate(output, position)));
    const initial = operands.slice(inputs.length).map((operand) => graph.at(operand, []));
    const step: Reduction["step"] = (accumulators, output, position) => merge(accumulators, element(output, position));
    return { sizes, initial, monoid: monoidOf(toApply), dtypes: dtypesIn(toApply), element, merge, step };
  };
  if (instruction.opcode === "reduce-window") {
    if (isPadded(instruction.window)) throw internalError(`The window of ${instruction.name} still has its padding`);
    return fold(
      instruction.window.map(({ size }) => size),
      (output, position) => windowIndex(instruction.window, output, position),
    );
  }
  const sizes = dimensionsOf(inputs[0]);
  const isReduced = sizes.map((_, i) => instruction.dimensions.includes(i));
  return fold(
    sizes.filter((_, i) => isReduced[i]),
    (output, position) => {
      const [kept, reduced] = [[...output], [...position]];
      return isReduced.flatMap((reduces) => (reduces ? reduced : kept).splice(0, 1));
    },
  );
}
