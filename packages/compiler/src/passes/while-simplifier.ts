import {
  type Computation,
  type ComputationBuilder,
  cloneInstruction,
  dtypeOf,
  type Instruction,
  rewrite,
} from "@hloom/hlo";
import { integerRange, isInteger } from "@hloom/shape";
import { hasSideEffect, splatValue } from "../queries.js";
import { eliminateDeadCode } from "./dce.js";
import { isInvariantSlot, type Loop, slotRead, tripCountConfig, withSlots } from "./while-loop.js";

/** The slots that the condition, a side effect or one of `wanted` depends on. */
function liveSlots({ condition, body }: Loop, wanted: readonly number[]): number[] {
  const slots = new Set(wanted);
  const effects = [...condition.instructions, ...body.instructions].filter(hasSideEffect);
  const reached = new Set([condition.root, ...effects, ...wanted.map((slot) => body.root.operands[slot])]);
  for (const instruction of reached) {
    const slot = slotRead(instruction);
    if (slot === undefined) for (const operand of instruction.operands) reached.add(operand);
    else {
      slots.add(slot);
      reached.add(body.root.operands[slot]);
    }
  }
  return [...slots].sort((a, b) => a - b);
}

/** Copies the scalar constants and splats that the loop only passes round into it, where they can fold. */
function sinkConstants(loop: Loop): boolean {
  const initial = loop.operands[0].operands;
  const sinks = initial.map((value, slot) => isInvariantSlot(loop.body, slot) && splatValue(value) !== undefined);
  if (!sinks.includes(true)) return false;
  const copy = (value: Instruction, builder: ComputationBuilder): Instruction =>
    builder.append(
      cloneInstruction(
        value,
        value.operands.map((operand) => copy(operand, builder)),
      ),
    );
  for (const computation of [loop.condition, loop.body]) {
    rewrite(computation, (instruction, builder) => {
      const slot = slotRead(instruction);
      return slot !== undefined && sinks[slot] ? copy(initial[slot], builder) : undefined;
    });
  }
  return true;
}

/** Takes out of each loop's state what is constant or never used, and reads invariant results from before the loop. */
export function simplifyWhileLoops(computation: Computation): boolean {
  if (!computation.instructions.some(({ opcode }) => opcode === "while")) return false;
  const users = computation.users();
  return rewrite(computation, (loop, builder) => {
    if (loop.opcode !== "while") return undefined;
    const read = (users.get(loop) ?? []).flatMap((user) => (user.opcode === "get-tuple-element" ? [user.index] : []));
    const wanted = read.filter((slot) => !isInvariantSlot(loop.body, slot));
    const sunk = sinkConstants(loop);
    const kept = liveSlots(loop, wanted);
    if (!sunk && wanted.length === read.length && kept.length === loop.operands[0].operands.length) return undefined;
    const result = withSlots(builder, loop, kept);
    eliminateDeadCode(loop.condition);
    eliminateDeadCode(loop.body);
    return result;
  });
}

/** For `i = start; i < limit; i += step` with constants, where the counter cannot overflow. */
export function tripCount({ condition, body, operands }: Loop): bigint | undefined {
  const test = condition.root;
  if (test.opcode !== "compare" || test.direction !== "LT" || condition.instructions.some(hasSideEffect))
    return undefined;
  const slot = slotRead(test.operands[0]);
  if (slot === undefined || !isInteger(dtypeOf(test.operands[0]))) return undefined;
  const next = body.root.operands[slot];
  if (next.opcode !== "add" || slotRead(next.operands[0]) !== slot) return undefined;
  const known = [operands[0].operands[slot], test.operands[1], next.operands[1]].map(splatValue);
  if (known.includes(undefined)) return undefined;
  const [start, limit, step] = known.map((value) => BigInt(value ?? 0));
  if (step <= 0n) return undefined;
  const trips = limit > start ? (limit - start + step - 1n) / step : 0n;
  return start + trips * step <= integerRange(dtypeOf(next))[1] ? trips : undefined;
}

/** Notes the trip count of each counted loop, as XLA does, in its backend config. */
export function annotateTripCounts(computation: Computation): boolean {
  for (const loop of computation.instructions) {
    if (loop.opcode !== "while") continue;
    const trips = tripCount(loop);
    loop.backendConfig = trips === undefined ? undefined : tripCountConfig(trips);
  }
  return false;
}
