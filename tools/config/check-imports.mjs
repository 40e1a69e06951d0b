// Holds each package's manifest and source to the layering of the design, with no circles. Usage: check-imports.mjs [root]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, posix, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { importCycles } from "./import-cycles.mjs";

/** What each package may import, along with all that those may import. The umbrella may import any. */
const IMPORTS = {
  status: [],
  proto: ["status"],
  shape: ["proto"],
  "array-io": ["shape"],
  hlo: ["shape"],
  linalg: ["status"],
  interpreter: ["hlo", "linalg"],
  stablehlo: ["hlo"],
  tf2xla: ["interpreter", "stablehlo"],
  runtime: ["shape", "linalg"],
  compiler: ["interpreter", "runtime"],
  "backend-cpu": ["compiler"],
  "backend-native": ["backend-cpu"],
  "backend-webgpu": ["compiler"],
  client: ["compiler"],
  cache: ["client"],
  jit: ["cache", "tf2xla", "backend-cpu"],
  xrt: ["cache"],
  tree: ["runtime"],
  function: ["array-io", "cache", "tree"],
  cli: ["function", "backend-webgpu"],
};

const isOurs = (name) => name === "hloom" || name.startsWith("@hloom/");
const packageOf = (specifier) => /^(@[^/]+\/)?[^/]*/.exec(specifier)[0];

function allowedFor(folder) {
  const reached = new Set(folder === "hloom" ? Object.keys(IMPORTS) : IMPORTS[folder]);
  for (const name of reached) for (const next of IMPORTS[name]) reached.add(next);
  return new Set(Array.from(reached, (name) => `@hloom/${name}`));
}

/** `file` is relative to the package. Everything else has to load in a browser. */
const isNodeOnly = (folder, file) =>
  /\.node\.[jt]s$/.test(file) ||
  ["cli", "backend-native"].includes(folder) ||
  (folder === "hloom" && file === "src/cli.ts");

function importFault({ folder, allowed, declared }, file, specifier) {
  if (specifier.startsWith("#")) return undefined;
  const target = specifier.startsWith(".") ? posix.join(posix.dirname(file), specifier) : undefined;
  if (target?.startsWith("..")) return "which is outside the package";
  if (target ? isNodeOnly(folder, target) : isBuiltin(specifier)) {
    return isNodeOnly(folder, file) ? undefined : "which is for Node only. Put it in a *.node.ts behind a condition";
  }
  if (target) return undefined;
  const name = packageOf(specifier);
  if (isOurs(name) && !allowed.has(name)) return "which the design does not allow";
  return declared.includes(name) ? undefined : "which is not among the dependencies in package.json";
}

function checkPackage(root, folder) {
  const place = `packages/${folder}`;
  if (folder !== "hloom" && !Object.hasOwn(IMPORTS, folder)) return [`${place} is not in the table of the design`];
  const manifest = JSON.parse(readFileSync(join(root, place, "package.json"), "utf8"));
  const declared = Object.keys({
    ...manifest.dependencies,
    ...manifest.peerDependencies,
    ...manifest.optionalDependencies,
  });
  const allowed = allowedFor(folder);
  const faults = declared
    .filter((name) => isOurs(name) && !allowed.has(name))
    .map((name) => `${place}/package.json depends on ${name}, which the design does not allow`);
  for (const entry of readdirSync(join(root, place, "src"), { recursive: true })) {
    if (!/\.[cm]?[jt]s$/.test(entry)) continue;
    const file = `src/${entry.replaceAll("\\", "/")}`;
    const { importedFiles } = ts.preProcessFile(readFileSync(join(root, place, file), "utf8"), true, true);
    for (const { fileName } of importedFiles) {
      const fault = importFault({ folder, allowed, declared }, file, fileName);
      if (fault) faults.push(`${place}/${file} imports ${fileName}, ${fault}`);
    }
  }
  return faults;
}

const root = resolve(process.argv[2] ?? join(dirname(fileURLToPath(import.meta.url)), "../.."));
const foldersIn = (group) =>
  (existsSync(join(root, group)) ? readdirSync(join(root, group), { withFileTypes: true }) : [])
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);
const folders = foldersIn("packages");
const faults = folders.flatMap((name) => checkPackage(root, name));
for (const place of ["packages", "apps", "tools"].flatMap((group) =>
  foldersIn(group).map((name) => `${group}/${name}`),
)) {
  for (const cycle of importCycles(join(root, place)))
    faults.push(`${place} has files that import each other's values in a circle: ${cycle.join(" → ")}`);
}
console.log(faults.join("\n") || `The imports of ${folders.length} packages keep to the design.`);
process.exitCode = faults.length > 0 ? 1 : 0;
