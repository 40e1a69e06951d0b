import { cpuBackend } from "@hloom/backend-cpu";
import { compileModule } from "@hloom/compiler";
import { analyzeCost, type HloModule, printHlo } from "@hloom/hlo";
import { encodeHloModule } from "@hloom/hlo/proto";

const OPEN_DIMENSION = 4;

interface OpenProgram {
  readonly inputs: readonly { readonly shape: readonly (number | null)[] }[];
  toHlo(shapes: readonly (readonly number[])[]): HloModule;
}

/** Nothing is loaded or run, since a valid program may take any time and memory. */
async function compileForCpu(module: HloModule): Promise<void> {
  const executable = await compileModule(module, cpuBackend());
  if (!WebAssembly.validate(new Uint8Array(executable.code.bytes))) throw new Error("The WebAssembly is not valid");
}

/** All that is done with a verified module. */
export async function useModule(module: HloModule): Promise<void> {
  printHlo(module);
  encodeHloModule(module);
  analyzeCost(module);
  await compileForCpu(module);
}

export const someShapes = (inputs: OpenProgram["inputs"]): number[][] =>
  inputs.map(({ shape }) => shape.map((size) => size ?? OPEN_DIMENSION));

export async function lowerProgram(program: OpenProgram, isThorough: boolean): Promise<void> {
  const module = program.toHlo(someShapes(program.inputs));
  if (isThorough) await useModule(module);
}
