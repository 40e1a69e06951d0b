import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { build, type PreviewServer, preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../../tools/config/gpu.mjs";
import { skipBecause } from "../../../tools/config/gpu-test.mjs";

const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

const executablePath = findChromium();
skipBecause(!executablePath && "There is no Chromium. Put it on the PATH, or set HLOOM_CHROMIUM.");

let outDir: string | undefined;
let server: PreviewServer | undefined;
let browser: Browser | undefined;

beforeAll(async () => {
  if (!executablePath) return;
  outDir = mkdtempSync(join(tmpdir(), "hloom-page-"));
  const config = {
    root: pathOf("dying-worker"),
    configFile: false,
    logLevel: "error",
    resolve: { conditions: ["hloom-source", "browser"], alias: { "#threads": pathOf("../src/threads.browser.ts") } },
    build: { outDir, emptyOutDir: true, minify: false },
  } as const;
  await build(config);
  server = await preview({ ...config, preview: { host: "localhost", port: 0, headers: ISOLATION } });
  browser = await chromium.launch({ executablePath });
}, 180_000);

afterAll(async () => {
  await browser?.close();
  await server?.close();
  if (outDir) rmSync(outDir, { recursive: true });
});

async function play(scenario: string): Promise<unknown> {
  const page = await (browser as Browser).newPage();
  onTestFinished(() => page.close());
  await page.goto(server?.resolvedUrls?.local[0] ?? "");
  return page.evaluate(`scenarios.${scenario}()`);
}

test("in a page, a worker that is terminated within a task fails that run alone, and is replaced", async () => {
  expect(await play("withinTask")).toEqual({ code: "UNAVAILABLE", right: true, workers: 2 });
});

test("in a page, a worker that closes without a word fails that load alone", async () => {
  expect(await play("whileLoading")).toEqual({ code: "UNAVAILABLE", right: true });
});
