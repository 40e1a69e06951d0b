import { type Command, Option } from "commander";
import { resolveInputs } from "../compile.js";
import { openProgram, writeAtomically } from "./files.js";
import { formatBytes } from "./format.js";
import { loadConstants } from "./inputs.js";
import { addProgram, type ProgramFlags, requireShapes, resolveShapeFlags } from "./options.js";

interface CompileFlags extends ProgramFlags {
  readonly out: string;
  readonly backend: "cpu" | "webgpu";
  readonly constants?: readonly string[];
  readonly fma?: boolean;
  readonly stripSourcePaths?: boolean;
}

async function save(place: string, flags: CompileFlags): Promise<void> {
  const { out, backend, fma, stripSourcePaths } = flags;
  const program = await openProgram(place, flags);
  const inputShapes = resolveShapeFlags(program.inputs, flags.inputShapes);
  const constants = await loadConstants(resolveInputs(program, { inputShapes }), flags.constants ?? []);
  requireShapes(resolveInputs(program, { inputShapes, constants }));
  const { saveProgram } = await import("../saved/save.js");
  const bytes = await saveProgram(program, { backend, fma, stripSourcePaths, inputShapes, constants });
  await writeAtomically(out, bytes);
  console.log(`${out}: ${formatBytes(bytes.length)}, for ${backend}`);
}

export function addCompileCommand(hloom: Command): void {
  addProgram(hloom.command("compile").description("save an executable, which runs with no compiler"))
    .requiredOption("-o, --out <file>", "the file to write, such as model.hloom")
    .addOption(new Option("-b, --backend <name>", "what the code is for").choices(["cpu", "webgpu"]).default("cpu"))
    .option("--constants <files...>", "weights to bind, by name, from .npz, .npy or .safetensors files")
    .option("--fma", "use fused multiply-add, which needs relaxed SIMD (default: if this engine has it)")
    .option("--no-fma", "make CPU code that every engine runs")
    .option("--strip-source-paths", "leave out the files and lines that the ops came from")
    .action(save);
}
