import { type ComputationBuilder, calledComputations, dimensionsOf, type Instruction, type Opcode } from "@hloom/hlo";
import { evaluatePlainInstruction } from "@hloom/interpreter/core";
import { MAX_READ_ELEMENTS } from "@hloom/runtime";
import {
  bytesOf,
  byteWidth,
  elementCount,
  type HostArray,
  hostArrayFromBytes,
  isComplex,
  isTupleLiteral,
  type Literal,
} from "@hloom/shape";
import { constantArray } from "../queries.js";

/** The interpreter folds only what is this small. The prepare program does the rest, compiled. */
const MAX_FOLDED_ELEMENTS = MAX_READ_ELEMENTS;
/** For ops that do more than a step for each element. */
const MAX_REDUCED_ELEMENTS = 64;

/** A broadcast or an iota costs nothing in a kernel, and as a constant would cost memory. */
const NEVER_FOLDED = new Set<Opcode>([
  "broadcast",
  "cholesky",
  "conditional",
  "constant",
  "custom-call",
  "fft",
  "iota",
  "opt-barrier",
  "parameter",
  "triangular-solve",
  "while",
]);

const sizeOf = ({ shape }: Instruction): number =>
  shape.kind === "array" ? elementCount(shape.dimensions) : Number.POSITIVE_INFINITY;
const isKnown = ({ opcode, operands }: Instruction): boolean =>
  opcode === "constant" || (opcode === "broadcast" && operands[0].opcode === "constant");
const knownValue = (known: Instruction): Literal =>
  constantArray(known) ?? evaluatePlainInstruction(known, known.operands.map(knownValue));

function repeatedElement(array: HostArray): HostArray | undefined {
  const bytes = bytesOf(array);
  const width = byteWidth(array.dtype);
  for (let i = width; i < bytes.length; i++) if (bytes[i] !== bytes[i - width]) return undefined;
  return hostArrayFromBytes(array.dtype, [], bytes.slice(0, width));
}

/** The constant that `instruction` comes to, if it is cheap to find. One whose elements are all equal becomes a broadcast. */
export function foldConstant(instruction: Instruction, builder: ComputationBuilder): Instruction | undefined {
  const { opcode, operands } = instruction;
  const size = sizeOf(instruction);
  const own = constantArray(instruction);
  if (own) {
    const element =
      own.shape.length > 0 && size > 0 && size <= MAX_FOLDED_ELEMENTS && !isComplex(own.dtype) && repeatedElement(own);
    return element ? builder.broadcast(builder.constant(element), own.shape, []) : undefined;
  }
  if (NEVER_FOLDED.has(opcode) || !operands.every(isKnown)) return undefined;
  const reshaped = opcode === "reshape" && constantArray(operands[0]);
  if (reshaped) return builder.constant({ ...reshaped, shape: dimensionsOf(instruction) });
  const reduces = opcode === "dot" || opcode === "convolution" || calledComputations(instruction).length > 0;
  const limit = reduces ? MAX_REDUCED_ELEMENTS : MAX_FOLDED_ELEMENTS;
  if (size > limit || operands.some((operand) => sizeOf(operand) > limit)) return undefined;
  if ("window" in instruction && elementCount(instruction.window.map((edge) => edge.size)) > limit) return undefined;
  const literal = evaluatePlainInstruction(instruction, operands.map(knownValue));
  return isTupleLiteral(literal) ? undefined : builder.constant(literal);
}
