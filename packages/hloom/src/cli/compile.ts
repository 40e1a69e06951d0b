import { type Command, Option } from "commander";
import { resolveInputs } from "../compile.js";
import { writeAtomically } from "./files.js";
import { formatBytes } from "./format.js";
import { loadConstants } from "./inputs.js";
import { addJson, printJson } from "./json.js";
import { openModel } from "./model.js";
import { addExamples, addProgram, addWeights, type ProgramFlags, requireShapes, resolveShapeFlags } from "./options.js";
import { withProgress } from "./progress.js";

interface CompileFlags extends ProgramFlags {
  readonly out: string;
  readonly backend: "cpu" | "webgpu";
  readonly constants?: readonly string[];
  readonly fma?: boolean;
  readonly stripSourcePaths?: boolean;
}

async function save(place: string, flags: CompileFlags): Promise<void> {
  const { out, backend, fma, stripSourcePaths } = flags;
  const { program, constants: weights } = await openModel(place, flags);
  const inputShapes = resolveShapeFlags(program.inputs, flags.inputShapes);
  const constants = weights ?? (await loadConstants(resolveInputs(program, { inputShapes }), flags.constants ?? []));
  requireShapes(resolveInputs(program, { inputShapes, constants }));
  const { saveProgram } = await import("../saved/save.js");
  const bytes = await withProgress("Compiling", () =>
    saveProgram(program, { backend, fma, stripSourcePaths, inputShapes, constants }),
  );
  await writeAtomically(out, bytes);
  if (flags.json) printJson({ out, bytes: bytes.length, backend });
  else console.log(`${out}: ${formatBytes(bytes.length)}, for ${backend}`);
}

export function addCompileCommand(hloom: Command): void {
  const command = addWeights(
    addProgram(hloom.command("compile").description("save an executable, which runs with no compiler")),
  )
    .requiredOption("-o, --out <file>", "the file to write, such as model.hloom")
    .addOption(new Option("-b, --backend <name>", "what the code is for").choices(["cpu", "webgpu"]).default("cpu"))
    .addOption(
      new Option("--constants <files...>", "arrays to bind, by name or position, in place of --weights").conflicts(
        "weights",
      ),
    )
    .option("--fma", "use fused multiply-add, which needs relaxed SIMD (default: if this engine has it)")
    .option("--no-fma", "make CPU code that every engine runs")
    .option("--strip-source-paths", "leave out the files and lines that the ops came from")
    .action(save);
  addExamples(
    addJson(command),
    "hloom compile model.mlir --weights weights.safetensors --out model.hloom",
    "hloom compile model.jaxexport --input-shapes x=1,28,28 --backend webgpu --out model.hloom",
  );
}
