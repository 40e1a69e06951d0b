import type { Computation, Instruction, OpMetadata } from "@hloom/hlo";
import { type ArrayShape, arrayShape, asArray, type HostArray } from "@hloom/shape";
import { printString } from "../mlir/print-attribute.js";
import { type Attributes, array, dense, dictionary, type Leaf, leavesOf, location, typeOf } from "./attributes.js";

export interface Value {
  readonly name: string;
  readonly shape: Leaf;
}

/** A region, by the shapes of its arguments and what writes its ops. */
export interface Region {
  readonly shapes: readonly Leaf[];
  body(args: readonly Value[]): readonly Value[];
}

/** Writes the ops of one instruction. Each operand comes as its leaves, and so does the result. */
export type InstructionWriter = (
  instruction: Instruction,
  operands: readonly (readonly Value[])[],
  writer: FunctionWriter,
) => readonly Value[];

const names = (values: readonly Value[]): string => values.map(({ name }) => name).join(", ");
const types = (values: readonly Value[]): string => values.map(({ shape }) => typeOf(shape)).join(", ");

export const parameterLeaves = (computation: Computation): Leaf[] =>
  computation.parameters().flatMap(({ shape }) => leavesOf(shape));

/** The body of one function, in MLIR's generic form, which every release of StableHLO reads alike. */
export class FunctionWriter {
  readonly lines: string[] = [];
  #depth = 2;
  #count = 0;
  #metadata: OpMetadata | undefined;

  constructor(
    private readonly writeInstruction: InstructionWriter,
    /** The name of the function that a computation is written as. */
    private readonly functionFor: (computation: Computation) => string,
  ) {}

  argument(shape: Leaf): Value {
    return { name: `%arg${this.#count++}`, shape };
  }

  /** An op, of StableHLO unless its name has a dialect. */
  op(
    name: string,
    operands: readonly Value[],
    shapes: readonly Leaf[],
    attributes: Attributes = {},
    regions: readonly Region[] = [],
  ): Value[] {
    const id = `%${this.#count++}`;
    const results = shapes.map((shape, i) => ({ name: shapes.length === 1 ? id : `${id}#${i}`, shape }));
    const defines = shapes.length === 0 ? "" : `${id}${shapes.length > 1 ? `:${shapes.length}` : ""} = `;
    const head = `${defines}"${name.includes(".") ? name : `stablehlo.${name}`}"(${names(operands)})`;
    const tail = `${dictionary(attributes)} : (${types(operands)}) -> (${types(results)})${location(this.#metadata)}`;
    for (const [i, region] of regions.entries()) {
      this.#line(i === 0 ? `${head} ({` : "}, {");
      this.#region(region);
    }
    this.#line((regions.length > 0 ? "})" : head) + tail);
    return results;
  }

  constant(literal: HostArray): Value {
    const shape = arrayShape(literal.dtype, literal.shape);
    return this.op("constant", [], [shape], { value: dense(literal, typeOf(shape)) })[0];
  }

  /** An op whose result is like its first operand, but for `changes`. */
  derive(name: string, operands: readonly Value[], changes: Partial<ArrayShape>, attributes?: Attributes): Value {
    return this.op(name, operands, [{ ...asArray(operands[0].shape), ...changes }], attributes)[0];
  }

  reshape(value: Value, dimensions: readonly number[]): Value {
    return this.derive("reshape", [value], { dimensions });
  }

  transpose(value: Value, permutation: readonly number[]): Value {
    const dimensions = permutation.map((axis) => asArray(value.shape).dimensions[axis]);
    return this.derive("transpose", [value], { dimensions }, { permutation: array(permutation) });
  }

  /** The part from `start` to `limit` along one axis. */
  part(value: Value, axis: number, start: number, limit: number): Value {
    const whole = asArray(value.shape).dimensions;
    return this.derive(
      "slice",
      [value],
      { dimensions: whole.with(axis, limit - start) },
      {
        start_indices: array(whole.map((_, i) => (i === axis ? start : 0))),
        limit_indices: array(whole.with(axis, limit)),
        strides: array(whole.map(() => 1)),
      },
    );
  }

  call(computation: Computation, args: readonly Value[]): Value[] {
    return this.op("func.call", args, leavesOf(computation.root.shape), {
      callee: symbol(this.functionFor(computation)),
    });
  }

  symbolOf(computation: Computation): string {
    return symbol(this.functionFor(computation));
  }

  /** A reducer or a comparator, written out in place. */
  regionOf(computation: Computation): Region {
    return { shapes: parameterLeaves(computation), body: (args) => this.inline(computation, args) };
  }

  /** Writes the instructions of `computation` on the leaves of its arguments. */
  inline(computation: Computation, args: readonly Value[]): readonly Value[] {
    const values = new Map<Instruction, readonly Value[]>();
    let next = 0;
    for (const parameter of computation.parameters()) {
      const { length } = leavesOf(parameter.shape);
      values.set(parameter, args.slice(next, next + length));
      next += length;
    }
    const outer = this.#metadata;
    for (const instruction of computation.instructions) {
      if (instruction.opcode === "parameter") continue;
      this.#metadata = instruction.metadata;
      const operands = instruction.operands.map((operand) => values.get(operand) ?? []);
      values.set(instruction, this.writeInstruction(instruction, operands, this));
    }
    this.#metadata = outer;
    return values.get(computation.root) ?? [];
  }

  #region({ shapes, body }: Region): void {
    const args = shapes.map((shape) => this.argument(shape));
    if (args.length > 0) this.#line(`^bb0(${args.map(({ name, shape }) => `${name}: ${typeOf(shape)}`).join(", ")}):`);
    this.#depth++;
    this.op("return", body(args), []);
    this.#depth--;
  }

  #line(text: string): void {
    this.lines.push("  ".repeat(this.#depth) + text);
  }
}

export const symbol = (name: string): string => `@${/^[A-Za-z_][\w.]*$/.test(name) ? name : printString(name)}`;
