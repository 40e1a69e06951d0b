import { extname } from "node:path";
import { writeNpy, writeNpz, writeSafetensors } from "@hloom/array-io";
import type { HostArray } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import type { Command } from "commander";
import { formatSpec } from "../array-spec.js";
import { compileProgram, resolveInputs } from "../compile.js";
import type { CompiledFunction } from "../compiled-function.js";
import { openProgram, writeAtomically } from "./files.js";
import { loadInputs } from "./inputs.js";
import { addRunOptions, type RunFlags, resolveShapeFlags, stopOptions } from "./options.js";
import { showProfile } from "./profile.js";
import { summarize } from "./summary.js";

type Encoder = (outputs: readonly HostArray[]) => Uint8Array;

const numbered = (outputs: readonly HostArray[]) => new Map(outputs.map((array, i) => [`arr_${i}`, array]));

const ENCODERS = new Map<string, Encoder>([
  [".npz", (outputs) => writeNpz(numbered(outputs))],
  [".npy", ([output]) => writeNpy(output)],
  [".safetensors", (outputs) => writeSafetensors(numbered(outputs))],
]);

function encoderFor(path: string, outputCount: number): Encoder {
  const extension = extname(path).toLowerCase();
  const encoder = ENCODERS.get(extension);
  if (!encoder) throw invalidArgument(`--out: expected a name that ends in .npz, .npy or .safetensors, got ${path}.`);
  if (extension === ".npy" && outputCount !== 1) {
    throw invalidArgument(`--out: a .npy file holds one array, and the program gives ${outputCount}. Use .npz.`);
  }
  return encoder;
}

async function runOnce(fn: CompiledFunction, inputs: readonly HostArray[], flags: RunFlags): Promise<HostArray[]> {
  if (flags.profile === undefined) return fn.run(inputs, stopOptions(flags));
  const profile = await fn.profile(inputs, stopOptions(flags));
  await showProfile(profile, flags.profile);
  return profile.outputs;
}

async function run(place: string, flags: RunFlags & { readonly out?: string }): Promise<void> {
  const { backend, threads, cache, out } = flags;
  const program = await openProgram(place, flags);
  const parameters = resolveInputs(program, { inputShapes: resolveShapeFlags(program.inputs, flags.inputShapes) });
  const inputs = await loadInputs(parameters, flags.inputs ?? []);
  const fn = await compileProgram(program, {
    ...stopOptions(flags),
    backend,
    threads,
    cache,
    inputShapes: inputs.map(({ shape }) => shape),
  });
  try {
    const specs = fn.outputs;
    if (out !== undefined) {
      const encode = encoderFor(out, specs.length);
      return await writeAtomically(out, encode(await runOnce(fn, inputs, flags)));
    }
    for (const [i, output] of (await runOnce(fn, inputs, flags)).entries()) {
      console.log(`${specs[i].name}: ${formatSpec(output)}\n${summarize(output)}`);
    }
  } finally {
    fn.dispose();
  }
}

export function addRunCommand(hloom: Command): void {
  addRunOptions(hloom.command("run").description("compile a program and run it once"))
    .option("-o, --out <file>", "write the outputs to a .npz, .npy or .safetensors file (default: print a summary)")
    .action(run);
}
