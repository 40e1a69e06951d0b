import type { Computation, Instruction } from "@hloom/hlo";
import type { CustomCalls, HostRoutine } from "@hloom/linalg";
import { asArray, type HostArray, type Literal, type Shape, zeros } from "@hloom/shape";

/** Gives hloom's own routines, for FFTs and LAPACK. */
export type FindRoutine = (target: string) => HostRoutine | undefined;

/** What an op needs of the run that it is part of. */
export interface Evaluator {
  readonly customCalls: CustomCalls;
  readonly findRoutine: FindRoutine;
  call(computation: Computation, args: readonly Literal[]): Literal;
  evaluate(instruction: Instruction, operands: readonly Literal[]): Literal;
}

/** A new value of `shape`, all zeros. */
export function zerosOf(shape: Shape): Literal {
  if (shape.kind === "array") return zeros(shape.dtype, shape.dimensions);
  return shape.kind === "tuple" ? shape.elements.map(zerosOf) : [];
}

export function zeroArray(shape: Shape): HostArray {
  const { dtype, dimensions } = asArray(shape);
  return zeros(dtype, dimensions);
}
