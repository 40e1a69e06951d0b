import type { Instruction } from "@hloom/hlo";
import type { CustomCalls, HostData } from "@hloom/linalg";
import { refusePromise, startRoutine } from "@hloom/linalg/call-routine";
import { callbackRoutine, isPythonCallback, type MessageFormatter } from "@hloom/linalg/python-callback";
import { isRoutineTarget } from "@hloom/linalg/targets";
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
import { formatMessage } from "@hloom/shape/format-message";
import { unimplemented } from "@hloom/status";
import { finish, type Steps } from "../control-flow.js";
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

export const hasRoutine = (target: string, customCalls: CustomCalls): boolean =>
  isPythonCallback(target) ||
  (Object.hasOwn(customCalls, target) ? customCalls[target] !== undefined : isRoutineTarget(target));

/** The `path:line` of a Python callback, which it is known by. Any other call has none. */
export const callbackSource = ({ customCallTarget, metadata }: Instruction<"custom-call">): string =>
  isPythonCallback(customCallTarget) && metadata?.sourceFile ? `${metadata.sourceFile}:${metadata.sourceLine}` : "";

/** Whether a target can be run, judged by its name alone. */
export const isKnownCallTarget = (target: string, customCalls: CustomCalls): boolean =>
  ANNOTATIONS.has(target) || target === "TopK" || hasRoutine(target, customCalls);

/** Pauses with the promise of a routine that is asynchronous. */
export function* customCallSteps(
  call: Instruction<"custom-call">,
  operands: readonly Literal[],
  { customCalls, findRoutine }: Evaluator,
): Steps {
  if (isIdentityCall(call)) return passThrough(call, operands);
  const k = topKOfCall(call);
  if (k !== undefined) return topK(operands[0] as HostArray, k, true);
  const { customCallTarget: target, backendConfig: config = "" } = call;
  if (!hasRoutine(target, customCalls)) throw unimplemented(`the custom call "${target}" is not implemented`);
  const fixed = Object.hasOwn(customCalls, target) ? customCalls[target] : findRoutine(target);
  const { name, routine } = fixed
    ? { name: target, routine: fixed }
    : callbackRoutine(config, callbackSource(call), customCalls, formatMessage as MessageFormatter);
  const result = zerosOf(call.shape);
  const arrays = flattenLiteral(result);
  // Values share memory with each other and with the caller, and a routine may write to what it is given, or keep it.
  const [inputs, blanks] = [
    flattenLiteral(operands).map((array) => copyLiteral(array)),
    arrays.map((array) => copyLiteral(array)),
  ];
  const started = startRoutine(name, routine, inputs, blanks, config, !fixed || arrays.length > 0);
  const outputs = started instanceof Promise ? yield* waitFor(name, started, arrays.length > 0) : started;
  for (const [i, array] of arrays.entries()) bytesOf(array).set(bytesOf({ ...array, data: outputs[i] }));
  return result;
}

/** Whoever takes the steps may wait for the promise that it is given, or go on at once. */
function* waitFor(name: string, pending: Promise<HostData[]>, isNeeded: boolean): Generator<Promise<void>, HostData[]> {
  const settled: PromiseSettledResult<HostData[]>[] = [];
  yield Promise.allSettled([pending]).then(([outcome]) => void settled.push(outcome));
  const outcome = settled.at(0);
  if (outcome?.status === "rejected") throw outcome.reason;
  if (!outcome && isNeeded) throw refusePromise(name, pending);
  return outcome?.value ?? [];
}

export const customCall = (
  call: Instruction<"custom-call">,
  operands: readonly Literal[],
  evaluator: Evaluator,
): Literal => finish(customCallSteps(call, operands, evaluator));
