import type { Computation, Instruction } from "@hloom/hlo";
import { type ArrayShape, type DType, formatShape, type Shape } from "@hloom/shape";
import { invalidArgument, unimplemented } from "@hloom/status";
import type { Operation, Region, Type } from "../mlir/ir.js";
import { formatType, toDType, toShape } from "../mlir/types.js";
import { AttributeReader } from "./attribute-reader.js";
import type { LoweringBuilder } from "./builder.js";
import { knownValue } from "./fold.js";
import type { Scope } from "./scope.js";

/** Gives an op's results. A lone instruction is the one result, or the tuple of all of them. */
export type Rule = (op: OpContext) => Instruction | readonly Instruction[];
/** By canonical name. */
export type Rules = Readonly<Record<string, Rule>>;

/** An op that is being lowered, with its operands already in HLO. */
export class OpContext {
  readonly scope: Scope;
  readonly builder: LoweringBuilder;
  readonly operation: Operation;
  readonly operands: readonly Instruction[];
  readonly attributes: AttributeReader;

  constructor(scope: Scope, operation: Operation, operands: readonly Instruction[], attributes?: AttributeReader) {
    this.scope = scope;
    this.builder = scope.builder;
    this.operation = operation;
    this.operands = operands;
    this.attributes = attributes ?? new AttributeReader(operation.attributes);
  }

  /** The operands, which must be `count` tensors. */
  tensors(count: number): readonly Instruction[] {
    if (this.operands.length !== count)
      throw invalidArgument(`Expected ${count} operands, found ${this.operands.length}`);
    for (const { shape } of this.operands) requireArray(shape);
    return this.operands;
  }

  /** The operands of a variadic op: two groups of one size, and `extra` more. Returns that size. */
  pairCount(extra = 0): number {
    const count = (this.operands.length - extra) / 2;
    if (Number.isInteger(count) && count > 0) return count;
    throw invalidArgument(
      `Expected operands in pairs${extra ? `, and ${extra} more` : ""}, found ${this.operands.length}`,
    );
  }

  resultType(index = 0): Type {
    const { results } = this.operation;
    if (index < results.length) return results[index].type;
    throw invalidArgument(`Expected at least ${index + 1} results, found ${results.length}`);
  }

  resultDType(index = 0): DType {
    const type = this.resultType(index);
    if (type.kind === "tensor") return toDType(type.element);
    throw invalidArgument(`Expected a tensor, found ${formatType(type)}`);
  }

  /** For the ops whose result's shape is static by definition. */
  resultShape(index = 0): ArrayShape {
    return requireArray(toShape(this.resultType(index)));
  }

  region(index = 0): Region {
    const { regions } = this.operation;
    if (index < regions.length) return regions[index];
    throw invalidArgument(`Expected at least ${index + 1} regions, found ${regions.length}`);
  }

  /** A reducer or a comparator. */
  scalarComputation(index = 0): Computation {
    return this.scope.scalarComputation(this.region(index));
  }
}

export function requireArray(shape: Shape): ArrayShape {
  if (shape.kind === "array") return shape;
  throw invalidArgument(`Expected a tensor, found ${formatShape(shape)}`);
}

/** The elements of an operand that decides a shape. */
export function knownIntegers(operand: Instruction, role: string): number[] {
  const value = knownValue(operand);
  if (value) return Array.from<number | bigint, number>(value.data, Number);
  if (requireArray(operand.shape).dimensions.includes(0)) return [];
  throw unimplemented(`The ${role} must follow from the shapes of the inputs, but depends on their values`);
}

export function knownSizes(operand: Instruction, role: string): number[] {
  const sizes = knownIntegers(operand, role);
  if (sizes.every((size) => size >= 0)) return sizes;
  throw invalidArgument(`Expected no negative size in the ${role}, found [${sizes}]`);
}

export function checkLength<T>(role: string, list: readonly T[], length: number): readonly T[] {
  if (list.length === length) return list;
  throw invalidArgument(`Expected ${length} entries in ${role}, found ${list.length}`);
}
