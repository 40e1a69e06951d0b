import { type Computation, ComputationBuilder, type Instruction, rewrite } from "@hloom/hlo";
import { getOrCreate } from "../maps.js";
import { AliasAnalysis, type HloValue } from "./alias-analysis.js";
import { inputValues, type ResultSlot } from "./result-slots.js";

const copyOf = (builder: ComputationBuilder, operand: Instruction): Instruction =>
  builder.add({ opcode: "copy" }, [operand]);
const isComputed = ({ instruction: { opcode } }: HloValue): boolean => opcode !== "parameter" && opcode !== "constant";

/** An op that works in place gets a copy of what is not its to overwrite, or what is still to be read. */
function protectOverwrittenValues(computation: Computation, slots: readonly ResultSlot[]): void {
  const analysis = new AliasAnalysis(computation);
  const inputs = inputValues(computation, analysis);
  const writable = new Set(slots.flatMap((slot) => (slot.kind === "input" ? [inputs[slot.input]] : [])));
  const copied = new Map<Instruction, Set<number>>();
  for (const { instruction, index, position, overwrites } of analysis.defined) {
    if (!overwrites) continue;
    // A value's readers are in order, with an entry for each operand.
    const isReadAgain = overwrites.lastUse > position || overwrites.readers.at(-2) === instruction;
    if (isReadAgain || !(isComputed(overwrites) || writable.has(overwrites)))
      getOrCreate(copied, instruction, () => new Set()).add(index);
  }
  rewrite(computation, (instruction, builder) => {
    const places = copied.get(instruction);
    if (!places) return undefined;
    const protect = (operands: readonly Instruction[]): Instruction[] =>
      operands.map((operand, i) => (places.has(i) ? copyOf(builder, operand) : operand));
    instruction.operands =
      instruction.opcode === "while"
        ? [builder.tuple(protect(instruction.operands[0].operands))]
        : protect(instruction.operands);
    return undefined;
  });
}

/** A result is computed straight into its slot when it can be, and is copied there at the end when it cannot. */
function copyResultsIntoSlots(computation: Computation, slots: readonly ResultSlot[]): void {
  const analysis = new AliasAnalysis(computation);
  const inputs = inputValues(computation, analysis);
  // Each value of a chain dies where the next is made, so the last one tells when the memory is free.
  const latest = new Map(analysis.defined.map((value) => [analysis.originOf(value), value]));
  const origins = analysis.results.map((value) => analysis.originOf(value));
  const claimed = new Set<HloValue>();

  const misplaced = slots.map((slot, i) => {
    const origin = origins[i];
    if (slot.kind === "anywhere" || (slot.kind === "input" && origin === inputs[slot.input])) return false;
    if (!isComputed(origin) || claimed.has(origin)) return true;
    const occupant = slot.kind === "input" ? latest.get(inputs[slot.input]) : undefined;
    if (occupant && occupant.lastUse >= origin.position) {
      const isHandedOver =
        occupant.lastUse === origin.position &&
        occupant.position < origin.position &&
        analysis.mayShare(origin, occupant);
      if (!isHandedOver) return true;
    }
    claimed.add(origin);
    return false;
  });
  if (!misplaced.includes(true)) return;

  // What lies in a slot that is about to be filled is moved aside first, as when a loop swaps two of its values.
  const refilled = new Set(
    slots.flatMap((slot, i) => (misplaced[i] && slot.kind === "input" ? [inputs[slot.input]] : [])),
  );
  const builder = new ComputationBuilder();
  const sources = computation.root.operands.map((result, i) =>
    misplaced[i] && refilled.has(origins[i]) ? copyOf(builder, result) : result,
  );
  const root = builder.tuple(sources.map((source, i) => (misplaced[i] ? copyOf(builder, source) : source)));
  computation.instructions = [
    ...computation.instructions.filter((instruction) => instruction !== computation.root),
    ...builder.instructions,
  ];
  computation.root = root;
}

/** Adds the copies without which updating in place, and computing results into their slots, would lose a value. */
export function insertCopies(computation: Computation, slots: readonly ResultSlot[]): void {
  protectOverwrittenValues(computation, slots);
  copyResultsIntoSlots(computation, slots);
}
