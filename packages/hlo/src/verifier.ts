import { byteSize, compatible, formatShape, type Shape, type ShapeIndex } from "@hloom/shape";
import { invalidArgument, withContext } from "@hloom/status";
import type { Computation } from "./ir/computation.js";
import { calledComputations, describeInstruction, type Instruction } from "./ir/instruction.js";
import { computationsPostOrder, type HloModule } from "./ir/module.js";
import { checkCallGraph, ShapeChecker } from "./limits.js";
import { mismatch } from "./shape-inference/checks.js";
import { inferShape } from "./shape-inference/index.js";

/**
 * Throws INVALID_ARGUMENT, naming the instruction, unless the module is well formed, every shape is right and all is
 * within `LIMITS`. A program with too many instructions is RESOURCE_EXHAUSTED.
 */
export function verifyModule(module: HloModule): void {
  const computations = computationsPostOrder(module.entry);
  checkCallGraph(computations);
  const shapes = new ShapeChecker();
  const verified = new Set<Computation>();
  for (const computation of computations) {
    verifyComputation(computation, verified, shapes);
    verified.add(computation);
  }
  verifyAliases(module);
}

/** Puts an instruction's place in front of an error's message. */
export const atInstruction = (instruction: Instruction, computation: Computation, error: unknown): Error =>
  withContext(`Instruction ${describeInstruction(instruction)} in computation ${computation.name}`, error);

function verifyComputation(computation: Computation, verified: ReadonlySet<Computation>, shapes: ShapeChecker): void {
  const defined = new Set<Instruction>();
  for (const instruction of computation.instructions) {
    try {
      verifyPlace(instruction, defined, verified);
      shapes.check(instruction.shape);
      verifyShape(instruction);
    } catch (error) {
      throw atInstruction(instruction, computation, error);
    }
    defined.add(instruction);
  }
  if (!defined.has(computation.root)) {
    throw invalidArgument(`Computation ${computation.name}: its root ${computation.root.name} is not in it`);
  }
  for (const [i, parameter] of computation.parameters().entries()) {
    if (parameter.number === i) continue;
    const reason = `parameters are numbered from 0 without gaps or repeats: expected ${i}, got ${parameter.number}`;
    throw atInstruction(parameter, computation, invalidArgument(reason));
  }
}

function verifyPlace(instruction: Instruction, defined: Set<Instruction>, verified: ReadonlySet<Computation>): void {
  if (defined.has(instruction)) throw invalidArgument("it is listed twice");
  for (const operand of instruction.operands) {
    if (!defined.has(operand)) throw invalidArgument(`its operand ${operand.name} does not stand before it`);
  }
  // In post order, only a call that closes a cycle can reach a computation that is not yet verified.
  for (const called of calledComputations(instruction)) {
    if (!verified.has(called)) throw invalidArgument(`it calls ${called.name} recursively, which HLO does not allow`);
  }
}

function verifyShape(instruction: Instruction): void {
  const { shape } = instruction;
  const operands = instruction.operands.map((operand) => operand.shape);
  const inferred = inferShape(instruction, operands, shape);
  if (compatible(inferred, shape)) return;
  const call = `${instruction.opcode}(${operands.map((operand) => formatShape(operand)).join(", ")})`;
  throw mismatch(`the shape of ${call}`, formatShape(inferred), formatShape(shape));
}

export const verifyWellFormed = (shape: Shape): void => new ShapeChecker().check(shape);

function subshape(what: string, shape: Shape, index: ShapeIndex): Shape {
  return index.reduce((outer, i) => {
    if (outer.kind === "tuple" && outer.elements[i]) return outer.elements[i];
    throw invalidArgument(`input_output_alias: ${what}, ${formatShape(shape)}, has no element {${index}}`);
  }, shape);
}

function verifyAliases({ entry, inputOutputAlias }: HloModule): void {
  const parameters = entry.parameters();
  const taken = new Set<string>();
  for (const { outputIndex, parameterNumber, parameterIndex } of inputOutputAlias) {
    const parameter = parameters[parameterNumber];
    if (!parameter) {
      throw invalidArgument(
        `input_output_alias names parameter ${parameterNumber}, but there are ${parameters.length}`,
      );
    }
    const output = subshape("the result", entry.root.shape, outputIndex);
    const input = subshape(`parameter ${parameterNumber}`, parameter.shape, parameterIndex);
    const places = [`output {${outputIndex}}`, `parameter ${parameterNumber} {${parameterIndex}}`];
    if (byteSize(output) !== byteSize(input)) {
      const sizes = `${formatShape(output)} and ${formatShape(input)}`;
      throw invalidArgument(`input_output_alias: expected ${places.join(" and ")} to be of one size, got ${sizes}`);
    }
    for (const place of places) {
      if (taken.has(place)) throw invalidArgument(`input_output_alias names ${place} twice`);
      taken.add(place);
    }
  }
}
