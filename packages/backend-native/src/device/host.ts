import nodeModule from "node:module";
import { totalmem } from "node:os";
import { freeAddressSpace } from "@hloom/backend-cpu/threaded-device";
import { HloomError } from "@hloom/status";
import type Koffi from "koffi";
import { detectProcessor, type Processor, type Query } from "../cpu-features.js";
import { queryCode, trampolineCode, unmapCode } from "../x86/abi.js";
import { CodeSpace } from "./code-space.js";
import { DataSpace } from "./data-space.js";
import {
  bindLibc,
  functionAt,
  type Libc,
  MAP_ANONYMOUS,
  MAP_FAILED,
  MAP_NORESERVE,
  MAP_PRIVATE,
  PROT_NONE,
  type Trampoline,
  trampolineAt,
  type WorkerContext,
} from "./libc.js";

const HUGE_PAGE_BYTES = 2 * 2 ** 20;
/** Of the reserved addresses. */
const CODE_SHARE = 1 / 16;
/** Under `ulimit -v`, Wasm and the workers must keep their room, and native code must hold no less than Wasm would. */
const BYTES_FOR_OTHERS = 16 * 2 ** 30;
const MIN_RESERVED_BYTES = 5 * 2 ** 30;

/** What the native devices of one JavaScript thread share. */
export interface NativeHost {
  readonly koffi: typeof Koffi;
  readonly libc: Libc;
  readonly processor: Processor;
  readonly code: CodeSpace;
  readonly data: DataSpace;
  readonly trampoline: Trampoline;
  readonly forWorkers: WorkerContext;
}

/** The machine's, or its container's. */
export const systemMemory = (): number => Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);

const inHugePages = (bytes: number): number => Math.floor(bytes / HUGE_PAGE_BYTES) * HUGE_PAGE_BYTES;

/** It is optional, and loads a library from its own folder. So no bundler may look for it, or take it in. */
function loadKoffi(): { koffi: typeof Koffi; koffiPath: string } {
  try {
    // A bundle that is CommonJS has no `import.meta`.
    const load = Reflect.apply(nodeModule.createRequire, undefined, [import.meta.url ?? process.argv[1]]);
    const koffiPath = load.resolve("koffi");
    return { koffi: load(koffiPath), koffiPath };
  } catch (cause) {
    const [reason] = (cause as Error).message.split("\n");
    throw new Error(`the optional package "koffi" did not load (${reason}). Run "npm install koffi"`, { cause });
  }
}

function askProcessor(koffi: typeof Koffi, code: CodeSpace): Processor {
  const [cpuid, xgetbv] = (["cpuid", "xgetbv"] as const).map(
    (instruction): Query =>
      (leaf, subleaf) => {
        const [{ address, unmap }, registers] = [code.map(queryCode(instruction)), new Uint32Array(4)];
        const parameters = ["uint32_t", "uint32_t", "void *"];
        functionAt<(...args: unknown[]) => void>(koffi, address, parameters)(leaf, subleaf, registers);
        unmap();
        return registers;
      },
  );
  return detectProcessor(cpuid, xgetbv);
}

function open(): NativeHost {
  if (process.platform !== "linux" || process.arch !== "x64")
    throw new Error(`it is for Linux on x86-64, and this is ${process.platform} on ${process.arch}`);
  if (["bun", "deno", "electron"].some((name) => name in process.versions)) throw new Error("it is for Node itself");
  // Twice the memory, so that gaps between arrays never stand in the way.
  const size = inHugePages(
    Math.min(Math.max(2 * totalmem(), MIN_RESERVED_BYTES), freeAddressSpace() - BYTES_FOR_OTHERS),
  );
  if (size < MIN_RESERVED_BYTES) throw new Error("ulimit -v leaves too little address space");
  const { koffi, koffiPath } = loadKoffi();
  const libc = bindLibc(koffi);
  const start = libc.mmap(0, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start === MAP_FAILED) throw new Error("the system refuses to reserve address space");
  try {
    const dataStart = inHugePages(start + CODE_SHARE * size);
    const code = new CodeSpace(libc, start, dataStart - start);
    const processor = askProcessor(koffi, code);
    if (processor.instructionSets.length === 0) throw new Error("this processor lacks AVX2 or FMA");
    const trampoline = code.map(trampolineCode()).address;
    const host = {
      koffi,
      libc,
      processor,
      code,
      data: new DataSpace(libc, dataStart, start + size - dataStart),
      trampoline: trampolineAt(koffi, trampoline),
      forWorkers: { koffiPath, trampoline },
    };
    // A worker that is terminated frees nothing itself.
    libc.atThreadEnd(code.map(unmapCode(size, libc.dlsym(0, "munmap"))).address, start);
    return host;
  } catch (error) {
    libc.munmap(start, size);
    throw error;
  }
}

let opened: NativeHost | Error | undefined;

/** Throws `UNAVAILABLE`, with the reason, where native code cannot run. */
export function nativeHost(): NativeHost {
  try {
    opened ??= open();
  } catch (error) {
    opened = error as Error;
  }
  if (!(opened instanceof Error)) return opened;
  throw new HloomError("UNAVAILABLE", `Native code cannot run here: ${opened.message}.`, { cause: opened });
}
