// Every entry of every package, checked without skipLibCheck under the settings that projects have.
import { writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { readPackages } from "../../config/manifests.mjs";
import { check } from "./check.mjs";
import { run } from "./shell.mjs";

/** The compiler's package, its `lib` and its `types`. TypeScript 7's DOM library has WebGPU, and 5's does not. */
const SETTINGS = [
  ["typescript", "es2022", []],
  ["typescript", "es2022", ["node"]],
  ["typescript", "es2022,dom", ["@webgpu/types"]],
  ["typescript-7", "es2022", ["node"]],
  ["typescript-7", "es2022,dom", []],
  ["typescript-7", "es2022,webworker", []],
];

export async function checkTypes(app) {
  const entries = [...readPackages()].flatMap(([name, { manifest }]) =>
    Object.keys(manifest.exports ?? {}).map((path) => posix.join(name, path)),
  );
  writeFileSync(join(app, "entries.ts"), entries.map((entry, i) => `export * as _${i} from "${entry}";\n`).join(""));
  for (const [compiler, lib, types] of SETTINGS) {
    await check(`${compiler} accepts every entry, with ${[lib, ...types].join(" and ")}`, () => {
      const compilerOptions = { strict: true, noEmit: true, module: "nodenext", target: "es2022", types };
      const config = { compilerOptions: { ...compilerOptions, lib: lib.split(",") }, files: ["entries.ts", "jobs.ts"] };
      writeFileSync(join(app, "entries.json"), JSON.stringify(config));
      return run(app, process.execPath, `node_modules/${compiler}/bin/tsc`, "--project", "entries.json");
    });
  }
}
