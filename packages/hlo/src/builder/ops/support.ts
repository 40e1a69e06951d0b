import type { Shape } from "@hloom/shape";
import { type HloomError, invalidArgument } from "@hloom/status";
import type { Computation } from "../../ir/computation.js";
import type { Op } from "../../ir/opcodes.js";
import type { XlaBuilder } from "../xla-builder.js";
import { XlaComputation } from "../xla-computation.js";
import { XlaOp } from "../xla-op.js";

export type Dimensions = readonly number[];

export const wrongCall = (builder: XlaBuilder, call: string, message: string): HloomError =>
  invalidArgument(`Builder ${builder.name}: ${call}: ${message}`);

export function builderOf(call: string, operands: readonly unknown[]): XlaBuilder {
  const op = operands.find((operand) => operand instanceof XlaOp);
  if (!op) throw invalidArgument(`${call}: expected an XlaOp among the operands, got [${operands.map(String)}]`);
  return op.builder;
}

/** Appends `op` to the builder of its operands. */
export const emit = (op: Op, operands: readonly XlaOp[], shape?: Shape): XlaOp =>
  builderOf(op.opcode, operands).addInstruction(op, operands, shape && { shape });

export function entryOf(call: string, computation: XlaComputation): Computation {
  if (computation instanceof XlaComputation) return computation.module.entry;
  throw invalidArgument(`${call}: expected an XlaComputation, as build() returns, got ${String(computation)}`);
}

export function checkCount(operand: XlaOp, call: string, what: string, list: readonly unknown[], count: number): void {
  if (list.length === count) return;
  throw wrongCall(operand.builder, call, `expected the length of ${what} to be ${count}, got ${list.length}`);
}

export function checkAxis(operand: XlaOp, call: string, axis: number): void {
  if (Number.isInteger(axis) && axis >= 0 && axis < operand.rank) return;
  throw wrongCall(operand.builder, call, `expected a dimension of an array of rank ${operand.rank}, got ${axis}`);
}

export const range = (length: number, start = 0): number[] => Array.from({ length }, (_, i) => start + i);
export const listOf = (ops: XlaOp | readonly XlaOp[]): readonly XlaOp[] => (Array.isArray(ops) ? ops : [ops as XlaOp]);
