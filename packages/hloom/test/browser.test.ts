/** The built package, bundled by Vite with no plugin, in headless Chromium. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import { build, type PreviewServer, preview } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../../tools/config/gpu.mjs";
import { skipBecause } from "../../../tools/config/gpu-test.mjs";
import { arraysOf, expectClose, f32, fixturePath } from "./support.js";

const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
const MODELS = ["model-cnn", "model-generate-top-k", "train-mlp-sgd"];

const executablePath = findChromium();
skipBecause(!executablePath && "There is no Chromium. Put it on the PATH, or set HLOOM_CHROMIUM.");

let outDir: string | undefined;
let browser: Browser | undefined;
const servers: Partial<Record<"isolated" | "plain", PreviewServer>> = {};

beforeAll(async () => {
  if (!executablePath) return;
  outDir = mkdtempSync(join(tmpdir(), "hloom-page-"));
  const root = fileURLToPath(new URL("page", import.meta.url));
  const config = {
    root,
    configFile: false,
    logLevel: "error",
    publicDir: fixturePath(""),
    build: { outDir, emptyOutDir: true },
  } as const;
  await build(config);
  servers.plain = await preview({ ...config, preview: { host: "localhost", port: 0 } });
  servers.isolated = await preview({ ...config, preview: { host: "localhost", port: 0, headers: ISOLATION } });
  browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-webgpu"] });
}, 180_000);

afterAll(async () => {
  await browser?.close();
  for (const server of Object.values(servers)) await server.close();
  if (outDir) rmSync(outDir, { recursive: true });
});

async function open(kind: keyof typeof servers): Promise<Page> {
  const [url] = servers[kind]?.resolvedUrls?.local ?? [];
  const page = await (browser as Browser).newPage();
  const errors: string[] = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Calls a function of page/main.js. */
const call = <T>(page: Page, scenario: string, ...args: string[]): Promise<T> =>
  page.evaluate(`scenarios.${scenario}(...${JSON.stringify(args)})`);

describe.each([
  ["webgpu", "plain"],
  ["cpu", "isolated"],
  ["cpu", "plain"],
] as const)("on %s, in a page that is %s", (backend, kind) => {
  test.each(MODELS)(
    "%s gives XLA's answers",
    async (name) =>
      expectClose(await call(await open(kind), "fixture", name, backend), arraysOf(`${name}/expected.npz`)),
    180_000,
  );
});

test.each([
  ["isolated", 1],
  ["plain", 0],
] as const)("a large product in a page that is %s starts %i workers", async (kind, workers) => {
  const page = await open(kind);
  expect(await call(page, "product")).toEqual({ isolated: kind === "isolated", wrong: 0 });
  // A second program reaches a worker that is already serving.
  expect(await call(page, "product")).toMatchObject({ wrong: 0 });
  expect(page.workers()).toHaveLength(workers);
});

test.each(["cpu", "webgpu"])("a saved executable for %s loads and runs", async (backend) => {
  expect(await call(await open("plain"), "saved", backend)).toEqual([backend, -1, -2]);
});

test.each(["cpu", "webgpu"])("a worker binds weights and keeps arrays on %s", async (backend) => {
  expect(await call(await open("plain"), "workerTree", backend)).toEqual([backend, "INVALID_ARGUMENT", 428.5, 852.5]);
});

test.each([
  ["isolated", 2, "option"],
  ["plain", 1, "not-isolated"],
] as const)("a worker in a page that is %s has %i threads, and says why", async (kind, count, reason) => {
  expect(await call(await open(kind), "workerProduct")).toMatchObject({ count, reason, isRight: true });
});

test("a second compile comes from the page's cache", async () => {
  expect(await call(await open("plain"), "cached")).toEqual(["compiler", "cache"]);
});

test("auto takes the GPU only if it is hardware", async () => {
  const page = await open("plain");
  const software = await page.evaluate("navigator.gpu.requestAdapter().then(({ info }) => info.isFallbackAdapter)");
  expect(await call(page, "chosen", "auto")).toBe(software ? "cpu" : "webgpu");
});

test("without WebGPU, auto takes the CPU and webgpu says why it cannot run", async () => {
  const page = await open("plain");
  await page.evaluate("delete Navigator.prototype.gpu");
  expect(await call(page, "chosen", "auto")).toBe("cpu");
  expect(await call(page, "chosen", "webgpu")).toMatch(/^UNAVAILABLE: This page has no navigator.gpu/);
});

test("the page's own GPUDevice can use a result's buffer", async () => {
  expect(await call(await open("plain"), "ownDevice")).toEqual([-1, -2]);
});

test("a validation error and a loss both reject, and then a new compile works", async () => {
  const result = [{ ...f32(-1, -2), data: [-1, -2] }];
  expect(await call(await open("plain"), "faults")).toEqual(["INTERNAL", "UNAVAILABLE", result]);
});
