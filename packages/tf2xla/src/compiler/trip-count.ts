import type { Instruction, XlaOp } from "@hloom/hlo";
import { evaluateInstruction } from "@hloom/interpreter";
import { type HostArray, isInteger, type Literal } from "@hloom/shape";
import { postOrder } from "../graph/order.js";
import type { Tracer } from "./tracer.js";

/** The interpreter takes some microseconds for each. A longer loop keeps the condition that it has. */
const MAX_STEPS = 20_000;
const COUNTING = new Set(
  "add subtract multiply minimum maximum negate compare and or not select convert reshape".split(" "),
);

/** One array of a loop's state. */
export interface Slot {
  readonly initial: XlaOp;
  readonly placeholder: XlaOp;
  readonly next: XlaOp;
}

export interface CountedLoop {
  readonly trips: number;
  /** Of the slots that count along. */
  readonly finalValues: ReadonlyMap<Slot, HostArray>;
}

const isCounter = ({ shape }: Instruction): boolean =>
  shape.kind === "array" && shape.dimensions.length === 0 && (shape.dtype === "pred" || isInteger(shape.dtype));

/**
 * Runs the integer scalars of a loop, if its condition depends on nothing else. TensorFlow's conditions join several
 * tests, which would hide the count from the compiler.
 */
export function countTrips(
  tracer: Tracer,
  since: number,
  test: XlaOp,
  slots: readonly Slot[],
): CountedLoop | undefined {
  const slotOf = new Map(slots.map((slot) => [slot.placeholder.instruction, slot]));
  const values = new Map<Instruction, Literal>();
  const unknown = new Set<Instruction>();
  const users = new Map<Instruction, Instruction[]>();
  const dependencies = (instruction: Instruction): readonly Instruction[] => {
    const slot = slotOf.get(instruction);
    const value = isCounter(instruction) ? tracer.valueOfOp(slot?.initial ?? { instruction }) : undefined;
    if (value) values.set(instruction, value);
    if (value) return slot ? [slot.next.instruction] : [];
    if (isCounter(instruction) && COUNTING.has(instruction.opcode) && tracer.timeOf(instruction) >= since)
      return instruction.operands;
    unknown.add(instruction);
    return [];
  };
  const reached = postOrder([test.instruction, ...slotOf.keys()], (instruction) => {
    const operands = dependencies(instruction);
    for (const operand of operands) {
      if (!users.has(operand)) users.set(operand, []);
      users.get(operand)?.push(instruction);
    }
    return operands;
  });
  for (const instruction of unknown) for (const user of users.get(instruction) ?? []) unknown.add(user);
  if (unknown.has(test.instruction)) return undefined;

  const counters = slots.filter(({ placeholder }) => !unknown.has(placeholder.instruction));
  const steps = reached
    .filter((instruction) => !unknown.has(instruction) && !values.has(instruction))
    .sort((a, b) => tracer.timeOf(a) - tracer.timeOf(b));
  const read = (instruction: Instruction) => values.get(instruction) as HostArray;
  for (let trips = 0; trips * (steps.length + 1) <= MAX_STEPS; trips++) {
    for (const step of steps) values.set(step, evaluateInstruction(step, step.operands.map(read)));
    if (!read(test.instruction).data[0])
      return { trips, finalValues: new Map(counters.map((slot) => [slot, read(slot.placeholder.instruction)])) };
    const next = counters.map((slot) => read(slot.next.instruction));
    for (const [i, { placeholder }] of counters.entries()) values.set(placeholder.instruction, next[i]);
  }
  return undefined;
}
