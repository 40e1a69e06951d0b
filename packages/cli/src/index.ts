import { HloomError } from "@hloom/status";
import { Command, CommanderError } from "commander";
import { addBenchCommand } from "./bench.js";
import { addCacheCommand } from "./cache.js";
import { addCheckCommand } from "./check.js";
import { addCompileCommand } from "./compile.js";
import { addConvertCommand } from "./convert.js";
import { addDevicesCommand } from "./devices.js";
import { refuseOverwriting } from "./files.js";
import type { FrontDoor } from "./front-door.js";
import { addInspectCommand } from "./inspect.js";
import { printJson } from "./json.js";
import { addExamples } from "./options.js";
import { addRunCommand } from "./run.js";
import { addTypesCommand } from "./types.js";

export type { FrontDoor };

const FAILURE = 1;
const USAGE_ERROR = 2;

/** Runs the command line, less the program's own name, and gives the exit status. */
export async function runCommandLine(argv: readonly string[], door: FrontDoor): Promise<number> {
  const { version, description } = door;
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
  hloom.hook("preAction", async (_, command) => {
    wantsJson = command.opts().json === true;
    await refuseOverwriting(command);
  });
  addRunCommand(hloom, door);
  addCompileCommand(hloom, door);
  addConvertCommand(hloom, door);
  addInspectCommand(hloom, door);
  addBenchCommand(hloom, door);
  addCheckCommand(hloom, door, () => {
    status = FAILURE;
  });
  addTypesCommand(hloom, door);
  addCacheCommand(hloom);
  addDevicesCommand(hloom, door);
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
