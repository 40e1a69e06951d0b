import { type Handle, newHandle, notFound } from "./handles.js";
import type { MemoryManager } from "./memory-manager.js";
import { buffersOf, type Value } from "./value.js";

/** The allocation handles. Each holds a reference to every buffer of its value. */
export class AllocationTable {
  readonly #values = new Map<Handle, Value>();

  constructor(private readonly memory: MemoryManager) {}

  get size(): number {
    return this.#values.size;
  }

  add(value: Value): Handle {
    const handle = newHandle();
    this.memory.retain(buffersOf(value));
    this.#values.set(handle, value);
    return handle;
  }

  lookUp(handle: Handle): Value {
    const value = this.#values.get(handle);
    if (value) return value;
    throw notFound("allocation", handle);
  }

  /** All or none. */
  release(handles: Iterable<Handle>): void {
    const values = new Map<Handle, Value>();
    for (const handle of handles) {
      if (values.has(handle)) throw notFound("allocation", handle);
      values.set(handle, this.lookUp(handle));
    }
    for (const [handle, value] of values) {
      this.#values.delete(handle);
      this.memory.release(buffersOf(value));
    }
  }

  releaseAll(): void {
    this.release(this.#values.keys());
  }
}
