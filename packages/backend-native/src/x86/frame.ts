import { HloomError } from "@hloom/status";
import { STACK_ALIGNMENT } from "./abi.js";
import { type Address, RSP } from "./assembler.js";
import type { FrameSlot, Virtual } from "./machine-ir.js";

/** Half of the stack that koffi calls on. */
const MAX_FRAME_BYTES = 1024 * 1024;

/** A kernel's stack slots. One is used again once its owner's last position has passed. */
export class Frame {
  #bytes = 0;
  readonly #owners: (Virtual | FrameSlot)[] = [];

  /** With room to read a whole vector from the last slot. */
  get bytes(): number {
    return this.#bytes && (Math.ceil(this.#bytes / STACK_ALIGNMENT) + 1) * STACK_ALIGNMENT;
  }

  homeOf(value: Virtual | FrameSlot, position: number): Address {
    value.home ??= this.#take(value, position);
    return value.home;
  }

  #take(value: Virtual | FrameSlot, position: number): Address {
    const { bytes } = value;
    const at = this.#owners.findIndex((owner) => owner.end < position && owner.bytes === bytes);
    if (at >= 0) return this.#owners.splice(at, 1, value)[0].home as Address;
    const alignment = Math.min(bytes, STACK_ALIGNMENT);
    const offset = Math.ceil(this.#bytes / alignment) * alignment;
    this.#bytes = offset + bytes;
    if (this.#bytes > MAX_FRAME_BYTES)
      throw new HloomError(
        "RESOURCE_EXHAUSTED",
        `A kernel needs over ${MAX_FRAME_BYTES / 1024} KiB of stack as native code. The "wasm" backend can run it.`,
      );
    this.#owners.push(value);
    return { base: RSP, offset };
  }
}
