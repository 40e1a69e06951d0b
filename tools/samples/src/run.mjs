import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { readPackages } from "../../config/manifests.mjs";
import { holds, instrument } from "./claims.mjs";

const FILES = fileURLToPath(new URL("../files", import.meta.url));
const RECORDER = new URL("record.mjs", import.meta.url).href;
const TIMEOUT_MS = 120_000;

/** Calls `work` with a temporary folder that has the built packages and `files`. */
export async function withSampleFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "hloom-sample-"));
  try {
    cpSync(FILES, folder, { recursive: true });
    mkdirSync(join(folder, "node_modules/@hloom"), { recursive: true });
    for (const [name, entry] of readPackages())
      symlinkSync(entry.folder, join(folder, "node_modules", name), "junction");
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs a sample in a folder of its own. Throws if it fails or a claim is false. */
export const runSample = (code) => withSampleFolder((folder) => runSampleIn(folder, code));

export async function runSampleIn(folder, code) {
  const { script, claims } = instrument(code);
  writeFileSync(join(folder, "sample.mjs"), script);
  await promisify(execFile)(process.execPath, ["--import", RECORDER, "sample.mjs"], {
    cwd: folder,
    timeout: TIMEOUT_MS,
  });
  const printed = JSON.parse(readFileSync(join(folder, "printed.json"), "utf8"));
  for (const [index, claim] of claims.entries()) {
    const lines = printed[index] ?? [];
    if (!holds(claim, lines))
      throw new Error(`A comment claims: ${claim}\nThe sample gives: ${lines.join("\n") || "nothing"}`);
  }
}
