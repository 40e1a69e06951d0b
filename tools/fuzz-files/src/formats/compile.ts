import { cpuBackend } from "@hloom/backend-cpu";
import { compileModule } from "@hloom/compiler";
import { analyzeCost, type HloModule, printHlo } from "@hloom/hlo";
import { encodeHloModule } from "@hloom/hlo/proto";
import type { Executable } from "@hloom/runtime";

/** Nothing is loaded or run, since a valid program may take any time and memory. */
export async function compileForCpu(module: HloModule): Promise<Executable> {
  const executable = await compileModule(module, cpuBackend());
  if (!WebAssembly.validate(new Uint8Array(executable.code.bytes))) throw new Error("The WebAssembly is not valid");
  return executable;
}

/** All that is done with a verified module. */
export async function useModule(module: HloModule): Promise<void> {
  printHlo(module);
  encodeHloModule(module);
  analyzeCost(module);
  await compileForCpu(module);
}
