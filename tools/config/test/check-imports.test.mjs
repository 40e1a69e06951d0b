import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";

const TOOL = fileURLToPath(new URL("../check-imports.mjs", import.meta.url));

function check(packages) {
  const root = mkdtempSync(join(tmpdir(), "hloom-imports-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, { needs = [], ...files }] of Object.entries(packages)) {
    const folder = join(root, "packages", name);
    mkdirSync(join(folder, "src"), { recursive: true });
    const dependencies = Object.fromEntries(needs.map((need) => [need, "*"]));
    writeFileSync(join(folder, "package.json"), JSON.stringify({ dependencies }));
    for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, "src", file), text);
  }
  const { status, stdout } = spawnSync(process.execPath, [TOOL, root], { encoding: "utf8" });
  return { status, lines: stdout.trim().split("\n").sort() };
}

test("imports down the layers pass, as do Node's in a *.node.ts and in the CLI", () => {
  const result = check({
    hlo: {
      needs: ["@hloom/status", "@hloom/proto"],
      "index.ts": 'import "@hloom/status"; export * from "@hloom/proto/xla"; // import "node:fs"',
      "files.node.ts": 'import "node:fs";',
    },
    hloom: { needs: ["@hloom/compiler"], "cli.ts": 'import "node:fs"; import "@hloom/compiler";' },
  });
  expect(result).toEqual({ status: 0, lines: ["The imports of 2 packages keep to the design."] });
});

test("each import against the design fails, and is named", () => {
  const { status, lines } = check({
    extra: {},
    runtime: {
      needs: ["@hloom/hlo"],
      "a.ts": 'import type { HloModule } from "@hloom/hlo";',
      "b.ts": 'const fs = await import("fs");',
      "c.ts": 'export * from "./files.node.js";',
      "d.ts": 'import "../../hlo/src/index.js";',
      "e.ts": 'import "@hloom/shape";',
    },
  });
  expect(status).toBe(1);
  expect(lines).toEqual([
    "packages/extra is not in the table of the design",
    "packages/runtime/package.json depends on @hloom/hlo, which the design does not allow",
    "packages/runtime/src/a.ts imports @hloom/hlo, which the design does not allow",
    expect.stringContaining("b.ts imports fs, which is for Node only"),
    expect.stringContaining("c.ts imports ./files.node.js, which is for Node only"),
    expect.stringContaining("d.ts imports ../../hlo/src/index.js, which is outside the package"),
    expect.stringContaining("e.ts imports @hloom/shape, which is not among the dependencies"),
  ]);
});

test("files that import each other's values in a circle fail, on demand too, and types may go round", () => {
  const { status, lines } = check({
    status: {
      "a.ts": 'import { b } from "./b.js";',
      "b.ts": 'export { c } from "./c.js";',
      "c.ts": 'export const c = () => import("./a.js");',
      "d.ts": 'import { e } from "./e.js";',
      "e.ts": 'import type { D } from "./d.js"; import { type E } from "./d.js"; export type * from "./d.js";',
    },
  });
  expect(status).toBe(1);
  expect(lines).toEqual([expect.stringMatching(/in a circle: src\/a.ts → src\/b.ts → src\/c.ts → src\/a.ts$/)]);
});
