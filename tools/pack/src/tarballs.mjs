import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { publint } from "publint";
import { formatMessage } from "publint/utils";

export async function lintTarball(path) {
  const bytes = new Uint8Array(readFileSync(path));
  const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, level: "warning" });
  assert.deepEqual(
    messages.map((message) => formatMessage(message, pkg, { color: false })),
    [],
  );
  assert.doesNotMatch(JSON.stringify(pkg), /workspace:|\.\/src\//);

  const contents = createPackageFromTarballData(bytes);
  for (const file of ["LICENSE", "README.md"]) {
    assert.ok(contents.fileExists(`/node_modules/${pkg.name}/${file}`), `It has no ${file}.`);
  }
  const { types, problems } = await checkPackage(contents);
  assert.ok(types, "It has no types.");
  // The packages are ESM only, so what `require` finds is no fault.
  assert.deepEqual(
    problems.filter(({ resolutionKind }) => resolutionKind !== "node10" && resolutionKind !== "node16-cjs"),
    [],
  );
}
