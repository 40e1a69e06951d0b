/** Builds the app, and opens it in headless Chromium, from a folder of a static host with a strict CSP. */
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import { build, type Connect, preview } from "vite";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, vi } from "vitest";

const CSP = { "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
/** What a small phone shows of a page, between its browser's bars. */
const PHONE = { viewport: { width: 375, height: 553 }, isMobile: true, hasTouch: true };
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

interface Visit {
  /** Whether the host sends COOP and COEP. */
  readonly isolated?: boolean;
  readonly phone?: boolean;
  /** The host answers 404 for these, once. */
  readonly missing?: RegExp;
  /** The model's files are held back until this resolves, and `open` does not wait for them. */
  readonly slowUntil?: Promise<void>;
}

/** Apart from what is `missing`, the test fails if the page logs or throws an error. */
export async function open({ isolated = false, phone = false, missing, slowUntil }: Visit = {}): Promise<Page> {
  let isMissing = missing !== undefined;
  const trouble: Connect.NextHandleFunction = async ({ url = "" }, response, next) => {
    if (/\.(mlirbc|safetensors)$/.test(url)) await slowUntil;
    if (!isMissing || !missing?.test(url)) return next();
    isMissing = false;
    response.writeHead(404).end();
  };
  const server = await preview({
    root,
    configFile: false,
    base: "/demo/",
    // Any other kind answers an unknown path with the front page.
    appType: "mpa",
    build: { outDir },
    preview: { port: 0, headers: isolated ? { ...CSP, ...ISOLATION } : CSP },
    plugins: [{ name: "trouble", configurePreviewServer: ({ middlewares }) => void middlewares.use(trouble) }],
  });
  const context = await browser.newContext(phone ? PHONE : {});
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
  if (slowUntil) return page;
  await page.locator("#progress").waitFor({ state: "hidden", timeout: 60_000 });
  if (!missing) expect(await page.textContent("#error")).toBe("");
  return page;
}

/** Each of these is whole on the first screen, and the page does not scroll sideways. */
export async function expectAboveTheFold(page: Page, ...selectors: string[]): Promise<void> {
  const { width, height } = PHONE.viewport;
  await page.evaluate(() => scrollTo(0, 0));
  for (const selector of selectors) {
    const box = await page.locator(selector).boundingBox();
    expect(box ? box.y + box.height : Number.NaN, selector).toBeLessThanOrEqual(height);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
}

/** A promise for `slowUntil`, and the way to resolve it. */
export function gate(): [Promise<void>, () => void] {
  let release = () => {};
  const opened = new Promise<void>((resolve) => {
    release = resolve;
  });
  return [opened, release];
}
