// Holds each package to all that it has ever exported in a release, values and types alike.
// Usage: check-exports.mjs [--record] [root]. With --record, it adds what is exported now to the list.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import ts from "typescript";
import { ROOT, readManifest } from "./manifests.mjs";

const LIST = new URL("released-exports.txt", import.meta.url);

/** One line for each export: the entry, the name and whether it is a value. */
function currentExports(root) {
  const entries = readdirSync(join(root, "packages")).flatMap((name) => {
    const folder = join(root, "packages", name);
    const manifest = readManifest(folder);
    return Object.entries(manifest.exports).map(([path, target]) => ({
      specifier: manifest.name + path.slice(1),
      file: join(folder, target["hloom-source"]),
    }));
  });
  const config = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile).config;
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const program = ts.createProgram(
    entries.map(({ file }) => file),
    options,
  );
  const checker = program.getTypeChecker();
  return entries.flatMap(({ specifier, file }) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file));
    const values = checker.getTypeOfSymbol(module);
    return checker
      .getExportsOfModule(module)
      .map(({ name }) => `${specifier} ${values.getProperty(name) ? "value" : "type"} ${name}`);
  });
}

const { values, positionals } = parseArgs({ options: { record: { type: "boolean" } }, allowPositionals: true });
const current = new Set(currentExports(resolve(positionals[0] ?? ROOT)));
const released = readFileSync(LIST, "utf8").split(/\r?\n/).filter(Boolean);
// A class may take the place of a type.
const lost = released.filter((line) => !current.has(line) && !current.has(line.replace(" type ", " value ")));
if (values.record) writeFileSync(LIST, `${[...new Set([...released, ...current])].sort().join("\n")}\n`);
console.log(
  lost.map((line) => `No longer exported: ${line}`).join("\n") || `All ${released.length} released exports are there.`,
);
process.exitCode = lost.length > 0 ? 1 : 0;
