import { type Shape, tupleShape, withoutLayout } from "@hloom/shape";
import { HloomError, withContext } from "@hloom/status";
import type { Op, Opcode } from "../ir/opcodes.js";
import type { ShapeRule } from "./checks.js";
import * as collectives from "./collectives.js";
import * as contraction from "./contraction.js";
import * as movement from "./data-movement.js";
import * as elementwise from "./elementwise.js";
import * as indexing from "./indexing.js";
import * as numerics from "./numerics.js";
import * as reduction from "./reduction.js";
import * as structure from "./structure.js";

const SHAPE_RULES: { readonly [K in Opcode]: ShapeRule<K> } = {
  ...elementwise.elementwiseRules,
  "add-dependency": structure.addDependencyShape,
  "after-all": structure.afterAllShape,
  "all-gather": collectives.allGatherShape,
  "all-reduce": collectives.allReduceShape,
  "all-to-all": collectives.allToAllShape,
  "batch-norm-grad": numerics.batchNormGradShape,
  "batch-norm-inference": numerics.batchNormInferenceShape,
  "batch-norm-training": numerics.batchNormTrainingShape,
  bitcast: movement.bitcastShape,
  "bitcast-convert": elementwise.bitcastConvertShape,
  broadcast: movement.broadcastShape,
  call: (op, operands) => structure.callShape(op.toApply, operands),
  cholesky: numerics.choleskyShape,
  clamp: elementwise.clampShape,
  "collective-broadcast": collectives.collectiveBroadcastShape,
  "collective-permute": collectives.collectivePermuteShape,
  compare: elementwise.compareShape,
  concatenate: movement.concatenateShape,
  conditional: structure.conditionalShape,
  constant: structure.constantShape,
  convert: elementwise.convertShape,
  convolution: contraction.convolutionShape,
  copy: structure.identityShape,
  "custom-call": structure.customCallShape,
  dot: contraction.dotShape,
  "dynamic-slice": movement.dynamicSliceShape,
  "dynamic-update-slice": movement.dynamicUpdateSliceShape,
  fft: numerics.fftShape,
  fusion: (op, operands) => structure.callShape(op.calls, operands),
  gather: indexing.gatherShape,
  "get-dimension-size": movement.getDimensionSizeShape,
  "get-tuple-element": structure.getTupleElementShape,
  iota: movement.iotaShape,
  map: reduction.mapShape,
  "opt-barrier": structure.identityShape,
  pad: movement.padShape,
  parameter: structure.parameterShape,
  "partition-id": collectives.deviceIdShape,
  reduce: reduction.reduceShape,
  "reduce-precision": elementwise.reducePrecisionShape,
  "reduce-scatter": collectives.reduceScatterShape,
  "reduce-window": reduction.reduceWindowShape,
  "replica-id": collectives.deviceIdShape,
  reshape: movement.reshapeShape,
  reverse: movement.reverseShape,
  rng: numerics.rngShape,
  "rng-bit-generator": numerics.rngBitGeneratorShape,
  scatter: indexing.scatterShape,
  select: elementwise.selectShape,
  "select-and-scatter": reduction.selectAndScatterShape,
  slice: movement.sliceShape,
  sort: reduction.sortShape,
  topk: reduction.topkShape,
  transpose: movement.transposeShape,
  "triangular-solve": numerics.triangularSolveShape,
  tuple: (_, operands) => tupleShape(operands),
  while: structure.whileShape,
};

/**
 * The shape of `op` applied to `operands`, without layouts; INVALID_ARGUMENT if they do not suit it. `declared` supplies
 * what cannot be inferred, such as the dimensions of a reshape or the type of a convert, and is otherwise not looked at.
 */
export function inferShape<K extends Opcode>(op: Op<K>, operands: readonly Shape[], declared?: Shape): Shape {
  try {
    return withoutLayout(SHAPE_RULES[op.opcode](op, operands, declared));
  } catch (error) {
    throw error instanceof HloomError ? withContext(op.opcode, error) : error;
  }
}
