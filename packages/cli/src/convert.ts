import { type Command, Option } from "commander";
import { writeAtomically } from "./files.js";
import type { FrontDoor } from "./front-door.js";
import { openModel } from "./model.js";
import { addExamples, addProgram, addWeights, type ProgramFlags, requireShapes } from "./options.js";

async function convert(door: FrontDoor, place: string, flags: ProgramFlags & { readonly out?: string }): Promise<void> {
  const { program, allInputs, constants } = await openModel(door, place, flags);
  const text = await door.convertToStableHlo(program, { inputShapes: requireShapes(allInputs), constants });
  if (flags.out === undefined) console.log(text.trimEnd());
  else await writeAtomically(flags.out, new TextEncoder().encode(text));
}

export function addConvertCommand(hloom: Command, door: FrontDoor): void {
  const command = addWeights(
    addProgram(
      hloom.command("convert").description("write a program as StableHLO text, which any PJRT client compiles"),
    ),
  )
    .addOption(new Option("--to <format>", "the format to write").choices(["stablehlo"]).default("stablehlo"))
    .option("-o, --out <file>", "the file to write, such as model.mlir (default: print it)")
    .action((place, flags) => convert(door, place, flags));
  addExamples(command, "hloom convert saved_model/ --input-shapes x=8,28,28 --to stablehlo --out model.mlir");
}
