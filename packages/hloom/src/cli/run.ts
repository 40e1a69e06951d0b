import { extname } from "node:path";
import { writeNpy, writeNpz, writeSafetensors } from "@hloom/array-io";
import type { HostArray } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import type { Command } from "commander";
import { formatSpec } from "../array-spec.js";
import { compileProgram, resolveInputs } from "../compile.js";
import { openProgram, writeAtomically } from "./files.js";
import { loadInputs } from "./inputs.js";
import {
  backendOption,
  inputShapesOption,
  inputsOption,
  programArgument,
  type RunFlags,
  resolveShapeFlags,
  threadsOption,
} from "./options.js";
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

async function run(place: string, flags: RunFlags & { readonly out?: string }): Promise<void> {
  const { backend, threads, out } = flags;
  const program = await openProgram(place);
  const parameters = resolveInputs(program, { inputShapes: resolveShapeFlags(program.inputs, flags.inputShapes) });
  const inputs = await loadInputs(parameters, flags.inputs ?? []);
  const fn = await compileProgram(program, { backend, threads, inputShapes: inputs.map(({ shape }) => shape) });
  try {
    const specs = fn.outputs;
    if (out !== undefined) {
      const encode = encoderFor(out, specs.length);
      return await writeAtomically(out, encode(await fn.run(inputs)));
    }
    for (const [i, output] of (await fn.run(inputs)).entries()) {
      console.log(`${specs[i].name}: ${formatSpec(output)}\n${summarize(output)}`);
    }
  } finally {
    fn.dispose();
  }
}

export function addRunCommand(hloom: Command): void {
  hloom
    .command("run")
    .description("compile a program and run it once")
    .addArgument(programArgument())
    .addOption(inputsOption())
    .option("-o, --out <file>", "write the outputs to a .npz, .npy or .safetensors file (default: print a summary)")
    .addOption(backendOption())
    .addOption(threadsOption())
    .addOption(inputShapesOption())
    .action(run);
}
