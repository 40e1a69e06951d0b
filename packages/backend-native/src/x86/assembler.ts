import { internalError } from "@hloom/status";
import { type Form, operandBytes } from "./form.js";
import { CONDITIONS, type Condition, type FormName, formOf } from "./forms.js";

export const [RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15] = Array(16).keys();
/** As a base: the start of the code, which is reached relative to the instruction pointer. */
export const CODE_START = -1;

export interface Address {
  readonly base: number;
  readonly offset: number;
  /** A register that is added to the base. */
  readonly index?: number;
  /** Whether one element stands for every lane. */
  readonly broadcast?: boolean;
}

/** A register by its number within its bank, or memory. */
export type Physical = number | Address;

/** What EVEX can add to an instruction. */
export interface Masking {
  readonly mask: number;
  /** Whether the lanes that it leaves out become zero, or stay as they are. */
  readonly zeroes: boolean;
}

/** A jump whose target is not known yet. */
export interface ForwardJump {
  readonly end: number;
}

const PREFIX_BYTES = [0, 0x66, 0xf3, 0xf2];
const MAP_BYTES = [[], [0x0f], [0x0f, 0x38], [0x0f, 0x3a]];
const NOPS = [
  "90",
  "6690",
  "0f1f00",
  "0f1f4000",
  "0f1f440000",
  "660f1f440000",
  "0f1f8000000000",
  "0f1f840000000000",
].map((text) => (text.match(/../g) ?? []).map((byte) => Number.parseInt(byte, 16)));
const MAX_INSTRUCTION_BYTES = 15;

const fitsByte = (value: number): boolean => Number.isInteger(value) && value >= -128 && value < 128;
export const fitsInt32 = (value: number | bigint): boolean => value >= -(2 ** 31) && value < 2 ** 31;
/** Bit `bit` of a register's number, inverted as VEX and EVEX keep it. */
const inverted = (number: number, bit: number): number => (~number >> bit) & 1;

/** Encodes x86-64 instructions, one after another. */
export class Assembler {
  length = 0;
  #bytes = new Uint8Array(4096);

  finish(): Uint8Array {
    return this.#bytes.subarray(0, this.length);
  }

  op(name: FormName, size: number, operands: readonly Physical[] = [], immediate = 0): void {
    this.emit(formOf(name), size, operands, immediate);
  }

  /** `size` is that of a whole vector operand, or of a general one. */
  emit(form: Form, size: number, operands: readonly Physical[], immediate = 0, masking?: Masking): void {
    let reg = form.digit ?? 0;
    let vvvv = 0;
    let rm: Physical = 0;
    let memoryBytes = 1;
    let needsRex = false;
    let trailer = immediate;
    for (let i = 0; i < operands.length; i++) {
      const operand = operands[i];
      const { field, bank, bytes } = form.operands[i];
      // Without the prefix, these numbers name ah to bh.
      if (bank === "gpr" && bytes === 1 && typeof operand === "number" && operand >= RSP) needsRex = true;
      if (field === "rm") {
        rm = operand;
        memoryBytes = operandBytes(form.operands[i], size);
      } else if (typeof operand !== "number") throw internalError(`Operand ${i} of ${form.mnemonic} is no register`);
      else if (field === "reg") reg = operand;
      else if (field === "vvvv") vvvv = operand;
      else trailer = operand << 4;
    }
    const base = typeof rm === "number" ? rm : Math.max(rm.base, 0);
    const index = typeof rm === "number" ? 0 : (rm.index ?? 0);
    const broadcast = typeof rm !== "number" && rm.broadcast === true;
    const length = form.length ?? size;
    const needsEvex = length === 64 || (reg | vvvv | base) > 15 || masking !== undefined || broadcast;
    const isEvex = form.scheme === "EVEX" || needsEvex;
    if (needsEvex && form.scheme !== "EVEX" && form.scheme !== "AVX")
      throw internalError(`${form.mnemonic} has no EVEX form`);
    const w = Number(form.w === "W1" || (form.w === "EW1" && isEvex) || (form.w === "size" && size === 8));

    this.#reserve(MAX_INSTRUCTION_BYTES);
    if (form.scheme === "legacy") {
      const rex = (w << 3) | ((reg >> 3) << 2) | ((index >> 3) << 1) | (base >> 3);
      if (form.prefix) this.#byte(PREFIX_BYTES[form.prefix]);
      if (rex || needsRex) this.#byte(0x40 | rex);
      for (const byte of MAP_BYTES[form.map]) this.#byte(byte);
    } else {
      // EVEX keeps the fifth bit of a register in `rm` where an index has its fourth.
      const x = typeof rm === "number" ? inverted(rm, 4) : inverted(index, 3);
      const rxb = (inverted(reg, 3) << 7) | (x << 6) | (inverted(base, 3) << 5);
      const tail = ((~vvvv & 15) << 3) | form.prefix;
      const lengthBits = length >> 5;
      if (isEvex) {
        this.#byte(0x62);
        this.#byte(rxb | (inverted(reg, 4) << 4) | form.map);
        this.#byte((w << 7) | tail | 4);
        const masked = masking ? (Number(masking.zeroes) << 7) | masking.mask : 0;
        this.#byte(masked | (lengthBits << 5) | (Number(broadcast) << 4) | (inverted(vvvv, 4) << 3));
      } else if ((rxb & 0x60) === 0x60 && form.map === 1 && !w) {
        this.#byte(0xc5);
        this.#byte((rxb & 0x80) | tail | (lengthBits << 2));
      } else {
        this.#byte(0xc4);
        this.#byte(rxb | form.map);
        this.#byte((w << 7) | tail | (lengthBits << 2));
      }
    }
    this.#byte(form.opcode);
    if (typeof rm !== "number") {
      const step = !isEvex ? 1 : broadcast ? form.broadcast : memoryBytes;
      this.#address(reg & 7, rm, step, form.immediateBytes);
    } else if (operands.length > 0 || form.digit !== undefined) this.#byte(0xc0 | ((reg & 7) << 3) | (rm & 7));
    if (form.immediateBytes === 1) this.#byte(trailer);
    else if (form.immediateBytes === 4) this.#int32(trailer);
  }

