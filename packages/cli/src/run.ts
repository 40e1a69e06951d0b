import { extname } from "node:path";
import { writeNpy, writeNpz, writeSafetensors } from "@hloom/array-io";
import type { CompiledFunction } from "@hloom/function";
import type { HostArray } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { formatSpec, toNested } from "@hloom/tree";
import type { Command } from "commander";
import { writeAtomically } from "./files.js";
import type { FrontDoor } from "./front-door.js";
import { loadInputs } from "./inputs.js";
import { addJson, printJson } from "./json.js";
import { openModel } from "./model.js";
import { addExamples, addRunOptions, type RunFlags, stopOptions } from "./options.js";
import { showProfile } from "./profile.js";
import { showsProgress, withProgress } from "./progress.js";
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
  // A run with a signal gives the event loop the turns in which the time is redrawn.
  const { signal = showsProgress() ? new AbortController().signal : undefined } = stopOptions(flags);
  if (flags.profile === undefined) return withProgress("Running", () => fn.run(inputs, { signal }));
  const profile = await withProgress("Running", () => fn.profile(inputs, stopOptions(flags)));
  await showProfile(profile, flags.profile);
  return profile.outputs;
}

async function run(door: FrontDoor, place: string, flags: RunFlags & { readonly out?: string }): Promise<void> {
  const { backend, threads, cache, out, json } = flags;
  const { program, constants, inputs: parameters, allShapes } = await openModel(door, place, flags);
  const inputs = await loadInputs(parameters, flags.inputs ?? []);
  const inputShapes = allShapes(inputs.map(({ shape }) => shape));
  const fn = await withProgress("Compiling", () =>
    door.compile(program, { ...stopOptions(flags), backend, threads, cache, inputShapes, constants }),
  );
  try {
    const specs = fn.outputs;
    if (out !== undefined) {
      const encode = encoderFor(out, specs.length);
      await writeAtomically(out, encode(await runOnce(fn, inputs, flags)));
      if (json) printJson({ backend: fn.backend, out, outputs: specs });
      return;
    }
    const outputs = await runOnce(fn, inputs, flags);
    if (json)
      return printJson({
        backend: fn.backend,
        outputs: specs.map((spec, i) => ({ ...spec, values: toNested(outputs[i]) })),
      });
    for (const [i, output] of outputs.entries())
      console.log(`${specs[i].name}: ${formatSpec(output)}\n${summarize(output)}`);
  } finally {
    fn.dispose();
  }
}

export function addRunCommand(hloom: Command, door: FrontDoor): void {
  const command = addRunOptions(hloom.command("run").description("compile a program and run it once"))
    .option("-o, --out <file>", "write the outputs to a .npz, .npy or .safetensors file (default: print a summary)")
    .action((place, flags) => run(door, place, flags));
  addExamples(
    addJson(command),
    "hloom run model.hlo --inputs in.npz --out out.npz",
    "hloom run model.mlir --weights weights.safetensors --inputs x.npy --json",
    "hloom run saved_model/ --signature serving_default --inputs in.npz",
  );
}
