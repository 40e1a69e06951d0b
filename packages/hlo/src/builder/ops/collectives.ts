import { arrayShape } from "@hloom/shape";
import type { Collective } from "../../ir/opcodes.js";
import type { XlaBuilder } from "../xla-builder.js";
import type { XlaComputation } from "../xla-computation.js";
import type { XlaOp } from "../xla-op.js";
import { checkAxis, type Dimensions, emit, entryOf, listOf } from "./support.js";

/** Without `replicaGroups`, all devices are one group. */
type Group = Partial<Collective>;

const collective = (group: Group): Collective =>
  structuredClone({ ...group, replicaGroups: group.replicaGroups ?? [] });

function scaled(call: string, operand: XlaOp, dimension: number, scale: (size: number) => number) {
  checkAxis(operand, call, dimension);
  return arrayShape(operand.dtype, operand.dimensions.with(dimension, scale(operand.dimensions[dimension])));
}

export const allReduce = (operands: XlaOp | readonly XlaOp[], computation: XlaComputation, group: Group = {}): XlaOp =>
  emit({ ...collective(group), opcode: "all-reduce", toApply: entryOf("all-reduce", computation) }, listOf(operands));

export const allGather = (operand: XlaOp, dimension: number, shardCount: number, group: Group = {}): XlaOp =>
  emit(
    { ...collective(group), opcode: "all-gather", dimensions: [dimension] },
    [operand],
    scaled("all-gather", operand, dimension, (size) => size * shardCount),
  );

export const reduceScatter = (
  operand: XlaOp,
  computation: XlaComputation,
  dimension: number,
  shardCount: number,
  group: Group = {},
): XlaOp =>
  emit(
    {
      ...collective(group),
      opcode: "reduce-scatter",
      dimensions: [dimension],
      toApply: entryOf("reduce-scatter", computation),
    },
    [operand],
    scaled("reduce-scatter", operand, dimension, (size) => size / shardCount),
  );

/** Splits `dimension` among the devices, and joins the pieces that arrive along the same dimension. */
export const allToAll = (operand: XlaOp, dimension: number, group: Group = {}): XlaOp =>
  emit({ ...collective(group), opcode: "all-to-all", dimensions: [dimension] }, [operand]);

/** Exchanges one operand with each device. */
export const allToAllTuple = (operands: readonly XlaOp[], group: Group = {}): XlaOp =>
  emit({ ...collective(group), opcode: "all-to-all", dimensions: [] }, operands);

export const collectiveBroadcast = (operand: XlaOp, group: Group = {}): XlaOp =>
  emit({ ...collective(group), opcode: "collective-broadcast" }, [operand]);

export const collectivePermute = (operand: XlaOp, sourceTargetPairs: readonly Dimensions[]): XlaOp =>
  emit({ opcode: "collective-permute", sourceTargetPairs: structuredClone(sourceTargetPairs) }, [operand]);

export const replicaId = (builder: XlaBuilder): XlaOp => builder.addInstruction({ opcode: "replica-id" }, []);
export const partitionId = (builder: XlaBuilder): XlaOp => builder.addInstruction({ opcode: "partition-id" }, []);
