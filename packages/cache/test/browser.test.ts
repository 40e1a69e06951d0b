/** The built package and its IndexedDB store, bundled by Vite, in headless Chromium. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Browser, type BrowserContext, chromium } from "playwright-core";
import { build, type PreviewServer, preview } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { findChromium } from "../../../tools/config/gpu.mjs";
import { skipBecause } from "../../../tools/config/gpu-test.mjs";

const executablePath = findChromium();
skipBecause(!executablePath && "There is no Chromium. Put it on the PATH, or set HLOOM_CHROMIUM.");

let outDir: string | undefined;
let server: PreviewServer | undefined;
let browser: Browser | undefined;
let profile: BrowserContext;

beforeAll(async () => {
  if (!executablePath) return;
  outDir = mkdtempSync(join(tmpdir(), "hloom-page-"));
  const root = fileURLToPath(new URL("page", import.meta.url));
  const config = { root, configFile: false, logLevel: "error", build: { outDir, emptyOutDir: true } } as const;
  await build(config);
  server = await preview({ ...config, preview: { host: "localhost", port: 0 } });
  browser = await chromium.launch({ executablePath });
  profile = await browser.newContext();
}, 180_000);

afterAll(async () => {
  await browser?.close();
  await server?.close();
  if (outDir) rmSync(outDir, { recursive: true });
});

/** Calls a function of page/main.js, in a new tab. */
async function inNewTab(scenario: string, store: string): Promise<unknown> {
  const [url] = server?.resolvedUrls?.local ?? [];
  const page = await profile.newPage();
  try {
    await page.goto(url);
    return await page.evaluate(`scenarios.${scenario}(${JSON.stringify(store)})`);
  } finally {
    await page.close();
  }
}

test("a second tab compiles nothing, and a damaged entry is replaced", async () => {
  const result = [-1, 2];
  expect(await inNewTab("negate", "app")).toEqual({ compiled: true, warnings: [], result });
  expect(await inNewTab("negate", "app")).toEqual({ compiled: false, warnings: [], result });
  await inNewTab("damage", "app");
  expect(await inNewTab("negate", "app")).toEqual({ compiled: true, warnings: ["DATA_LOSS"], result });
  expect(await inNewTab("negate", "app")).toEqual({ compiled: false, warnings: [], result });
});

test("tabs that race leave one entry, which can be listed and cleared", async () => {
  const outcomes = await Promise.all([1, 2, 3].map(() => inNewTab("negate", "race")));
  expect(outcomes).toMatchObject(Array(3).fill({ warnings: [], result: [-1, 2] }));
  expect(await inNewTab("list", "race")).toMatchObject([{ program: "flip" }]);
  await inNewTab("clear", "race");
  expect(await inNewTab("list", "race")).toEqual([]);
});

test("past the bound, the entry that was used longest ago goes", async () => {
  expect(await inNewTab("evict", "small")).toEqual({ names: ["d", "a", "c"], tooLarge: "RESOURCE_EXHAUSTED" });
});
