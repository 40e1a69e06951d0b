/** The bundle, without the rivals, which are not part of the workspace. Plain JavaScript, right and wrong, stands in for them. */
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import { preview } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../../tools/config/gpu.mjs";
import { needsAdapter, skipBecause } from "../../../tools/config/gpu-test.mjs";
import { bundle } from "../bundle.mjs";

const RIVALS = `
  const stencil = ({ data: start, shape: [n] }) => {
    let u = start;
    for (let step = 0; step < 50; step++) {
      const next = new Float32Array(n * n);
      for (let i = 0; i < n * n; i++) {
        const around = (i >= n ? u[i - n] : 0) + (i < n * n - n ? u[i + n] : 0) + (i % n ? u[i - 1] : 0) + ((i + 1) % n ? u[i + 1] : 0);
        next[i] = u[i] + 0.2 * (around - 4 * u[i]);
      }
      u = next;
    }
    return [{ dtype: "f32", shape: [n, n], data: u }];
  };
  const rival = (name, answer) => ({ name, load: async (_, { args }) => ({ run: async () => answer(args[0]), dispose() {} }) });
  export const rivals = [rival("plain", stencil), rival("idle", (input) => [input])];`;

const outDir = mkdtempSync(join(tmpdir(), "hloom-race-"));
beforeAll(async () => {
  await bundle(outDir, { rivals: false });
  mkdirSync(join(outDir, "rivals"));
  writeFileSync(join(outDir, "rivals/index.js"), RIVALS);
}, 300_000);
afterAll(() => rmSync(outDir, { recursive: true }));

const command = (...args: string[]) => promisify(execFile)(process.execPath, [join(outDir, "race.mjs"), ...args]);

describe("the page", () => {
  const executablePath = findChromium();
  skipBecause(!executablePath && "There is no Chromium. Put it on the PATH, or set HLOOM_CHROMIUM.");

  test("times those that are right, draws the ratio and saves the results", async () => {
    const server = await preview({ configFile: false, build: { outDir }, preview: { port: 0 } });
    const browser = await chromium.launch({ executablePath });
    onTestFinished(() => browser.close().then(() => server.close()));
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await page.selectOption("select", "heat-stencil");
    await page.getByLabel("WebGPU").uncheck();

    await page.getByRole("button", { name: "Start" }).click();

    await page.getByText("Finished.").waitFor({ timeout: 100_000 });
    const [timed, failed] = [expect.stringMatching(/ ms$/), expect.stringMatching(/^failed: output 0/)];
    expect((await page.locator("td").allTextContents()).slice(0, 5)).toEqual([
      "heat-stencil",
      "wasm",
      timed,
      timed,
      failed,
    ]);
    expect(await page.locator(".bar").count()).toBe(1);
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save as JSON").click()]);
    const { format, heats } = JSON.parse(readFileSync(await download.path(), "utf8"));
    const [{ entries, ratio }] = heats;
    expect([format, ratio]).toEqual([1, entries[1].milliseconds / entries[0].milliseconds]);
  });
});

describe("the command", () => {
  needsAdapter();

  test("checks WebGPU's answers, and times only hardware", async () => {
    const file = join(outDir, "results.json");

    await command("--only", "heat", "--device", "webgpu", "--json", file);

    const { adapter, heats } = JSON.parse(readFileSync(file, "utf8"));
    expect(heats[0].entries[0].problem).toBeUndefined();
    expect("milliseconds" in heats[0].entries[0]).toBe(!adapter.software);
  });

  test("names the workloads when none matches", async () => {
    await expect(command("--only", "nothing")).rejects.toMatchObject({
      code: 2,
      stderr: expect.stringContaining("lstm"),
    });
  });
});
