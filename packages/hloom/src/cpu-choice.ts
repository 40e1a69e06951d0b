// The two kinds of code for the CPU, and the choice between them.
import { cpuBackend } from "@hloom/backend-cpu";
import { LocalClient } from "@hloom/client";
import type { BackendChoice, CpuCode, LoadedProgram, StaticProgram } from "@hloom/function";
import { HloomError } from "@hloom/status";
import { importNative } from "#native";
import { sharedCpuDevice } from "./cpu.js";

export interface CpuChoice extends BackendChoice {
  load(program: StaticProgram, reason?: string): Promise<LoadedProgram>;
}

interface Cpu {
  readonly client: LocalClient;
  readonly code: CpuCode;
}

let wasmClient: LocalClient | undefined;
let nativeCpu: Promise<Cpu> | undefined;

function wasm(reason: string): Cpu {
  wasmClient ??= new LocalClient(cpuBackend(), [sharedCpuDevice()]);
  return { client: wasmClient, code: { kind: "wasm", reason } };
}

function native(): Promise<Cpu> {
  nativeCpu ??= importNative().then(({ hostProcessor, NativeDevice, nativeBackend }) => {
    const processor = hostProcessor();
    const reason = `It runs here with ${processor.instructionSets.includes("avx512") ? "AVX-512" : "AVX2"}.`;
    const client = new LocalClient(nativeBackend({ processor }), [new NativeDevice()]);
    return { client, code: { kind: "native", reason } };
  });
  return nativeCpu;
}

const fastest = (): Promise<Cpu> =>
  native().catch((error) => {
    if (error instanceof HloomError && error.code === "UNAVAILABLE") return wasm(error.message);
    throw error;
  });

export async function chooseCpu(backend: "cpu" | "native" | "wasm"): Promise<CpuChoice> {
  const cpu = backend === "wasm" ? wasm("It was asked for.") : await (backend === "native" ? native() : fastest());
  const load: CpuChoice["load"] = (program, reason) => {
    const { client, code } = backend === "cpu" && program.isOnlyCode ? wasm("The file has no HLO.") : cpu;
    return program.load(client, { backend, code, reason });
  };
  return { client: cpu.client, backend, load };
}
