import { bindProgram } from "@hloom/function";
import { type Command, Option } from "commander";
import { writeAtomically } from "./files.js";
import { formatBytes } from "./format.js";
import type { FrontDoor } from "./front-door.js";
import { loadConstants } from "./inputs.js";
import { addJson, printJson } from "./json.js";
import { openModel } from "./model.js";
import { addExamples, addProgram, addWeights, type ProgramFlags, requireShapes, resolveShapeFlags } from "./options.js";
import { withProgress } from "./progress.js";

interface CompileFlags extends ProgramFlags {
  readonly out: string;
  readonly backend: "cpu" | "wasm" | "webgpu";
  readonly constants?: readonly string[];
  readonly variables?: "reset";
  readonly fma?: boolean;
  readonly stripSourcePaths?: boolean;
}

async function save(door: FrontDoor, place: string, flags: CompileFlags): Promise<void> {
  const { out, backend, fma, variables, stripSourcePaths } = flags;
  const { program, allInputs, constants: weights } = await openModel(door, place, flags);
  const inputShapes = resolveShapeFlags(program.inputs, flags.inputShapes);
  const constants = { ...weights, ...(await loadConstants(allInputs, flags.constants ?? [])) };
  requireShapes((await bindProgram(program, { inputShapes, constants })).allInputs);
  const bytes = await withProgress("Compiling", () =>
    door.compileToBytes(program, { backend, fma, variables, stripSourcePaths, inputShapes, constants }),
  );
  await writeAtomically(out, bytes);
  if (flags.json) printJson({ out, bytes: bytes.length, backend });
  else console.log(`${out}: ${formatBytes(bytes.length)}, for ${backend}`);
}

export function addCompileCommand(hloom: Command, door: FrontDoor): void {
  const command = addWeights(
    addProgram(hloom.command("compile").description("save an executable, which runs with no compiler")),
  )
    .requiredOption("-o, --out <file>", "the file to write, such as model.hloom")
    .addOption(
      new Option("-b, --backend <name>", "what the code is for").choices(["cpu", "wasm", "webgpu"]).default("cpu"),
    )
    .addOption(
      new Option("--constants <files...>", "arrays to bind, by name or position, in place of --weights").conflicts(
        "weights",
      ),
    )
    .addOption(
      new Option("--variables <mode>", "start every run of a SavedModel from its saved values").choices(["reset"]),
    )
    .option("--fma", "use fused multiply-add, which is faster but needs relaxed SIMD")
    .option("--no-fma", "make CPU code that every engine runs (the default)")
    .option("--strip-source-paths", "leave out the files and lines that the ops came from")
    .action((place, flags) => save(door, place, flags));
  addExamples(
    addJson(command),
    "hloom compile model.mlir --weights weights.safetensors --out model.hloom",
    "hloom compile model.jaxexport --input-shapes x=1,28,28 --backend webgpu --out model.hloom",
  );
}
