// Turns proto/*.proto into the static code in src/generated, which is committed.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { pbjs } from "protobufjs-cli";

const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));
const edit = (file, change) => writeFileSync(file, change(readFileSync(file, "utf8")));

const ONLY_ENCODE_AND_DECODE = ["create", "verify", "convert", "delimited", "typeurl", "service"].map(
  (part) => `--no-${part}`,
);

async function generate(name, source) {
  const out = path(`src/generated/${name}`);
  const args = [
    ...["--target", "static-module", "--wrap", "esm", "--dependency", "protobufjs/minimal.js"],
    ...["--root", `hloom-${name}`, "--path", path("proto"), "--out", `${out}.js`],
    ...ONLY_ENCODE_AND_DECODE,
    path(`proto/${source}`),
  ];
  // The declarations are made from the comments, which the code then does without.
  await promisify(pbjs.main)([...args, "--dts"]);
  await promisify(pbjs.main)([...args, "--no-comments"]);
  edit(`${out}.d.ts`, (text) =>
    text
      .replace('import Long = require("long");', 'import type { Long } from "protobufjs/minimal.js";')
      .replace(/^ *\/\*\*.*?\*\/\n/gms, "")
      .replace(/\n\n+/g, "\n"),
  );
}

await generate("xla", "hlo.proto");
