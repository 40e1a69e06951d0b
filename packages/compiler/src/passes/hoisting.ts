/** What loop-invariant code motion and the prepare program share: finding the work that is worth doing once. */
import {
  type Computation,
  type ComputationBuilder,
  calledComputations,
  cloneComputation,
  cloneInstruction,
  type Instruction,
} from "@hloom/hlo";
import { byteSize } from "@hloom/shape";
import { isPrologue, isView } from "../fusion/fusible.js";
import { heroKind } from "../kernel/hero.js";
import { lookUp } from "../maps.js";
import { hasSideEffect } from "../queries.js";
import { knownTripCount } from "./while-loop.js";

/** A value past this size that is also this much larger than its sources is cheaper to recompute than to keep. */
const MAX_FREE_BYTES = 16 * 1024;
const MAX_GROWTH = 1.5;

/** It neither calls the user's code nor might run for ever. */
function canMove(instruction: Instruction): boolean {
  const { opcode } = instruction;
  if (
    (opcode === "custom-call" && !heroKind(instruction)) ||
    opcode === "parameter" ||
    (opcode === "while" && knownTripCount(instruction) === undefined)
  )
    return false;
  return calledComputations(instruction).every(({ instructions }) =>
    instructions.every((inner) => inner.opcode === "parameter" || canMove(inner)),
  );
}

/** The instructions that depend only on constants and on those for which `isSource` holds. */
export function invariantInstructions(
  computation: Computation,
  isSource: (instruction: Instruction) => boolean,
): Set<Instruction> {
  const invariant = new Set<Instruction>();
  for (const instruction of computation.instructions) {
    const derived =
      instruction !== computation.root &&
      instruction.operands.every((operand) => invariant.has(operand)) &&
      canMove(instruction);
    if (derived || isSource(instruction)) invariant.add(instruction);
  }
  return invariant;
}

/** The invariant arrays to compute beforehand: the last ones on each path that are worth their memory. */
export function hoistingFrontier(
  computation: Computation,
  isSource: (instruction: Instruction) => boolean,
): Instruction[] {
  const invariant = invariantInstructions(computation, isSource);
  const sourceBytes = new Map<Instruction, number>();
  for (const instruction of invariant) {
    const own = byteSize(instruction.shape);
    const isOrigin = instruction.opcode === "constant" || isSource(instruction) || heroKind(instruction) !== undefined;
    const inherited = isOrigin
      ? own
      : instruction.operands.reduce((sum, operand) => sum + lookUp(sourceBytes, operand), 0);
    sourceBytes.set(instruction, Math.min(own, inherited));
  }

  // Behind a barrier is a packed operand, and after it the views and the prologue through which a kernel reads that.
  const packed = new Set<Instruction>();
  const unpacking = new Set<Instruction>();
  for (const instruction of computation.instructions) {
    const { opcode, operands } = instruction;
    if (opcode === "opt-barrier") packed.add(operands[0].opcode === "reshape" ? operands[0].operands[0] : operands[0]);
    const unpacks = isView(instruction) || isPrologue(instruction);
    if (opcode === "opt-barrier" || (unpacks && unpacking.has(operands[0]))) unpacking.add(instruction);
  }
  const stays = (instruction: Instruction): boolean => {
    const { opcode, shape } = instruction;
    if (opcode === "constant" || opcode === "tuple" || unpacking.has(instruction) || isSource(instruction)) return true;
    if (opcode === "reshape" || opcode === "bitcast") return true;
    if (packed.has(instruction)) return false;
    if (opcode === "broadcast" || opcode === "iota") return true;
    if (opcode === "get-tuple-element") return false;
    return byteSize(shape) > Math.max(MAX_FREE_BYTES, MAX_GROWTH * lookUp(sourceBytes, instruction));
  };

  const needed = new Set([computation.root]);
  const frontier: Instruction[] = [];
  for (const instruction of computation.instructions.toReversed()) {
    if (!needed.has(instruction) && !hasSideEffect(instruction)) continue;
    if (invariant.has(instruction) && !stays(instruction)) frontier.push(instruction);
    else for (const operand of instruction.operands) needed.add(operand);
  }
  return frontier.reverse();
}

const deepCopy = (computation: Computation): Computation => cloneComputation(computation, deepCopy);

/** Copies `wanted` and what it depends on into `builder`, in the order of `instructions`. `outside` cuts the copy short. */
export function copyCone(
  builder: ComputationBuilder,
  instructions: readonly Instruction[],
  wanted: readonly Instruction[],
  outside: (instruction: Instruction) => Instruction | undefined = () => undefined,
): Instruction[] {
  const cone = new Set(wanted);
  for (const instruction of cone)
    if (!outside(instruction)) for (const operand of instruction.operands) cone.add(operand);
  const copies = new Map<Instruction, Instruction>();
  for (const instruction of instructions) {
    if (!cone.has(instruction)) continue;
    const operands = (): Instruction[] => instruction.operands.map((operand) => lookUp(copies, operand));
    copies.set(
      instruction,
      outside(instruction) ?? builder.append(cloneInstruction(instruction, operands(), deepCopy)),
    );
  }
  return wanted.map((instruction) => lookUp(copies, instruction));
}
