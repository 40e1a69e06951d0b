// Turns proto/*.proto into the static code in src/generated, which is committed.
// `generate <name>...` makes those entries alone. The text format's schema is made each time.
import { existsSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import protobuf from "protobufjs";
import { pbjs } from "protobufjs-cli";

const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));

/** The files of each entry. What they import from XLA's files is taken from the `xla` entry, and not repeated. */
const ENTRIES = {
  xla: ["hlo.proto", "xla_data.proto"],
  tensorflow: ["tensor.proto", "graph.proto", "saved_model.proto", "tf2xla.proto", "jit.proto"],
  xrt: ["xrt.proto"],
  executable: ["thunk.proto", "executable.proto"],
};

const ONLY_ENCODE_AND_DECODE = Object.fromEntries(
  ["create", "verify", "convert", "delimited", "typeurl", "service"].map((part) => [part, false]),
);

function load(files) {
  const root = new protobuf.Root();
  root.resolvePath = (_, file) => path(`proto/${file}`);
  return root.loadSync(files).resolveAll();
}

/** Hides from the generator the messages and enums that are not in `files`, and lists their names. */
function hideImported(namespace, files, hidden = []) {
  const own = namespace.nestedArray.filter((child) => {
    if (!(child instanceof protobuf.Type || child instanceof protobuf.Enum)) {
      hideImported(child, files, hidden);
      return child.nestedArray.length > 0;
    }
    const isOwn = files.includes(basename(child.filename));
    if (!isOwn) hidden.push(child.fullName.slice(1));
    return isOwn;
  });
  Object.defineProperty(namespace, "nestedArray", { value: own });
  return hidden;
}

/** Points each use of an `imported` name, after `prefix`, at the `xla` entry. */
function linkToXla(text, imported, prefix, keyword) {
  if (imported.length === 0) return text;
  const linked = text.replace(new RegExp(`${prefix}(${imported.join("|")})\\b`, "g"), (_, name) => `$${name}`);
  if (linked === text) return text;
  return linked.replace(/^import .*\n/m, (line) => `${line}${keyword} { xla as $xla } from "./xla.js";\n`);
}

async function generate(name) {
  const root = load(ENTRIES[name]);
  const imported = hideImported(root, ENTRIES[name]);
  const options = {
    target: "static-module",
    wrap: "esm",
    dependency: "protobufjs/minimal.js",
    root: `hloom-${name}`,
    ...ONLY_ENCODE_AND_DECODE,
  };
  const run = (more) =>
    new Promise((resolve, reject) =>
      pbjs.generate(root, { ...options, ...more }, (error, code, types) =>
        error ? reject(error) : resolve({ code, types }),
      ),
    );
  // The declarations are made from the comments, which the code then does without.
  const types = (await run({ dts: true })).types
    .replace('import Long = require("long");', 'import type { Long } from "protobufjs/minimal.js";')
    .replace(/^ *\/\*\*.*?\*\/\n/gms, "")
    .replace(/\n\n+/g, "\n");
  const { code } = await run({ comments: false });
  writeFileSync(path(`src/generated/${name}.js`), linkToXla(code, imported, "\\$root\\.", "import"));
  writeFileSync(path(`src/generated/${name}.d.ts`), linkToXla(types, imported, "(?<![\\w.])", "import type"));
  if (name !== "executable") return;
  // No bundler can drop a message's encoder, and a page that only loads a saved executable needs none.
  const decoders = await run({
    comments: false,
    encode: false,
    dependency: "../reader.js",
    root: "hloom-executable-decoders",
  });
  writeFileSync(path("src/generated/executable-decoders.js"), decoders.code);
  writeFileSync(path("src/generated/executable-decoders.d.ts"), 'export { hloom } from "./executable.js";\n');
}

function generateSchema(names) {
  const schema = JSON.stringify(load(names.flatMap((name) => ENTRIES[name])).toJSON());
  writeFileSync(path("src/generated/schema.js"), `export const schema = ${schema};\n`);
  writeFileSync(
    path("src/generated/schema.d.ts"),
    'import type { INamespace } from "protobufjs/light.js";\nexport const schema: INamespace;\n',
  );
}

const present = Object.keys(ENTRIES).filter((name) => ENTRIES[name].every((file) => existsSync(path(`proto/${file}`))));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : present;
for (const name of wanted) {
  if (!(name in ENTRIES)) throw new Error(`Expected one of ${Object.keys(ENTRIES).join(", ")}, got ${name}`);
  await generate(name);
}
generateSchema(present);
