import {
  arrayShape,
  type DType,
  hostArray,
  isComplex,
  type Literal,
  literalShape,
  type Scalar,
  type Shape,
  sameNumbers,
} from "@hloom/shape";
import { inferShape } from "../shape-inference/index.js";
import { Computation } from "./computation.js";
import { cloneInstruction, dimensionsOf, dtypeOf, type Instruction, type OpMetadata } from "./instruction.js";
import { newInstruction } from "./new-instruction.js";
import type { BinaryOpcode, ComparisonDirection, Op, PaddingDimension, UnaryOpcode } from "./opcodes.js";

const shapeOf = ({ shape }: Instruction): Shape => shape;

/**
 * Appends instructions, for frontends and passes. Nothing broadcasts implicitly, and a shape change that changes
 * nothing returns its operand.
 */
export class ComputationBuilder {
  readonly instructions: Instruction[] = [];
  /** Given to each new instruction. */
  metadata: OpMetadata | undefined;

  /** Appends `op`. Its shape is inferred unless it is given, as it must be for a reshape, convert, iota and the like. */
  add(op: Op, operands: readonly Instruction[], shape?: Shape): Instruction {
    const name = `${op.opcode}.${this.instructions.length}`;
    const instruction = newInstruction(op, name, shape ?? inferShape(op, operands.map(shapeOf)), operands.slice());
    if (this.metadata) instruction.metadata = this.metadata;
    return this.append(instruction);
  }

  /** Appends an instruction that already exists. */
  append(instruction: Instruction): Instruction {
    this.instructions.push(instruction);
    return instruction;
  }

  /** Appends the body of `computation` applied to `args`, and returns its result. */
  inline(computation: Computation, args: readonly Instruction[]): Instruction {
    const clones = new Map<Instruction, Instruction>();
    const cloneOf = (instruction: Instruction) => clones.get(instruction) ?? instruction;
    for (const instruction of computation.instructions) {
      const clone =
        instruction.opcode === "parameter"
          ? args[instruction.number]
          : this.append(cloneInstruction(instruction, instruction.operands.map(cloneOf)));
      clones.set(instruction, clone);
    }
    return cloneOf(computation.root);
  }

  build(name: string, root: Instruction): Computation {
    return new Computation(name, this.instructions, root);
  }

  parameter(number: number, shape: Shape): Instruction {
    return this.add({ opcode: "parameter", number }, [], shape);
  }

  constant(literal: Literal): Instruction {
    return this.add({ opcode: "constant", literal }, [], literalShape(literal));
  }

  /** An array whose every element is `value`. */
  splat(dtype: DType, dimensions: readonly number[], value: Scalar | boolean): Instruction {
    const scalar = this.constant(hostArray(dtype, [], isComplex(dtype) ? [value, 0] : [value]));
    return this.broadcast(scalar, dimensions, []);
  }

  /** A splat of `like`'s dtype and dimensions. */
  splatLike(like: Instruction, value: Scalar | boolean): Instruction {
    return this.splat(dtypeOf(like), dimensionsOf(like), value);
  }

  iota(dtype: DType, dimensions: readonly number[], iotaDimension: number): Instruction {
    return this.add({ opcode: "iota", iotaDimension }, [], arrayShape(dtype, dimensions));
  }

  unary(opcode: UnaryOpcode, operand: Instruction): Instruction {
    return this.add({ opcode } as Op<UnaryOpcode>, [operand]);
  }

  binary(opcode: BinaryOpcode, lhs: Instruction, rhs: Instruction): Instruction {
    return this.add({ opcode }, [lhs, rhs]);
  }

  compare(direction: ComparisonDirection, lhs: Instruction, rhs: Instruction): Instruction {
    return this.add({ opcode: "compare", direction }, [lhs, rhs]);
  }

  select(predicate: Instruction, onTrue: Instruction, onFalse: Instruction): Instruction {
    return this.add({ opcode: "select" }, [predicate, onTrue, onFalse]);
  }

  convert(operand: Instruction, dtype: DType): Instruction {
    if (dtypeOf(operand) === dtype) return operand;
    return this.add({ opcode: "convert" }, [operand], arrayShape(dtype, dimensionsOf(operand)));
  }

  /** Reads the bits as a type of the same width. */
  bitcastConvert(operand: Instruction, dtype: DType): Instruction {
    if (dtypeOf(operand) === dtype) return operand;
    return this.add({ opcode: "bitcast-convert" }, [operand], arrayShape(dtype, dimensionsOf(operand)));
  }

  /** Operand dimension `i` becomes dimension `mapping[i]` of the result, and must have its size. */
  broadcast(operand: Instruction, dimensions: readonly number[], mapping: readonly number[]): Instruction {
    if (mapping.length === dimensions.length && mapping.every((to, from) => to === from)) return operand;
    return this.add({ opcode: "broadcast", dimensions: mapping }, [operand], arrayShape(dtypeOf(operand), dimensions));
  }

  reshape(operand: Instruction, dimensions: readonly number[]): Instruction {
    if (sameNumbers(dimensionsOf(operand), dimensions)) return operand;
    return this.add({ opcode: "reshape" }, [operand], arrayShape(dtypeOf(operand), dimensions));
  }

  transpose(operand: Instruction, permutation: readonly number[]): Instruction {
    if (permutation.every((from, to) => from === to)) return operand;
    return this.add({ opcode: "transpose", permutation }, [operand]);
  }

  slice(
    operand: Instruction,
    starts: readonly number[],
    limits: readonly number[],
    strides?: readonly number[],
  ): Instruction {
    const slice = starts.map((start, i) => ({ start, limit: limits[i], stride: strides?.[i] ?? 1 }));
    const sizes = dimensionsOf(operand);
    if (slice.every(({ start, limit, stride }, i) => start === 0 && limit === sizes[i] && stride === 1)) return operand;
    return this.add({ opcode: "slice", slice }, [operand]);
  }

  sliceInDimension(operand: Instruction, dimension: number, start: number, limit: number): Instruction {
    const sizes = dimensionsOf(operand);
    return this.slice(
      operand,
      sizes.map((_, i) => (i === dimension ? start : 0)),
      sizes.with(dimension, limit),
    );
  }

  pad(operand: Instruction, value: Instruction, padding: readonly PaddingDimension[]): Instruction {
    if (padding.every(({ low, high, interior }) => low === 0 && high === 0 && interior === 0)) return operand;
    return this.add({ opcode: "pad", padding }, [operand, value]);
  }

  concatenate(operands: readonly Instruction[], dimension: number): Instruction {
    return operands.length === 1 ? operands[0] : this.add({ opcode: "concatenate", dimension }, operands);
  }

  tuple(elements: readonly Instruction[]): Instruction {
    return this.add({ opcode: "tuple" }, elements);
  }

  getTupleElement(tuple: Instruction, index: number): Instruction {
    return this.add({ opcode: "get-tuple-element", index }, [tuple]);
  }
}
