import type { Instruction } from "@hloom/hlo";
import { type CustomCalls, findRoutine, type HostRoutine } from "@hloom/linalg";
import { callRoutine } from "@hloom/linalg/call-routine";
import {
  bytesOf,
  compatible,
  copyLiteral,
  flattenLiteral,
  type HostArray,
  type Literal,
  leafShapes,
  tupleShape,
} from "@hloom/shape";
import { unimplemented } from "@hloom/status";
import { type Evaluator, zerosOf } from "../evaluator.js";
import { topK } from "./sort.js";

/** Hints about sharding, layout and placement, which change no value on one device. */
const ANNOTATIONS: ReadonlySet<string> = new Set([
  "LayoutConstraint",
  "MoveToDevice",
  "MoveToHost",
  "SPMDFullToShardShape",
  "SPMDShardToFullShape",
  "Sharding",
  "annotate_device_placement",
  "xla.sdy.FuncResultSharding",
  "xla.sdy.GlobalToLocalShape",
  "xla.sdy.LocalToGlobalShape",
  "xla.sdy.PropagationBarrier",
]);

/** Whether an instruction returns its one operand, or the tuple of its operands. */
export function hasShapeOfOperands({ shape, operands }: Instruction): boolean {
  const shapes = operands.map((operand) => operand.shape);
  return (shapes.length === 1 && compatible(shape, shapes[0])) || compatible(shape, tupleShape(shapes));
}

export function passThrough({ shape, operands }: Instruction, values: readonly Literal[]): Literal {
  return operands.length === 1 && compatible(shape, operands[0].shape) ? values[0] : values;
}

/** Whether a custom call is an annotation such as `Sharding`, which returns its operand or the tuple of its operands. */
export const isIdentityCall = (call: Instruction<"custom-call">): boolean =>
  ANNOTATIONS.has(call.customCallTarget) && hasShapeOfOperands(call);

/** The `k` of a well-formed `TopK` custom call, which has it only in its shape. */
export function topKOfCall({ customCallTarget, shape, operands }: Instruction<"custom-call">): number | undefined {
  const input = operands[0]?.shape;
  if (customCallTarget !== "TopK" || operands.length !== 1 || input.kind !== "array") return undefined;
  const k = leafShapes(shape)[0]?.shape.dimensions.at(-1) ?? Infinity;
  if (k > (input.dimensions.at(-1) ?? 0)) return undefined;
  const values = { ...input, dimensions: input.dimensions.with(-1, k) };
  return compatible(shape, tupleShape([values, { ...values, dtype: "s32" }])) ? k : undefined;
}

export const routineFor = (target: string, customCalls: CustomCalls): HostRoutine | undefined =>
  Object.hasOwn(customCalls, target) ? customCalls[target] : findRoutine(target);

/** Whether a target can be run, judged by its name alone. */
export const isKnownCallTarget = (target: string, customCalls: CustomCalls): boolean =>
  ANNOTATIONS.has(target) || target === "TopK" || routineFor(target, customCalls) !== undefined;

export function customCall(
  call: Instruction<"custom-call">,
  operands: readonly Literal[],
  evaluator: Evaluator,
): Literal {
  if (isIdentityCall(call)) return passThrough(call, operands);
  const k = topKOfCall(call);
  if (k !== undefined) return topK(operands[0] as HostArray, k, true);
  const routine = routineFor(call.customCallTarget, evaluator.customCalls);
  if (!routine) throw unimplemented(`the custom call "${call.customCallTarget}" is not implemented`);
  const result = zerosOf(call.shape);
  const arrays = flattenLiteral(result);
  // Values share memory with each other and with the caller, and a routine may write to what it is given, or keep it.
  const [inputs, blanks] = [
    flattenLiteral(operands).map((array) => copyLiteral(array)),
    arrays.map((array) => copyLiteral(array)),
  ];
  const outputs = callRoutine(call.customCallTarget, routine, inputs, blanks, call.backendConfig ?? "");
  for (const [i, array] of arrays.entries()) bytesOf(array).set(bytesOf({ ...array, data: outputs[i] }));
  return result;
}
