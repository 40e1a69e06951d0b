// Scripts that need nothing beside them: those of workers, and the modules for a page with no bundler.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

/** A comment with the licence of each outside package among the `inputs` of a bundle. */
function licences(inputs) {
  const folders = new Set(inputs.flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = Array.from(folders, (folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    // That is the project's own licence, whose text is in every package.
    if (license === "Apache-2.0") return `/*! Includes ${name}, under Apache-2.0. */\n`;
    const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    return `/*! Includes ${name}:\n\n${readFileSync(join(folder, file), "utf8")}*/\n`;
  });
  return notices.sort().join("");
}

/** The code of `entry` with all that it imports: for `"node"` as CommonJS, which a worker can evaluate, else as a module. */
export async function bundle(entry, platform, conditions = []) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    platform,
    format: platform === "node" ? "cjs" : "esm",
    target: "es2023",
    conditions: [...conditions, "module"],
    minify: true,
    legalComments: "none",
    metafile: true,
    write: false,
    logLevel: "error",
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  return outputFiles[0].text + licences(Object.keys(inputs));
}

/** Writes a module whose default export is `code`. */
export const writeAsString = (path, code) => writeFileSync(path, `export default ${JSON.stringify(code)};\n`);
