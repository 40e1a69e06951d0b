import type { KernelBuffer, MemoryAccess, MemoryType, ValueType } from "@hloom/compiler/loop";
import { internalError } from "@hloom/status";
import { BITS, type Lane, laneOfBits } from "./scalars.js";

/** Buffers lie this far apart, so that an address that is only right modulo 2^32 is in none of them. */
const SPACING = 2 ** 40;
const POISON = 0x7b;

interface Element {
  readonly bytes: number;
  read(view: DataView, at: number): Lane;
  write(view: DataView, at: number, lane: Lane): void;
}

const element = (bytes: number, kind: "Int8" | "Uint8" | "Int16" | "Uint16" | "Int32"): Element => ({
  bytes,
  read: (view, at) => view[`get${kind}`](at, true),
  write: (view, at, lane) => view[`set${kind}`](at, Number(lane), true),
});
const LONG: Element = {
  bytes: 8,
  read: (view, at) => view.getBigInt64(at, true),
  write: (view, at, lane) => view.setBigInt64(at, BigInt(lane), true),
};
const ELEMENTS: Record<MemoryType, Element> = {
  s8: element(1, "Int8"),
  u8: element(1, "Uint8"),
  s16: element(2, "Int16"),
  u16: element(2, "Uint16"),
  i32: element(4, "Int32"),
  f32: element(4, "Int32"),
  i64: LONG,
  f64: LONG,
};

export const bufferStart = (buffer: KernelBuffer): number => SPACING * (buffer === "scratch" ? 1 : buffer + 2);

/** What one task can reach: the kernel's arguments, and scratch memory that starts as poison. */
export class TaskMemory {
  readonly #scratch: DataView;

  /** With `isRobust`, as in a shader, a read out of bounds is allowed, and gives poison. */
  constructor(
    private readonly args: readonly DataView[],
    scratchBytes: number,
    private readonly isRobust: boolean,
  ) {
    this.#scratch = new DataView(new Uint8Array(scratchBytes).fill(POISON).buffer);
  }

  /** Element `position` from `address`. */
  load(access: MemoryAccess, address: Lane, position: number, type: ValueType): Lane {
    const { view, at, isInside } = this.#locate(access, address, position);
    if (!isInside && this.isRobust) return laneOfBits(type, BigInt(POISON) * 0x0101010101010101n);
    if (!isInside) throw this.#outside("reads", access, view, at);
    const lane = ELEMENTS[access.element].read(view, at);
    return BITS[type] < 32 ? laneOfBits(type, BigInt(lane)) : lane;
  }

  store(access: MemoryAccess, address: Lane, position: number, lane: Lane): void {
    const { view, at, isInside } = this.#locate(access, address, position);
    if (!isInside) throw this.#outside("writes", access, view, at);
    ELEMENTS[access.element].write(view, at, lane);
  }

  #locate({ buffer, element, offset }: MemoryAccess, address: Lane, position: number) {
    const view = buffer === "scratch" ? this.#scratch : this.args[buffer];
    const { bytes } = ELEMENTS[element];
    const at = Number(address) - bufferStart(buffer) + offset + position * bytes;
    return { view, at, isInside: at >= 0 && at + bytes <= view.byteLength && at % bytes === 0 };
  }

  #outside(verb: string, { buffer, element }: MemoryAccess, view: DataView, at: number): Error {
    const place = buffer === "scratch" ? "its scratch memory" : `argument ${buffer}`;
    return internalError(`It ${verb} ${element} at byte ${at} of ${place}, which has ${view.byteLength}`);
  }
}
