/** Builds the app, and opens it in headless Chromium under a strict CSP. */
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import { build, preview } from "vite";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, vi } from "vitest";

const CSP = { "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const NO_BROWSER = "There is no Chromium. Put it on the PATH, or set HLOOM_CHROMIUM.";

const executablePath =
  process.env.HLOOM_CHROMIUM ||
  ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
const root = fileURLToPath(new URL("..", import.meta.url));
let outDir: string;
let browser: Browser;

vi.setConfig({ testTimeout: 120_000 });

beforeAll(async () => {
  if (!executablePath) return;
  outDir = mkdtempSync(join(tmpdir(), "hloom-template-"));
  await build({ root, logLevel: "error", build: { outDir, emptyOutDir: true, minify: false } });
  browser = await chromium.launch({ executablePath });
}, 180_000);

beforeEach(({ skip }) => {
  if (!executablePath && process.env.CI) throw new Error(NO_BROWSER);
  if (!executablePath) skip(NO_BROWSER);
});

afterAll(async () => {
  await browser?.close();
  if (outDir) rmSync(outDir, { recursive: true });
});

/** Requests that match `missing` get a 404. Apart from those, the test fails if the page logs or throws an error. */
export async function open({
  isolated = false,
  missing,
}: {
  isolated?: boolean;
  missing?: RegExp;
} = {}): Promise<Page> {
  const headers = isolated ? { ...CSP, ...ISOLATION } : CSP;
  const server = await preview({ root, configFile: false, build: { outDir }, preview: { port: 0, headers } });
  const context = await browser.newContext();
  if (missing) await context.route(missing, (route) => route.fulfill({ status: 404 }));
  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("console", (message) => {
    if (message.type() === "error" && !missing?.test(message.location().url)) faults.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    await server.close();
    expect(faults).toEqual([]);
  });
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(isolated);
  await page.locator("#status", { hasText: "Loading" }).waitFor({ state: "detached" });
  if (!missing) expect(await page.textContent("#error")).toBe("");
  return page;
}
