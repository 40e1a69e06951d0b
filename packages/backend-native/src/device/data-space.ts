import { FreeList } from "@hloom/runtime";
import { type Libc, MADV_DONTNEED, MADV_HUGEPAGE, PAGE_BYTES, PROT_READ, PROT_WRITE } from "./libc.js";

const GROWTH_BYTES = 64 * 2 ** 20;
/** A page that went back to the system costs a fault and its zeroing at its next use, so one between two runs stays. */
const KEEP_MS = 1000;
const MIN_BYTES_TO_RETURN_AT_ONCE = 2 ** 20;
/** Below this, huge pages would only make a small program larger. */
const SMALL_PAGES_BYTES = 2 * 2 ** 20;

export interface Block {
  readonly address: number;
  readonly length: number;
  /** Whether one of its length was freed just before it was taken, as a run's temporaries are. */
  readonly recurs: boolean;
}

/**
 * A reserved range of addresses for arrays. A large block goes back to the system as it is freed, unless it recurs. All
 * that is free goes back within a second.
 */
export class DataSpace {
  readonly #ranges = new FreeList();
  readonly #freedLengths = new Set<number>();
  /** How far it can be read and written. */
  #reach = 0;
  #timer: NodeJS.Timeout | undefined;
  #wasUsed = false;

  constructor(
    private readonly libc: Libc,
    private readonly start: number,
    readonly size: number,
  ) {
    libc.madvise(start + SMALL_PAGES_BYTES, size - SMALL_PAGES_BYTES, MADV_HUGEPAGE);
  }

  take(length: number): Block | undefined {
    const offset = this.#ranges.take(length, this.size);
    if (offset === undefined) return undefined;
    if (offset + length > this.#reach) {
      const reach = Math.min(Math.ceil((offset + length) / GROWTH_BYTES) * GROWTH_BYTES, this.size);
      if (this.libc.mprotect(this.start, reach, PROT_READ | PROT_WRITE) !== 0) {
        this.#ranges.release(offset, length);
        return undefined;
      }
      this.#reach = reach;
    }
    const recurs = length >= MIN_BYTES_TO_RETURN_AT_ONCE && this.#freedLengths.has(length);
    return { address: this.start + offset, length, recurs };
  }

  release({ address, length, recurs }: Block): void {
    this.#ranges.release(address - this.start, length);
    if (length >= MIN_BYTES_TO_RETURN_AT_ONCE) {
      if (!recurs) this.#discard(address - this.start, length);
      this.#freedLengths.add(length);
    }
    this.#wasUsed = true;
    this.#timer ??= setInterval(this.#trimIfIdle, KEEP_MS / 2).unref();
  }

  /** Gives back every page that is free. */
  trim(): void {
    for (const { start, size } of this.#ranges.gaps(this.#reach)) this.#discard(start, size);
  }

  readonly #trimIfIdle = (): void => {
    if (!this.#wasUsed) {
      clearInterval(this.#timer);
      this.#timer = undefined;
      this.#freedLengths.clear();
      this.trim();
    }
    this.#wasUsed = false;
  };

  #discard(offset: number, length: number): void {
    const first = Math.ceil(offset / PAGE_BYTES) * PAGE_BYTES;
    const end = Math.floor((offset + length) / PAGE_BYTES) * PAGE_BYTES;
    if (end > first) this.libc.madvise(this.start + first, end - first, MADV_DONTNEED);
  }
}
