/** Builds the page, and opens it in headless Chromium from a folder of a static host, under a strict CSP. */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { build, type PreviewServer, preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { findChromium } from "../../../tools/config/gpu.mjs";
import { skipBecause } from "../../../tools/config/gpu-test.mjs";

/** As a header, because the page's own policy does not bind its workers. */
const CSP = {
  "Content-Security-Policy":
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:",
};
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

export const PHONE = { viewport: { width: 320, height: 568 }, isMobile: true, hasTouch: true };

const executablePath = findChromium();
skipBecause(!executablePath && "There is no Chromium. Put it on the PATH, or set HLOOM_CHROMIUM.");

/** What the host serves. */
export let site: string;
let browser: Browser;
const servers: Partial<Record<"isolated" | "plain", PreviewServer>> = {};

export const addressOf = (kind: keyof typeof servers = "plain"): string => servers[kind]?.resolvedUrls?.local[0] ?? "";

/** Builds one of the apps into the site's folder of its name. */
export async function publish(app: string): Promise<void> {
  const root = fileURLToPath(new URL(`../../${app}`, import.meta.url));
  await build({ root, logLevel: "error", build: { outDir: join(site, app), emptyOutDir: true, minify: false } });
}

beforeAll(async () => {
  if (!executablePath) return;
  site = mkdtempSync(join(tmpdir(), "hloom-playground-"));
  await publish("playground");
  // Any other kind of app has an unknown path answered with the front page, and not with 404.
  const host = { configFile: false, appType: "mpa", build: { outDir: site } } as const;
  const serve = (headers: Record<string, string>) =>
    preview({ ...host, preview: { host: "127.0.0.1", port: 0, headers } });
  servers.plain = await serve(CSP);
  servers.isolated = await serve({ ...CSP, ...ISOLATION });
  browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-webgpu"] });
}, 180_000);

afterAll(async () => {
  await browser?.close();
  for (const server of Object.values(servers)) await server.close();
  if (site) rmSync(site, { recursive: true });
});

interface Visit extends BrowserContextOptions {
  readonly kind?: keyof typeof servers;
  readonly fragment?: string;
}

/** In a browser that has stored nothing. The test fails if a page throws, breaks its CSP, or asks for another's files. */
export async function open({ kind, fragment = "", ...options }: Visit = {}): Promise<Page> {
  const url = `${addressOf(kind)}playground/`;
  const context = await browser.newContext(options);
  const faults: string[] = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack ?? ""));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on(
    "request",
    (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(url + fragment);
  return page;
}

export const expectTexts = (page: Page, selector: string) =>
  expect.poll(() => page.locator(`${selector}:visible`).allTextContents(), { timeout: 30_000 });
export const type = (page: Page, text: string) => page.getByRole("textbox", { name: "Program" }).fill(text);
export const choose = (page: Page, name: string | RegExp) => page.getByRole("radio", { name, exact: true }).click();
export const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true }).click();

export async function drop(page: Page, files: Record<string, string | Uint8Array>): Promise<void> {
  const contents = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]] as const);
  const dataTransfer = await page.evaluateHandle((all) => {
    const data = new DataTransfer();
    for (const [name, bytes] of all) data.items.add(new File([new Uint8Array(bytes)], name));
    return data;
  }, contents);
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await page.locator(".source :is(h2, .files, .failure)", { hasText: contents[0][0] }).first().waitFor();
}

export async function run(page: Page, only?: "CPU"): Promise<void> {
  await choose(page, "Run");
  if (only) for (const name of ["WebGPU", "Interpreter"]) await page.getByRole("checkbox", { name }).uncheck();
  await press(page, "Run");
}

export async function download(page: Page, button: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await file.path());
}

export async function find(page: Page, query: string): Promise<void> {
  await page.locator("output[aria-busy=false]").waitFor();
  await page.getByLabel("Find an instruction").fill(query);
  await page.keyboard.press("Enter");
}
