// Writes one folder that holds the page, the command for Node, the workloads and the rivals. Usage: bundle.mjs [folder]
import { execSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build as esbuild } from "esbuild";
import { build } from "vite";

const root = dirname(fileURLToPath(import.meta.url));
const [generated, peers] = ["generated", "peers"].map((folder) => join(root, "../../tools/bench", folder));
const ORT_FILES = [".mjs", ".wasm", ".asyncify.mjs", ".asyncify.wasm"].map((end) => `ort-wasm-simd-threaded${end}`);

function copyWorkloads(outDir) {
  const cases = readdirSync(generated)
    .filter((file) => file.endsWith(".onnx"))
    .map((file) => file.slice(0, -".onnx".length))
    .map((name) => ({ name, ...JSON.parse(readFileSync(join(generated, `${name}.json`), "utf8")) }));
  for (const file of cases.flatMap(({ name }) => [`${name}.hlo`, `${name}.onnx`]))
    cpSync(join(generated, file), join(outDir, "workloads", file));
  writeFileSync(join(outDir, "workloads/index.json"), JSON.stringify(cases));
}

/** Dawn's build for this system, so that the folder runs on any machine like this one that has Node. */
function copyDawn(outDir) {
  const from = dirname(createRequire(join(root, "../../packages/backend-webgpu/")).resolve("webgpu"));
  const binaries = `dist/${process.platform}-${process.platform === "darwin" ? "universal" : process.arch}`;
  for (const part of ["package.json", "index.js", binaries])
    cpSync(join(from, part), join(outDir, "node_modules/webgpu", part), { recursive: true });
}

async function bundleRivals(outDir) {
  const ort = join(peers, "node_modules/onnxruntime-web/dist");
  if (!existsSync(ort))
    execSync("npm install --prefix . --no-package-lock --ignore-scripts --no-audit --no-fund", {
      cwd: peers,
      stdio: "inherit",
    });
  await esbuild({
    entryPoints: [join(peers, "race.mjs")],
    outfile: join(outDir, "rivals/index.js"),
    bundle: true,
    logLevel: "error",
    format: "esm",
    conditions: ["onnxruntime-web-use-extern-wasm"],
  });
  for (const file of ORT_FILES) cpSync(join(ort, file), join(outDir, "rivals", file));
}

/** Without `rivals`, nothing is installed, and hloom races alone. */
export async function bundle(outDir, { rivals = true } = {}) {
  await build({ root, logLevel: "error", build: { outDir, emptyOutDir: true } });
  await esbuild({
    entryPoints: { race: join(root, "src/race.node.ts") },
    outdir: outDir,
    outExtension: { ".js": ".mjs" },
    // What hloom loads on demand stays so, and native code, which needs koffi, is never asked for.
    splitting: true,
    chunkNames: "node/[name]-[hash]",
    bundle: true,
    logLevel: "error",
    format: "esm",
    platform: "node",
    external: ["koffi"],
  });
  writeFileSync(join(outDir, "package.json"), '{ "type": "module" }\n');
  copyWorkloads(outDir);
  copyDawn(outDir);
  if (rivals) await bundleRivals(outDir);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const outDir = resolve(process.argv[2] ?? join(root, "dist"));
  if (process.argv[2] && existsSync(outDir) && readdirSync(outDir).length > 0)
    throw new Error(`${outDir} is not empty.`);
  await bundle(outDir);
  console.log(`Serve ${outDir}, or run: node ${join(outDir, "race.mjs")}`);
}
