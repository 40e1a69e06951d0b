import { NativeDevice } from "@hloom/backend-native";
import type { Allocator, BufferSlice, DeviceMemory, KernelCode, KernelLibrary, LoadOptions } from "@hloom/runtime";
import { internalError } from "@hloom/status";
import koffi from "koffi";
import { CheckedDevice } from "./checked-device.js";
import { regionsOf } from "./regions.js";

const PAGE_BYTES = 4096;
/** On each side. A wrong index may reach far, and addresses cost nothing. */
const GUARD_BYTES = 2 ** 30;
const [PROT_NONE, PROT_READ_WRITE] = [0, 3];
const MAP_PRIVATE_ANONYMOUS = 0x22;

const libc = koffi.load(null);
const mmap = libc.func("intptr_t mmap(intptr_t, size_t, int, int, int, int64_t)");
const mprotect = libc.func("int mprotect(intptr_t, size_t, int)");
const munmap = libc.func("int munmap(intptr_t, size_t)");

interface GuardedMemory extends DeviceMemory {
  readonly address: number;
  free(): void;
}

/** Memory whose first or last byte lies against pages that cannot be touched. */
function guarded(size: number, edge: "start" | "end"): GuardedMemory {
  const length = Math.ceil(size / PAGE_BYTES) * PAGE_BYTES;
  const start = mmap(0, length + 2 * GUARD_BYTES, PROT_NONE, MAP_PRIVATE_ANONYMOUS, -1, 0);
  if (start === -1 || mprotect(start + GUARD_BYTES, length, PROT_READ_WRITE) !== 0)
    throw internalError(`The system gives no ${size} guarded bytes`);
  const address = start + GUARD_BYTES + (edge === "end" ? length - size : 0);
  return { address, size, free: () => munmap(start, length + 2 * GUARD_BYTES) };
}

/** Takes the memory that is its own, which is the scratch memory, from `forItself` while that is set. */
class LendingDevice extends NativeDevice {
  forItself: Allocator | undefined;

  override get allocator(): Allocator {
    return this.forItself ?? super.allocator;
  }
}

/**
 * Nothing traps in machine code. So a kernel's first launch with each poison has each of its arguments against a
 * guard page: at the end for one poison, and at the start for the other. So has the scratch memory. A stray access ends the process.
 */
export class CheckedNativeDevice extends CheckedDevice<LendingDevice> {
  #edge: "start" | "end" = "end";

  constructor() {
    super(new LendingDevice());
  }

  override usePoison(number: number): void {
    super.usePoison(number);
    this.#edge = number % 2 === 0 ? "end" : "start";
  }

  protected override writtenBytes(size: number): number {
    return size;
  }

  protected override async loadInner(code: KernelCode, options: LoadOptions): Promise<KernelLibrary> {
    let scratch: DeviceMemory = { size: 0 };
    this.inner.forItself = {
      allocate: (size) => {
        scratch = guarded(size, this.#edge);
        return scratch;
      },
      deallocate: (memory) => (memory as GuardedMemory).free(),
    };
    const loading = this.inner.loadKernels(code, options);
    this.inner.forItself = undefined;
    const library = await loading;
    const tried = new Set<string>();
    return {
      launch: (kernel, args, buffers) => {
        this.poison(scratch);
        const trial = `${kernel} ${this.#edge}`;
        if (tried.has(trial)) library.launch(kernel, args, buffers);
        else this.#launchGuarded(library, kernel, args, buffers);
        tried.add(trial);
      },
      dispose: () => library.dispose(),
    };
  }

  #launchGuarded(
    library: KernelLibrary,
    kernel: number,
    args: readonly BufferSlice[],
    buffers: readonly DeviceMemory[],
  ): void {
    const { inner } = this;
    const copies = [...regionsOf(args)].flatMap(([allocation, { regions }]) =>
      regions.map(({ from, size }) => ({ allocation, from, size, memory: guarded(size, this.#edge) })),
    );
    const moved = args.map(({ allocation, offset, size }) => {
      const at = copies.findLastIndex((copy) => copy.allocation === allocation && copy.from <= offset);
      return { allocation: at, offset: offset - copies[at].from, size };
    });
    for (const { allocation, from, size, memory } of copies) inner.copy(memory, 0, buffers[allocation], from, size);
    const memories = copies.map(({ memory }) => memory);
    library.launch(kernel, moved, memories);
    for (const { allocation, from, size, memory } of copies) {
      inner.copy(buffers[allocation], from, memory, 0, size);
      memory.free();
    }
  }
}
