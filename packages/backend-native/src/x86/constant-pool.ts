import { type Address, CODE_START } from "./assembler.js";

export const POOL_ALIGNMENT = 64;

/** The constants of a module. They lie before its code and grow downwards, so each has its address at once. */
export class ConstantPool {
  #bytes = 0;
  readonly #entries = new Map<string, { readonly address: Address; readonly lanes: Uint8Array }>();

  /** `size` bytes, a power of two, that hold `lanes` over and over. */
  addressOf(lanes: readonly bigint[], laneBytes: number, size: number): Address {
    const key = `${size} ${laneBytes} ${lanes}`;
    let entry = this.#entries.get(key);
    if (!entry) {
      const words = new Uint8Array(BigUint64Array.from(lanes).buffer);
      const bytes = new Uint8Array(size);
      for (let at = 0, lane = 0; at < size; at += laneBytes, lane = (lane + 1) % lanes.length)
        bytes.set(words.subarray(8 * lane, 8 * lane + laneBytes), at);
      this.#bytes = (Math.ceil(this.#bytes / size) + 1) * size;
      entry = { address: { base: CODE_START, offset: -this.#bytes }, lanes: bytes };
      this.#entries.set(key, entry);
    }
    return entry.address;
  }

  finish(): Uint8Array {
    const bytes = new Uint8Array(Math.ceil(this.#bytes / POOL_ALIGNMENT) * POOL_ALIGNMENT);
    for (const { address, lanes } of this.#entries.values()) bytes.set(lanes, bytes.length + address.offset);
    return bytes;
  }
}
