import type { Computation, Instruction } from "@hloom/hlo";
import { getOrCreate } from "../maps.js";
import { hasSideEffect } from "../queries.js";
import { AliasAnalysis, type HloValue } from "./alias-analysis.js";
import { inputValues, type ResultSlot } from "./result-slots.js";

/** For each instruction that would like to overwrite a value, the other readers of that value. */
function readersToWaitFor(computation: Computation, slots: readonly ResultSlot[]): Map<Instruction, Instruction[]> {
  const analysis = new AliasAnalysis(computation);
  const inputs = inputValues(computation, analysis);
  const writers = new Map<HloValue, Instruction>();
  for (const [i, slot] of slots.entries()) {
    if (slot.kind === "input") writers.set(inputs[slot.input], analysis.originOf(analysis.results[i]).instruction);
  }
  for (const { overwrites, instruction } of analysis.defined) if (overwrites) writers.set(overwrites, instruction);
  const waits = new Map<Instruction, Instruction[]>();
  for (const [{ readers }, writer] of writers) {
    if (writer.opcode === "parameter" || writer.opcode === "constant") continue;
    const list = getOrCreate(waits, writer, () => []);
    for (const reader of readers) if (reader !== writer) list.push(reader);
  }
  return waits;
}

/**
 * Keeps the program's order, which is depth first and so keeps few values alive, but holds an update in place back
 * until the old value has been read. Where a reader needs the update, the update goes first, and costs a copy.
 */
export function schedule(computation: Computation, slots: readonly ResultSlot[]): void {
  const waits = readersToWaitFor(computation, slots);
  if (waits.size === 0) return;
  const done = new Set<Instruction>();
  const pending = new Map<Instruction, number>();
  const waiting = new Map<Instruction, Instruction[]>();
  const run = (first: Instruction): void => {
    const ready = [first];
    for (const instruction of ready) {
      done.add(instruction);
      for (const waiter of waiting.get(instruction) ?? []) {
        const left = (pending.get(waiter) ?? 0) - 1;
        pending.set(waiter, left);
        if (left === 0 && !done.has(waiter)) ready.push(waiter);
      }
    }
  };

  let lastEffect: Instruction[] = [];
  for (const instruction of computation.instructions) {
    const effect = hasSideEffect(instruction);
    const before = [...instruction.operands, ...(waits.get(instruction) ?? []), ...(effect ? lastEffect : [])].filter(
      (other) => !done.has(other),
    );
    if (effect) lastEffect = [instruction];
    pending.set(instruction, before.length);
    for (const other of before) getOrCreate(waiting, other, () => []).push(instruction);
    if (before.length === 0) run(instruction);
  }
  // The earliest one left waits only for readers, as its operands stand before it.
  for (const instruction of computation.instructions) if (!done.has(instruction)) run(instruction);
  computation.instructions = [...done];
}
