import { asArray, type DType, type Shape } from "@hloom/shape";
import { Computation } from "./computation.js";
import { newInstruction } from "./new-instruction.js";
import type { Op, Opcode } from "./opcodes.js";

/** Where an instruction came from in the user's program. */
export interface OpMetadata {
  readonly opType?: string;
  readonly opName?: string;
  readonly sourceFile?: string;
  readonly sourceLine?: number;
  readonly sourceColumn?: number;
}

/** What every instruction has, whatever its opcode. */
export interface InstructionFields {
  /** A label for people. A frontend or a pass may repeat one: printers and `NameKeeper` make them unique. */
  name: string;
  /** From `NameKeeper`. A copy carries it, and so keeps the name when it takes the original's place. */
  uniqueId?: number;
  shape: Shape;
  operands: Instruction[];
  metadata?: OpMetadata;
  /** As the program spells it: JSON, or an MLIR dictionary such as `{uplo = 76 : ui8}`. */
  backendConfig?: string;
  /** How a compiler has decided to compute it, as plain data. Text shows it in a comment, and no file holds it. */
  plan?: { readonly kind: string };
}

export type Instruction<K extends Opcode = Opcode> = Op<K> & InstructionFields;

export const dimensionsOf = (instruction: Instruction): readonly number[] => asArray(instruction.shape).dimensions;
export const dtypeOf = (instruction: Instruction): DType => asArray(instruction.shape).dtype;

const NONE: readonly Computation[] = [];

/** The computations that an op's attributes name. */
export function calledComputations(op: Op): readonly Computation[] {
  switch (op.opcode) {
    case "while":
      return [op.condition, op.body];
    case "conditional":
      return op.branchComputations;
    case "fusion":
      return [op.calls];
    case "select-and-scatter":
      return [op.select, op.scatter];
    case "custom-call":
      return op.calledComputations ?? NONE;
    default: {
      // Every walk of a module asks this of each instruction, and `in` is several times slower than a read.
      const { toApply } = op as { toApply?: Computation };
      return toApply ? [toApply] : NONE;
    }
  }
}

/** A copy of `instruction` on other operands, which calls `replace(c)` wherever the original calls `c`. */
export function cloneInstruction(
  instruction: Instruction,
  operands: Instruction[],
  replace?: (called: Computation) => Computation,
): Instruction {
  const clone = newInstruction(instruction, instruction.name, instruction.shape, operands);
  if (!replace || calledComputations(instruction).length === 0) return clone;
  for (const [key, value] of Object.entries(clone)) {
    if (value instanceof Computation) Object.assign(clone, { [key]: replace(value) });
    else if (Array.isArray(value) && value[0] instanceof Computation)
      Object.assign(clone, { [key]: value.map((c) => replace(c)) });
  }
  return clone;
}

/** An instruction's name for a message, with the user's file and line when the program has them. */
export function describeInstruction({ name, metadata }: Pick<Instruction, "name" | "metadata">): string {
  if (!metadata?.sourceFile) return name;
  return `${name} (${metadata.sourceFile}${metadata.sourceLine ? `:${metadata.sourceLine}` : ""})`;
}