  /** To `target`, which has been emitted. With `when` and `isTaken` false, it jumps unless the condition holds. */
  jumpBack(target: number, when?: Condition, isTaken = true): void {
    const distance = target - (this.length + 2);
    if (!fitsByte(distance)) {
      this.land(this.jump(when, isTaken), target);
      return;
    }
    this.#reserve(2);
    this.#byte(when ? 0x70 | (CONDITIONS[when] ^ Number(!isTaken)) : 0xeb);
    this.#byte(distance);
  }

  jump(when?: Condition, isTaken = true): ForwardJump {
    this.#reserve(6);
    if (when) this.#byte(0x0f);
    this.#byte(when ? 0x80 | (CONDITIONS[when] ^ Number(!isTaken)) : 0xe9);
    this.#int32(0);
    return { end: this.length };
  }

  land({ end }: ForwardJump, target = this.length): void {
    const { length } = this;
    this.length = end - 4;
    this.#int32(target - end);
    this.length = length;
  }

  align(boundary: number): void {
    this.#reserve(boundary);
    while (this.length % boundary !== 0) {
      const gap = boundary - (this.length % boundary);
      for (const byte of NOPS[Math.min(gap, NOPS.length) - 1]) this.#byte(byte);
    }
  }

  /** A short displacement counts in units of `step`. */
  #address(reg: number, { base, index, offset }: Address, step: number, bytesAfter: number): void {
    if (!fitsInt32(offset)) throw internalError(`An offset of ${offset} bytes cannot be encoded`);
    if (base === CODE_START) {
      this.#byte((reg << 3) | 5);
      this.#int32(offset - (this.length + 4 + bytesAfter));
      return;
    }
    // With no displacement, the number of rbp means that there is no base. That of rsp means that a SIB byte follows.
    const mode = offset === 0 && (base & 7) !== RBP ? 0 : fitsByte(offset / step) ? 1 : 2;
    const hasSib = index !== undefined || (base & 7) === RSP;
    this.#byte((mode << 6) | (reg << 3) | (hasSib ? RSP : base & 7));
    if (hasSib) this.#byte((((index ?? RSP) & 7) << 3) | (base & 7));
    if (mode === 1) this.#byte(offset / step);
    else if (mode === 2) this.#int32(offset);
  }

  #reserve(count: number): void {
    if (this.length + count <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * this.#bytes.length + count);
    larger.set(this.#bytes);
    this.#bytes = larger;
  }

  #byte(value: number): void {
    this.#bytes[this.length++] = value;
  }

  #int32(value: number): void {
    for (let shift = 0; shift < 32; shift += 8) this.#byte(value >> shift);
  }
}
