import {
  dimensionsOf,
  dtypeOf,
  type ElementwiseOpcode,
  type Instruction,
  isElementwise,
  type Opcode,
} from "@hloom/hlo";
import { elementCount, type HostArray, hostArray, type Literal } from "@hloom/shape";
import { invalidArgument, unimplemented } from "@hloom/status";
import { needsSeveralDevices } from "./check-supported.js";
import type { ControlFlow } from "./control-flow.js";
import { bindElementwise } from "./elementwise/bind.js";
import { type Evaluator, zeroArray, zerosOf } from "./evaluator.js";
import { batchNormGrad, batchNormInference, batchNormTraining } from "./ops/batch-norm.js";
import { bitcast, reinterpret } from "./ops/bitcast.js";
import { convolution, dot } from "./ops/contraction.js";
import { customCall, passThrough } from "./ops/custom-call.js";
import { gather, scatter } from "./ops/gather-scatter.js";
import { cholesky, fft, triangularSolve } from "./ops/linear-algebra.js";
import * as movement from "./ops/movement.js";
import { rng, rngBitGenerator } from "./ops/random.js";
import { map, reduce, reduceWindow, selectAndScatter } from "./ops/reduce.js";
import { sort, topK } from "./ops/sort.js";

/** Operands are typed as arrays, which nearly all are; the ops that take tuples only hand them on. */
type Rule<K extends Opcode> = (op: Instruction<K>, operands: readonly HostArray[], evaluator: Evaluator) => Literal;
type OtherOpcode = Exclude<Opcode, ElementwiseOpcode | ControlFlow["opcode"]>;

/** A lone replica exchanges data with itself, and gets zeros from a permutation that sends it nothing. */
function collective(op: Instruction, operands: readonly Literal[]): Literal {
  if (needsSeveralDevices(op)) throw unimplemented(`${op.opcode} over more than one device is not implemented`);
  const receivesNothing = op.opcode === "collective-permute" && op.sourceTargetPairs.length === 0;
  return receivesNothing ? zerosOf(op.shape) : passThrough(op, operands);
}

const RULES: { [K in OtherOpcode]: Rule<K> } = {
  "add-dependency": (_, [operand]) => operand,
  "after-all": () => [],
  "all-gather": collective,
  "all-reduce": collective,
  "all-to-all": collective,
  "batch-norm-grad": batchNormGrad,
  "batch-norm-inference": batchNormInference,
  "batch-norm-training": batchNormTraining,
  bitcast,
  "bitcast-convert": (op, [operand]) => reinterpret(operand, dtypeOf(op), dimensionsOf(op)),
  broadcast: (op, [operand]) => movement.broadcast(operand, dimensionsOf(op), op.dimensions),
  cholesky,
  "collective-broadcast": collective,
  "collective-permute": collective,
  concatenate: movement.concatenate,
  constant: (op) => op.literal,
  convolution,
  copy: (_, [operand]) => operand,
  "custom-call": customCall,
  dot,
  "dynamic-slice": movement.dynamicSlice,
  "dynamic-update-slice": (_, operands) => movement.dynamicUpdateSlice(operands),
  fft,
  gather,
  "get-dimension-size": (op, [operand]) => hostArray(dtypeOf(op), [], [operand.shape[op.dimension]]),
  "get-tuple-element": (op, [tuple]: readonly Literal[]) => (tuple as readonly Literal[])[op.index],
  iota: movement.iota,
  map,
  "opt-barrier": passThrough,
  pad: (op, [operand, value]) => movement.pad(operand, value, op.padding),
  parameter: () => {
    throw invalidArgument("a parameter has no value outside its computation");
  },
  "partition-id": (op) => zeroArray(op.shape),
  reduce,
  "reduce-scatter": collective,
  "reduce-window": reduceWindow,
  "replica-id": (op) => zeroArray(op.shape),
  reshape: (op, [operand]) => ({ ...operand, shape: dimensionsOf(op) }),
  reverse: (op, [operand]) => movement.reverse(operand, op.dimensions),
  rng,
  "rng-bit-generator": rngBitGenerator,
  scatter,
  "select-and-scatter": selectAndScatter,
  slice: movement.slice,
  sort,
  topk: (op, [operand]) => topK(operand, op.k, op.largest),
  transpose: (op, [operand]) => movement.transpose(operand, op.permutation),
  "triangular-solve": triangularSolve,
  tuple: (_, operands) => operands,
};

/** No rule changes an operand, so a result may share memory with one. */
export function applyRule(
  instruction: Exclude<Instruction, ControlFlow>,
  operands: readonly Literal[],
  evaluator: Evaluator,
): Literal {
  const arrays = operands as readonly HostArray[];
  if (!isElementwise(instruction)) return (RULES[instruction.opcode] as Rule<Opcode>)(instruction, arrays, evaluator);
  const result = zeroArray(instruction.shape);
  const step = bindElementwise(instruction, arrays, result);
  for (let i = 0, count = elementCount(result.shape); i < count; i++) step(i);
  return result;
}
