import { createRequire } from "node:module";
import { HloomError } from "@hloom/status";
import { Command, CommanderError } from "commander";
import { addBenchCommand } from "./cli/bench.js";
import { addCacheCommand } from "./cli/cache.js";
import { addCompileCommand } from "./cli/compile.js";
import { addDevicesCommand } from "./cli/devices.js";
import { addInspectCommand } from "./cli/inspect.js";
import { addRunCommand } from "./cli/run.js";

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
  addRunCommand(hloom);
  addCompileCommand(hloom);
  addInspectCommand(hloom);
  addBenchCommand(hloom);
  addCacheCommand(hloom);
  addDevicesCommand(hloom);
  try {
    await hloom.parseAsync(argv, { from: "user" });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : USAGE_ERROR;
    console.error(`hloom: ${error instanceof HloomError ? `${error.code}: ${error.message}` : `INTERNAL: ${error}`}`);
    return FAILURE;
  }
}
