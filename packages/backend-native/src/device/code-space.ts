import { FreeList } from "@hloom/runtime";
import { HloomError } from "@hloom/status";
import {
  type Libc,
  MAP_ANONYMOUS,
  MAP_FIXED,
  MAP_NORESERVE,
  MAP_PRIVATE,
  PAGE_BYTES,
  PROT_EXEC,
  PROT_NONE,
  PROT_READ,
  PROT_WRITE,
} from "./libc.js";

export interface CodePages {
  readonly address: number;
  unmap(): void;
}

/** A reserved range of addresses for code. A page is writable or executable, and never both. */
export class CodeSpace {
  readonly #ranges = new FreeList();

  constructor(
    private readonly libc: Libc,
    private readonly start: number,
    private readonly size: number,
  ) {}

  map(image: Uint8Array): CodePages {
    const { libc } = this;
    const length = Math.max(Math.ceil(image.length / PAGE_BYTES), 1) * PAGE_BYTES;
    const offset = this.#ranges.take(length, this.size);
    if (offset === undefined)
      throw new HloomError("RESOURCE_EXHAUSTED", "There is no room for more native code. Dispose of some functions.");
    const address = this.start + offset;
    const unmap = (): void => {
      // The pages go, and the addresses stay reserved.
      libc.mmap(address, length, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0);
      this.#ranges.release(offset, length);
    };
    if (libc.mprotect(address, length, PROT_READ | PROT_WRITE) === 0) {
      libc.copyIn(address, image, image.length);
      if (libc.mprotect(address, length, PROT_READ | PROT_EXEC) === 0) return { address, unmap };
    }
    unmap();
    throw new HloomError("UNAVAILABLE", "the system refuses executable memory");
  }
}
