/** What the passes on loops share. After tuple flattening, a loop's state is one flat tuple of slots. */
import { type Computation, type ComputationBuilder, type Instruction, rewrite } from "@hloom/hlo";
import { tupleShape } from "@hloom/shape";

export type Loop = Instruction<"while">;

/** The slot of its computation's parameter that `instruction` reads. */
export const slotRead = (instruction: Instruction): number | undefined =>
  instruction.opcode === "get-tuple-element" && instruction.operands[0].opcode === "parameter"
    ? instruction.index
    : undefined;

/** Whether the body hands the slot on unchanged. */
export const isInvariantSlot = (body: Computation, slot: number): boolean =>
  slotRead(body.root.operands[slot]) === slot;

export const tripCountConfig = (trips: number | bigint): string =>
  JSON.stringify({ known_trip_count: { n: String(trips) } });

export const knownTripCount = ({ backendConfig }: Instruction): number | undefined =>
  backendConfig ? Number(JSON.parse(backendConfig).known_trip_count.n) : undefined;

/** A new invariant slot: its value outside the loop, and the instruction of the body that now reads it instead. */
export interface AddedSlot {
  readonly outside: Instruction;
  readonly inside: Instruction;
}

/**
 * Builds `loop` again with the slots in `kept`, then `added`. Nothing live may read another. Returns a tuple
 * in the old order, in which a dropped or invariant slot has its initial value.
 */
export function withSlots(
  builder: ComputationBuilder,
  loop: Loop,
  kept: readonly number[],
  added: readonly AddedSlot[] = [],
): Instruction {
  const initial = loop.operands[0].operands;
  const invariant = initial.map((_, slot) => isInvariantSlot(loop.body, slot));
  const state = builder.tuple([...kept.map((slot) => initial[slot]), ...added.map(({ outside }) => outside)]);
  const renumbered = new Map(kept.map((slot, i) => [slot, i]));
  const hoisted = new Map(added.map(({ inside }, i) => [inside, kept.length + i]));

  for (const computation of [loop.condition, loop.body]) {
    const [parameter] = computation.parameters();
    parameter.shape = state.shape;
    computation.instructions = [
      parameter,
      ...computation.instructions.filter((instruction) => instruction !== parameter),
    ];
    rewrite(computation, (instruction, inner) => {
      const slot = slotRead(instruction);
      const place = hoisted.get(instruction) ?? (slot === undefined ? undefined : renumbered.get(slot));
      if (place !== undefined) return inner.getTupleElement(parameter, place);
      if (instruction !== loop.body.root) return undefined;
      return inner.tuple([
        ...kept.map((i) => instruction.operands[i]),
        ...added.map((_, i) => inner.getTupleElement(parameter, kept.length + i)),
      ]);
    });
  }
  const rebuilt = builder.append({
    ...loop,
    operands: [state],
    shape: tupleShape(state.operands.map(({ shape }) => shape)),
  });
  return builder.tuple(
    initial.map((value, slot) => {
      const place = renumbered.get(slot);
      return place === undefined || invariant[slot] ? value : builder.getTupleElement(rebuilt, place);
    }),
  );
}
