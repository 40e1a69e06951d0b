import type { TaskRunner } from "@hloom/backend-cpu/threaded-device";
import type Koffi from "koffi";

export const PAGE_BYTES = 4096;
export const [PROT_NONE, PROT_READ, PROT_WRITE, PROT_EXEC] = [0, 1, 2, 4];
export const [MAP_PRIVATE, MAP_FIXED, MAP_ANONYMOUS, MAP_NORESERVE] = [0x2, 0x10, 0x20, 0x4000];
export const MAP_FAILED = -1;
export const [MADV_DONTNEED, MADV_HUGEPAGE] = [4, 14];

/** An address is a plain number, which holds all 47 bits and is the quickest to pass. */
export interface Libc {
  mmap(address: number, size: number, protection: number, flags: number, file: number, offset: number): number;
  munmap(address: number, size: number): number;
  mprotect(address: number, size: number, protection: number): number;
  madvise(address: number, size: number, advice: number): number;
  dlsym(library: number, name: string): number;
  copyIn(to: number, from: ArrayBufferView, size: number): void;
  copyOut(to: Uint8Array, from: number, size: number): void;
  move(to: number, from: number, size: number): void;
  /** Has `void hook(void *argument)` called as this thread's JavaScript ends, after its workers have. */
  atThreadEnd(hook: number, argument: number): void;
}

export function bindLibc(koffi: typeof Koffi): Libc {
  const symbols = koffi.load(null);
  const addHook = symbols.func("int napi_add_env_cleanup_hook(void *, intptr_t, intptr_t)");
  return {
    mmap: symbols.func("intptr_t mmap(intptr_t, size_t, int, int, int, int64_t)"),
    munmap: symbols.func("int munmap(intptr_t, size_t)"),
    mprotect: symbols.func("int mprotect(intptr_t, size_t, int)"),
    madvise: symbols.func("int madvise(intptr_t, size_t, int)"),
    dlsym: symbols.func("intptr_t dlsym(intptr_t, const char *)"),
    copyIn: symbols.func("void memcpy(intptr_t, const void *, size_t)"),
    copyOut: symbols.func("void memcpy(void *, intptr_t, size_t)"),
    move: symbols.func("void memmove(intptr_t, intptr_t, size_t)"),
    atThreadEnd: (hook, argument) => addHook(koffi.node.env, hook, argument),
  };
}

export const functionAt = <Signature>(koffi: typeof Koffi, address: number, parameters: string[]): Signature =>
  koffi.decode(BigInt(address), koffi.proto(null, "void", parameters));

export type Trampoline = (kernel: number, first: number, end: number, args: number, scratch: number) => void;

export const trampolineAt = (koffi: typeof Koffi, address: number): Trampoline =>
  functionAt(koffi, address, ["intptr_t", "int", "int", "intptr_t", "intptr_t"]);

/** `entries` has the address of each kernel. */
export const runnerOf =
  (trampoline: Trampoline, entries: readonly number[]): TaskRunner =>
  (kernel, first, end, args, scratch) =>
    trampoline(entries[kernel], first, end, args, scratch);

/** What a worker needs to call kernels. */
export interface WorkerContext {
  readonly koffiPath: string;
  readonly trampoline: number;
}
