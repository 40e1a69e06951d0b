import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

test("the lockfile names no registry, so it installs from any", () => {
  const lockfile = readFileSync(new URL("../../../pnpm-lock.yaml", import.meta.url), "utf8");
  expect(lockfile).not.toMatch(/tarball: /);
});
