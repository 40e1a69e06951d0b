import { type ArrayShape, type DType, formatShape, type Shape } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import type { Instruction } from "../ir/instruction.js";
import type { XlaBuilder } from "./xla-builder.js";

/** A value in the computation that a builder is building. The functions of `@hloom/hlo/ops` make and take these. */
export class XlaOp {
  constructor(
    readonly builder: XlaBuilder,
    /** To read, not to change. */
    readonly instruction: Instruction,
  ) {}

  get shape(): Shape {
    return this.instruction.shape;
  }

  get dtype(): DType {
    return this.arrayShape().dtype;
  }

  get dimensions(): readonly number[] {
    return this.arrayShape().dimensions;
  }

  get rank(): number {
    return this.dimensions.length;
  }

  private arrayShape(): ArrayShape {
    const { shape, name } = this.instruction;
    if (shape.kind === "array") return shape;
    throw invalidArgument(`Builder ${this.builder.name}: expected ${name} to be an array, got ${formatShape(shape)}`);
  }
}
