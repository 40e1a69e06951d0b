import { createRequire } from "node:module";
import { runCommandLine } from "@hloom/cli";
import { compile, compileToBytes } from "./compile.js";
import { convertToStableHlo } from "./convert.js";
import { chooseCpu } from "./cpu-choice.js";
import { readProgram } from "./frontends.js";

const { version, description } = createRequire(import.meta.url)("../package.json");

const cpuClient = async () => (await chooseCpu("cpu")).client;

/** Runs the command line, less the program's own name, and gives the exit status. */
export const main = (argv: readonly string[]): Promise<number> =>
  runCommandLine(argv, { version, description, readProgram, compile, cpuClient, compileToBytes, convertToStableHlo });
