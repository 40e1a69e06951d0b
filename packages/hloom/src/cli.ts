import { createRequire } from "node:module";
import { HloomError } from "@hloom/status";
import { Command, CommanderError } from "commander";
import { addBenchCommand } from "./cli/bench.js";
import { addCacheCommand } from "./cli/cache.js";
import { addCheckCommand } from "./cli/check.js";
import { addCompileCommand } from "./cli/compile.js";
import { addDevicesCommand } from "./cli/devices.js";
import { addInspectCommand } from "./cli/inspect.js";
import { printJson } from "./cli/json.js";
import { addExamples } from "./cli/options.js";
import { addRunCommand } from "./cli/run.js";
import { addTypesCommand } from "./cli/types.js";

const FAILURE = 1;
const USAGE_ERROR = 2;

/** Runs the command line, less the program's own name, and gives the exit status. */
export async function main(argv: readonly string[]): Promise<number> {
  const { version, description } = createRequire(import.meta.url)("../package.json");
  const hloom = new Command("hloom")
    .description(description)
    .version(version)
    .exitOverride()
    .showHelpAfterError("(add --help for the usage)")
    .configureOutput({
      writeOut: (text) => console.log(text.trimEnd()),
      writeErr: (text) => console.error(text.trimEnd()),
    });
  let status = 0;
  let wantsJson = false;
  hloom.hook("preAction", (_, command) => {
    wantsJson = command.opts().json === true;
  });
  addRunCommand(hloom);
  addCompileCommand(hloom);
  addInspectCommand(hloom);
  addBenchCommand(hloom);
  addCheckCommand(hloom, () => {
    status = FAILURE;
  });
  addTypesCommand(hloom);
  addCacheCommand(hloom);
  addDevicesCommand(hloom);
  addExamples(
    hloom,
    "hloom inspect model.mlir",
    "hloom run model.mlir --weights weights.safetensors --inputs x.npy",
    "hloom run --help",
  );
  try {
    await hloom.parseAsync(argv, { from: "user" });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : USAGE_ERROR;
    const { code, message } = error instanceof HloomError ? error : { code: "INTERNAL", message: String(error) };
    console.error(`hloom: ${code}: ${message}`);
    if (wantsJson) printJson({ error: { code, message } });
    return FAILURE;
  }
}
