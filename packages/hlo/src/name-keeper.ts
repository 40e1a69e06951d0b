import type { Computation } from "./ir/computation.js";
import type { Instruction } from "./ir/instruction.js";
import { computationsPostOrder } from "./ir/module.js";
import { hasDefaultName } from "./ir/new-instruction.js";
import { uniqueNames } from "./unique-names.js";

/** Gives each name once. A name that is asked for again gets a suffix. */
class NameUniquer {
  readonly #lastSuffix = new Map<string, number>();

  take(wanted: string): string {
    let name = wanted;
    let suffix = this.#lastSuffix.get(wanted) ?? 0;
    while (this.#lastSuffix.has(name)) name = `${wanted}.${++suffix}`;
    this.#lastSuffix.set(name, 0).set(wanted, suffix);
    return name;
  }
}

/**
 * Keeps one name for each instruction while passes change a module. A name is unique in the module, and never goes to
 * another instruction, even after its own is gone. Passes need not care: a copy of an instruction carries its `uniqueId`.
 */
export class NameKeeper {
  readonly #instructionNames = new NameUniquer();
  readonly #computationNames = new NameUniquer();
  /** By `uniqueId`. */
  readonly #holders: { readonly name: string; instruction: Instruction; seenInRound: number }[] = [];
  readonly #computations = new Map<string, Computation>();
  #round = 0;

  /** Starts from the names that `printHlo` gives. */
  constructor(entry: Computation) {
    const computations = computationsPostOrder(entry);
    const nameOf = uniqueNames(computations);
    for (const computation of computations) {
      this.#nameComputation(computation, nameOf(computation));
      for (const instruction of computation.instructions) this.#nameInstruction(instruction, nameOf(instruction));
    }
  }

  /** Names what is new. The first copy of something that is gone takes its place, and other copies get a suffix. */
  update(...entries: Computation[]): void {
    const round = ++this.#round;
    const computations = entries.flatMap((entry) => computationsPostOrder(entry).reverse());
    const newcomers: Instruction[] = [];
    for (const { instructions } of computations) {
      for (const instruction of instructions) {
        const holder = this.#holderOf(instruction);
        if (holder?.instruction === instruction) holder.seenInRound = round;
        else newcomers.push(instruction);
      }
    }
    for (const instruction of newcomers) {
      const holder = this.#holderOf(instruction);
      if (holder && holder.seenInRound < round) {
        holder.instruction = instruction;
        holder.seenInRound = round;
        instruction.name = holder.name;
      } else {
        const { name, opcode } = instruction;
        const own = hasDefaultName(instruction) ? `${opcode}.${this.#holders.length}` : name;
        this.#nameInstruction(instruction, holder?.name ?? own);
      }
    }
    this.#updateComputations(computations);
  }

  #updateComputations(computations: readonly Computation[]): void {
    const present = new Set(computations);
    for (const computation of computations) {
      const holder = this.#computations.get(computation.name);
      if (holder === computation) continue;
      if (holder && !present.has(holder)) this.#computations.set(computation.name, computation);
      else this.#nameComputation(computation, computation.name);
    }
  }

  #holderOf({ uniqueId }: Instruction) {
    return uniqueId === undefined ? undefined : this.#holders[uniqueId];
  }

  #nameInstruction(instruction: Instruction, wanted: string): void {
    const name = this.#instructionNames.take(wanted);
    instruction.name = name;
    instruction.uniqueId = this.#holders.push({ name, instruction, seenInRound: this.#round }) - 1;
  }

  #nameComputation(computation: Computation, wanted: string): void {
    computation.name = this.#computationNames.take(wanted);
    this.#computations.set(computation.name, computation);
  }
}
