import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type CompilerOptions, compileModule } from "@hloom/compiler";
import { parseHlo } from "@hloom/hlo";
import { hostProcessor, type InstructionSet, nativeBackend, type Processor } from "../src/index.js";

const SETS = ["avx2", "avx512", "avx512vnni"] as const;

export const processorWith = (best: InstructionSet): Processor => ({
  instructionSets: SETS.slice(0, SETS.indexOf(best) + 1),
  cacheBytes: 2 ** 20,
});

/** The targets that this machine can run. Code is made and read for both, whatever it has. */
export const RUNNABLE = hostProcessor().instructionSets.slice(0, 2);

export const compileFor = (best: InstructionSet, text: string, options?: CompilerOptions) =>
  compileModule(parseHlo(text), nativeBackend({ processor: processorWith(best) }), options);

export interface Line {
  readonly address: number;
  readonly text: string;
}

/** What binutils reads in `code` from `start` on, in Intel's syntax. */
export function disassemble(code: Uint8Array, start = 0): Line[] {
  const folder = mkdtempSync(join(tmpdir(), "hloom-x86-"));
  try {
    writeFileSync(join(folder, "code"), code);
    const flags = ["-D", "-b", "binary", "-m", "i386:x86-64", "-M", "intel", "--no-show-raw-insn"];
    const listing = execFileSync("objdump", [...flags, `--start-address=${start}`, join(folder, "code")], {
      encoding: "utf8",
      maxBuffer: 2 ** 26,
    });
    return Array.from(listing.matchAll(/^ *([\da-f]+):\t(.*)$/gm), ([, address, text]) => ({
      address: Number.parseInt(address, 16),
      text: text.replace(/ +/g, " ").trim(),
    }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
