import { type Computation, dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { byteWidth, type DType } from "@hloom/shape";
import { type Monoid, monoidOf } from "../../monoid.js";
import { computeExpr, constantExpr, type Expr } from "../graph/expr.js";
import { applyScalar, type ExpressionGraph } from "../graph/expression-graph.js";
import type { Index } from "../graph/index-expr.js";
import { contractionOf, windowIndex } from "./contraction.js";

export type ReducingInstruction = Instruction<"reduce" | "reduce-window" | "dot" | "convolution">;

/** An op each of whose elements is a fold over a space of its own. */
export interface Reduction {
  readonly sizes: readonly number[];
  readonly initial: readonly Expr[];
  /** Set when partial results may be merged in any order. */
  readonly monoid?: Monoid;
  /** Whether a step computes in 64 bits, so that the accumulators cannot be vectors. */
  readonly wide: boolean;
  /** Folds the element at `position` into the accumulators of the result at `output`. */
  step(accumulators: readonly Expr[], output: readonly Index[], position: readonly Index[]): Expr[];
}

export const hasWideValues = ({ instructions }: Computation): boolean =>
  instructions.some(({ shape }) => shape.kind === "array" && byteWidth(shape.dtype) > 4);

export function multiplyAdd(dtype: DType, x: Expr, y: Expr, sum: Expr): Expr {
  if (dtype === "f32") return computeExpr({ opcode: "multiply-add" }, dtype, [x, y, sum]);
  return computeExpr({ opcode: "add" }, dtype, [sum, computeExpr({ opcode: "multiply" }, dtype, [x, y])]);
}

function sumOfProducts(instruction: Instruction<"dot" | "convolution">, graph: ExpressionGraph): Reduction {
  const contraction = contractionOf(instruction);
  const [lhs, rhs] = instruction.operands;
  const dtype = dtypeOf(instruction);
  return {
    sizes: contraction.depth,
    initial: [constantExpr(dtype, 0)],
    monoid: "add",
    wide: byteWidth(dtype) > 4,
    step: ([sum], output, depth) => {
      const { batch, row, column } = contraction.locate(output);
      const x = graph.at(lhs, contraction.lhsIndex(batch, row, depth));
      return [multiplyAdd(dtype, x, graph.at(rhs, contraction.rhsIndex(batch, depth, column)), sum)];
    },
  };
}

export function reductionOf(instruction: ReducingInstruction, graph: ExpressionGraph): Reduction {
  if (instruction.opcode === "dot" || instruction.opcode === "convolution") return sumOfProducts(instruction, graph);
  const { operands, toApply } = instruction;
  const inputs = operands.slice(0, operands.length / 2);
  const fold = (
    sizes: readonly number[],
    locate: (output: readonly Index[], position: readonly Index[]) => Index[],
  ): Reduction => ({
    sizes,
    initial: operands.slice(inputs.length).map((initial) => graph.at(initial, [])),
    monoid: monoidOf(toApply),
    wide: hasWideValues(toApply),
    step: (accumulators, output, position) => {
      const index = locate(output, position);
      return applyScalar(graph.atoms, toApply, [...accumulators, ...inputs.map((input) => graph.at(input, index))]);
    },
  });
  if (instruction.opcode === "reduce-window") {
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
