// Finds what hloom is compared with.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { hostProcessor } from "@hloom/backend-native";
import { Child } from "../child.js";
import type { Context } from "../context.js";
import { inBench } from "../paths.js";

export type NativeMethods = { version(): string; load(name: string): string; turn(budgetMs: number): number };

const RUNTIMES = ["onnxruntime-web", "onnxruntime-node", "@tensorflow/tfjs", "@jax-js/jax"];
const readJson = (path: string) => JSON.parse(readFileSync(inBench(path), "utf8"));

/** Installs them on first use, and tells whether they are there. */
export function providePeers({ results }: Context): boolean {
  const pinned: Record<string, string> = readJson("peers/package.json").dependencies;
  const isInstalled = ([name, version]: [string, string]) => {
    const manifest = `peers/node_modules/${name}/package.json`;
    return existsSync(inBench(manifest)) && readJson(manifest).version === version;
  };
  if (!Object.entries(pinned).every(isInstalled)) {
    console.error("Installing the peers in tools/bench/peers, which takes about 800 MB.");
    // A shell finds npm.cmd on Windows.
    const { status } = spawnSync("npm install --prefix . --no-package-lock --ignore-scripts --no-audit --no-fund", {
      cwd: fileURLToPath(inBench("peers")),
      shell: true,
      stdio: ["ignore", process.stderr, "inherit"],
    });
    if (status !== 0) {
      results.notes.push("The peers are unmeasured: `npm install` failed in tools/bench/peers.");
      return false;
    }
  }
  for (const name of RUNTIMES) results.versions[name] = pinned[name];
  return true;
}

export function obstacleToNativeCode(): string | undefined {
  try {
    return void hostProcessor();
  } catch (error) {
    return (error as Error).message;
  }
}

export const nativeXla = (python: string, threads: number): Child<NativeMethods> =>
  new Child(python, ["-B", fileURLToPath(inBench("python/native.py")), String(threads)]);

/** A Python that has JAX. It is an error if the one that was named has not. */
export async function findPython({ python, results }: Context): Promise<string | undefined> {
  if (python === "none") return undefined;
  for (const candidate of python ? [python] : ["python3", "python"]) {
    try {
      results.versions.jax = await nativeXla(candidate, 1).once("version", undefined);
      return candidate;
    } catch (error) {
      if (python)
        throw new Error(`--python: expected a Python with JAX, but for ${python}: ${(error as Error).message}`);
    }
  }
  const note = "Native XLA is unmeasured: the PATH has no Python with JAX. Name one with --python.";
  if (!results.notes.includes(note)) results.notes.push(note);
  return undefined;
}
