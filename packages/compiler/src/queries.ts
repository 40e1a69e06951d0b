import { attributesKey, type Computation, calledComputations, type HloModule, type Instruction } from "@hloom/hlo";
import {
  formatShape,
  type HostArray,
  isComplex,
  isTupleLiteral,
  readScalar,
  type Scalar,
  type Shape,
} from "@hloom/shape";
import { getOrCreate } from "./maps.js";

export function hasSideEffect(instruction: Instruction): boolean {
  if (instruction.opcode === "custom-call") return instruction.customCallHasSideEffect ?? false;
  return (
    isControlFlow(instruction) &&
    calledComputations(instruction).some(({ instructions }) => instructions.some(hasSideEffect))
  );
}

export const isControlFlow = (instruction: Instruction): instruction is Instruction<"while" | "conditional"> =>
  instruction.opcode === "while" || instruction.opcode === "conditional";

/** The computations that become thunks, and not parts of a kernel: the entry, loops and branches. Inner ones come first. */
export function sequentialComputations({ entry }: Pick<HloModule, "entry">): Computation[] {
  const found = [entry];
  for (const { instructions } of found) {
    for (const instruction of instructions)
      if (isControlFlow(instruction)) found.push(...calledComputations(instruction));
  }
  return found.reverse();
}

export const constantArray = (instruction: Instruction): HostArray | undefined =>
  instruction.opcode === "constant" && !isTupleLiteral(instruction.literal) ? instruction.literal : undefined;

/** The instruction that computes `value`, and the place of `value` among its results. */
export const producerOf = (value: Instruction): [Instruction, number] =>
  value.opcode === "get-tuple-element" ? [value.operands[0], value.index] : [value, 0];

export const isScalar = ({ shape }: Instruction): boolean => shape.kind === "array" && shape.dimensions.length === 0;

/** The scalar of which `instruction` is a broadcast, or `instruction` itself if it is one. */
export function splatSource(instruction: Instruction): Instruction | undefined {
  const source = instruction.opcode === "broadcast" ? instruction.operands[0] : instruction;
  return isScalar(source) ? source : undefined;
}

/** The constant that every element is. */
export function splatValue(instruction: Instruction): Scalar | undefined {
  const source = splatSource(instruction);
  const literal = source && constantArray(source);
  return literal && !isComplex(literal.dtype) ? readScalar(literal, 0) : undefined;
}

/** Tells -0 from +0. */
export function isSplatOf(instruction: Instruction, value: Scalar): boolean {
  const found = splatValue(instruction);
  if (found === undefined) return false;
  return typeof found === "bigint" || typeof value === "bigint"
    ? String(found) === String(value)
    : Object.is(found, value);
}

/** Strings that are equal exactly when two things compute the same, whatever their names. They must not change meanwhile. */
export class Fingerprints {
  readonly #known = new Map<Computation, string>();
  readonly #shapes = new Map<Shape, string>();

  ofOperation(instruction: Instruction): string {
    const attributes = attributesKey(instruction, (called) => `{${this.ofComputation(called)}}`);
    const plan = instruction.plan ? JSON.stringify(instruction.plan) : "";
    const shape = getOrCreate(this.#shapes, instruction.shape, () => formatShape(instruction.shape));
    return `${shape} ${attributes} ${instruction.backendConfig ?? ""}${plan}`;
  }

  ofComputation(computation: Computation): string {
    return getOrCreate(this.#known, computation, () => {
      const positions = new Map<Instruction, number>();
      const parts: (string | number | undefined)[] = [];
      for (const instruction of computation.instructions) {
        parts.push(this.ofOperation(instruction), "(");
        for (const operand of instruction.operands) parts.push(positions.get(operand));
        parts.push(")");
        positions.set(instruction, positions.size);
      }
      parts.push(positions.get(computation.root));
      return parts.join();
    });
  }
}
