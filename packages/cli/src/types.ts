import type { HloModule } from "@hloom/hlo";
import { withContext } from "@hloom/status";
import { type ArraySpec, fixedShape, typeSource } from "@hloom/tree";
import type { Command } from "commander";
import { writeAtomically } from "./files.js";
import type { FrontDoor } from "./front-door.js";
import { type Model, openModel, outputsOf } from "./model.js";
import { addExamples, addProgram, addWeights, type ProgramFlags } from "./options.js";

/** The names and the dtypes of the outputs are the same for all sizes, so an open one is taken as 1. */
function typedOutputs({ program, inputs: parameters, allShapes }: Model): ArraySpec[] {
  const isOpen = !parameters.every(fixedShape);
  let module: HloModule;
  try {
    module = program.toHlo(allShapes(parameters.map(({ shape }) => shape.map((size) => size ?? 1))));
  } catch (error) {
    throw isOpen ? withContext("Pass --input-shapes, since 1 does not suit each open dimension", error) : error;
  }
  return outputsOf(program, module).map((spec) => (isOpen ? { ...spec, shape: spec.shape.map(() => null) } : spec));
}

async function types(door: FrontDoor, place: string, flags: ProgramFlags & { readonly out?: string }): Promise<void> {
  const model = await openModel(door, place, flags);
  const source = typeSource(model.inputs, typedOutputs(model));
  if (flags.out === undefined) console.log(source.trimEnd());
  else await writeAtomically(flags.out, new TextEncoder().encode(source));
}

export function addTypesCommand(hloom: Command, door: FrontDoor): void {
  const command = addWeights(
    addProgram(hloom.command("types").description("write TypeScript types for calling a program")),
  )
    .option("-o, --out <file>", "the file to write, such as model.ts (default: print it)")
    .action((place, flags) => types(door, place, flags));
  addExamples(command, "hloom types model.mlir --weights weights.safetensors --out model.ts");
}
