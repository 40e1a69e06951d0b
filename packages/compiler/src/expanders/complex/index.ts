import {
  type Computation,
  type ComputationBuilder,
  dtypeOf,
  type Instruction,
  isElementwise,
  rewrite,
} from "@hloom/hlo";
import { expandElementwise } from "./elementwise.js";
import { splitSelectAndScatter } from "./select-and-scatter.js";
import { complexView, isComplexArray, realView, Splitter } from "./splitter.js";
import { expandBitcastConvert, expandIota, expandMovement, expandProduct, expandUpdate } from "./structural.js";
import { expandVariadic } from "./variadic.js";

const touchesComplex = (op: Instruction): boolean => isComplexArray(op) || op.operands.some(isComplexArray);

function expandOp(op: Instruction, builder: ComputationBuilder, splitter: Splitter): Instruction | undefined {
  const [operand] = op.operands;
  // Seeing through tuples keeps a pair from being joined only to be split again.
  if (op.opcode === "get-tuple-element") return operand.opcode === "tuple" ? operand.operands[op.index] : undefined;
  if (!touchesComplex(op)) {
    if (op.opcode === "imag") return builder.splatLike(op, 0);
    return op.opcode === "real" ? operand : undefined;
  }
  if (isElementwise(op)) return op.opcode === "complex" ? undefined : expandElementwise(op, builder, splitter);
  switch (op.opcode) {
    case "broadcast":
    case "concatenate":
    case "dynamic-slice":
    case "gather":
    case "pad":
    case "reshape":
    case "reverse":
    case "slice":
    case "transpose":
      return expandMovement(op, builder, splitter);
    case "dynamic-update-slice":
      return expandUpdate(op, builder, splitter);
    case "copy":
    case "opt-barrier":
      return operand;
    case "iota":
      return expandIota(op, builder);
    case "bitcast-convert":
      return expandBitcastConvert(op, builder);
    case "convolution":
    case "dot":
      return expandProduct(op, builder, splitter);
    case "reduce":
    case "reduce-window":
    case "scatter":
    case "sort":
      return expandVariadic(op, builder, splitter, expandComplex);
    default:
      return undefined;
  }
}

/** Drops the pairs, tuples and complex constants whose users have all been given their parts. */
function removeSpentValues(computation: Computation): void {
  const used = new Set([computation.root]);
  const isSpent = (op: Instruction) =>
    !used.has(op) &&
    (op.opcode === "complex" || op.opcode === "tuple" || (op.opcode === "constant" && isComplexArray(op)));
  const kept: Instruction[] = [];
  for (const instruction of computation.instructions.toReversed()) {
    if (isSpent(instruction)) continue;
    kept.push(instruction);
    for (const operand of instruction.operands) used.add(operand);
  }
  computation.instructions = kept.reverse();
}

const isRealPartOp = ({ opcode }: Instruction): boolean => opcode === "real" || opcode === "imag";

/**
 * Computes complex numbers as (real, imaginary) pairs. Complex arrays remain only where values are stored or handed on:
 * parameters, constants, tuples, loops, branches and custom calls, with a `bitcast` to or from f32[..., 2] beside them.
 * A computation must be expanded before those that it calls, since its reducers are copied with a new signature.
 */
export function expandComplex(computation: Computation): boolean {
  if (!computation.instructions.some((op) => isComplexArray(op) || isRealPartOp(op))) return false;
  const splitter = new Splitter();
  const split = rewrite(computation, (op, builder) =>
    op.opcode === "select-and-scatter" && touchesComplex(op) ? splitSelectAndScatter(op, builder) : undefined,
  );
  const expanded = rewrite(computation, (op, builder) => expandOp(op, builder, splitter));
  removeSpentValues(computation);
  const joined = rewrite(computation, (op, builder) =>
    op.opcode === "complex" ? complexView(builder, realView(builder, op), dtypeOf(op)) : undefined,
  );
  return split || expanded || joined;
}
