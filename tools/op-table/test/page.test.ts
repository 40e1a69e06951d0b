import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { opsPage } from "../src/page.js";

test("docs/ops.md says what the backends accept; `npm run docs:ops` rewrites it", { timeout: 300_000 }, async () => {
  const written = await readFile(new URL("../../../docs/ops.md", import.meta.url), "utf8");

  expect(written.replaceAll("\r\n", "\n")).toBe(await opsPage());
});
