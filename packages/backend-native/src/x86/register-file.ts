import { internalError } from "@hloom/status";
import { ARGUMENTS_REGISTER } from "./abi.js";
import { type Assembler, type Physical, RSP } from "./assembler.js";
import type { Bank } from "./form.js";
import type { FormName } from "./forms.js";
import { Frame } from "./frame.js";
import { type LiveSet, NO_REGISTER, type Virtual } from "./machine-ir.js";

const LOADS: Record<Bank, FormName> = { gpr: "mov", vector: "vmovups", mask: "kmovq" };
const STORES: Record<Bank, FormName> = { gpr: "mov_store", vector: "vmovups_store", mask: "kmovq_store" };

/** Which value is in which register at some point, and whether its home holds it too. */
export type Assignment = readonly { readonly value: Virtual; readonly register: number; readonly isSaved: boolean }[];

const upTo = (count: number): number[] => [...Array(count).keys()];

/** What the registers hold as the code is emitted, and the moves that change that. None of them touches the flags. */
export class RegisterFile {
  readonly frame = new Frame();
  /** Of the step that is being emitted. */
  position = 0;
  readonly usable: Readonly<Record<Bank, readonly number[]>>;
  readonly #held: Record<Bank, (Virtual | undefined)[]> = { gpr: [], vector: [], mask: [] };

  constructor(
    private readonly assembler: Assembler,
    vectorRegisters: number,
  ) {
    this.usable = {
      gpr: upTo(16).filter((register) => register !== RSP && register !== ARGUMENTS_REGISTER),
      vector: upTo(vectorRegisters),
      // k0 cannot mask an instruction.
      mask: upTo(8).slice(1),
    };
  }

  /** The values that are in registers. */
  residents(): Virtual[] {
    const { gpr, vector, mask } = this.#held;
    return gpr.concat(vector, mask).filter((value) => value !== undefined);
  }

  /** Where `value` can be read now. */
  placeOf(value: Virtual): Physical {
    return value.register === NO_REGISTER ? this.frame.homeOf(value, this.position) : value.register;
  }

  bind(value: Virtual, register: number, isSaved: boolean): void {
    this.#held[value.bank][register] = value;
    value.register = register;
    value.lastRegister = register;
    value.isSaved = isSaved;
  }

  /** Frees its register, and stores nothing. */
  release(value: Virtual): void {
    if (value.register === NO_REGISTER) return;
    this.#held[value.bank][value.register] = undefined;
    value.register = NO_REGISTER;
    value.isSaved = true;
  }

  save(value: Virtual): void {
    if (value.isSaved) return;
    this.assembler.op(STORES[value.bank], value.bytes, [this.frame.homeOf(value, this.position), value.register]);
    value.isSaved = true;
  }

  evict(value: Virtual): void {
    this.save(value);
    this.release(value);
  }

  /** Copies `value` into a register, which it is not bound to by that. */
  copy(value: Virtual, register: number): void {
    const { bank, bytes, immediate } = value;
    if (bank === "vector" && immediate === 0) this.assembler.op("vxorps", 16, [register, register, register]);
    else if (value.register === NO_REGISTER && immediate !== undefined)
      this.assembler.op("mov_imm", immediate < 0 ? 8 : 4, [register], immediate);
    else this.assembler.op(LOADS[bank], bytes, [register, this.placeOf(value)]);
  }

  /** A free register for `value`. If there is none, the value that is needed last gives up its own, unless it is `kept`. */
  take(value: Virtual, kept: readonly Virtual[]): number {
    const held = this.#held[value.bank];
    const wanted = (value.hint ?? value).lastRegister;
    if (wanted !== NO_REGISTER && !held[wanted]) return wanted;
    let victim: Virtual | undefined;
    for (const register of this.usable[value.bank]) {
      const holder = held[register];
      if (!holder) return register;
      if ((!victim || holder.nextUse > victim.nextUse) && !kept.includes(holder)) victim = holder;
    }
    if (!victim) throw internalError(`An instruction needs more ${value.bank} registers than there are`);
    const { register } = victim;
    this.evict(victim);
    return register;
  }

  /** Whether two registers, of which a result may take one, can be had until `position` with nothing to store. */
  canSpare(bank: Bank, position: number): boolean {
    const held = this.#held[bank];
    let count = 0;
    for (const register of this.usable[bank]) {
      const holder = held[register];
      if (!holder || (holder.isSaved && holder.nextUse > position)) count++;
    }
    return count >= 2;
  }

  /** Makes sure that `value` is in a register. */
  fetch(value: Virtual, kept: readonly Virtual[]): number {
    if (value.register !== NO_REGISTER) return value.register;
    const register = this.take(value, kept);
    this.copy(value, register);
    this.bind(value, register, true);
    return register;
  }

  /** At an edge of a branch or a loop: frees the registers of what is dead there. */
  keepLive(live: LiveSet): void {
    for (const value of this.residents()) {
      const nextUse = live.get(value);
      if (nextUse === undefined) this.release(value);
      else value.nextUse = nextUse;
    }
  }

  snapshot(): Assignment {
    return this.residents().map((value) => ({ value, register: value.register, isSaved: value.isSaved }));
  }

  /** Goes on from another point in the code, at which `assignment` held. */
  restore(assignment: Assignment): void {
    for (const value of this.residents()) this.release(value);
    for (const { value, register, isSaved } of assignment) this.bind(value, register, isSaved);
  }

  /** Emits the stores, moves and loads after which `target` holds, so that two paths can meet. */
  conformTo(target: Assignment): void {
    for (const value of this.residents()) {
      const wanted = target.find((entry) => entry.value === value);
      if (!wanted) this.evict(value);
      else if (wanted.isSaved) this.save(value);
    }
    let misplaced = target.filter(
      ({ value, register }) => value.register !== NO_REGISTER && value.register !== register,
    );
    while (misplaced.length > 0) {
      const ready = misplaced.find(({ value, register }) => !this.#held[value.bank][register]);
      const { value, register } = ready ?? misplaced[0];
      if (ready) {
        const { isSaved } = value;
        this.copy(value, register);
        this.release(value);
        this.bind(value, register, isSaved);
        // A circle of moves is broken by way of memory.
      } else this.evict(value);
      misplaced = misplaced.filter((entry) => entry.value !== value);
    }
    for (const { value, register } of target) if (value.register === NO_REGISTER) this.copy(value, register);
    this.restore(target);
  }
}
