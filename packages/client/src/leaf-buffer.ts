import type { Allocator, DeviceMemory } from "@hloom/runtime";
import { HloomError } from "@hloom/status";

const ENDINGS = {
  disposed: "has been disposed",
  donated: "was donated to a run, which consumed it. Use that run's result",
  moved: "was moved to another buffer, by takeSubTree or decomposeTuple. Use that one",
} as const;

/** The memory of one array. Views share this object with the owner, so they end when it does. */
export class LeafBuffer {
  readonly #memory: DeviceMemory;
  readonly allocator: Allocator;
  #ending: keyof typeof ENDINGS | undefined;
  #borrowers = 0;
  /** Whether the memory is to be freed once the borrowers are done. */
  #doomed = false;

  constructor(memory: DeviceMemory, allocator: Allocator) {
    this.#memory = memory;
    this.allocator = allocator;
  }

  /** `place` says what the buffer is to the caller, should it be gone. */
  memory(place: string): DeviceMemory {
    if (this.#ending) throw new HloomError("FAILED_PRECONDITION", `${place} ${ENDINGS[this.#ending]}.`);
    return this.#memory;
  }

  get isBorrowed(): boolean {
    return this.#borrowers > 0;
  }

  /** Keeps the memory from being freed until `giveBack`. */
  borrow(): void {
    this.#borrowers++;
  }

  giveBack(): void {
    if (--this.#borrowers === 0 && this.#doomed) this.allocator.deallocate(this.#memory);
  }

  /** Ends the buffer, and leaves its memory to the caller. No run may have borrowed it. */
  surrender(ending: "donated" | "moved"): void {
    this.#ending = ending;
  }

  /** Ends the buffer, and frees its memory once no run uses it. */
  free(ending: "disposed" | "donated" = "disposed"): void {
    if (this.#ending) return;
    this.#ending = ending;
    this.#doomed = true;
    if (this.#borrowers === 0) this.allocator.deallocate(this.#memory);
  }
}
