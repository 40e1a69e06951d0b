// The page of consumers/umbrella, served by the Vite that is installed beside it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { findChromium } from "../../config/gpu.mjs";
import { env, run } from "./shell.mjs";

const VITE = "node_modules/vite/bin/vite.js";
const TIMEOUT_MS = 120_000;
/** Text that only the WGSL emitter, tf2xla and the StableHLO reader hold. */
const LAZY_PARTS = ["@workgroup_size", "FusedBatchNormV3", "dynamic_broadcast_in_dim"];

async function addressOf(server) {
  let output = "";
  for await (const chunk of server.stdout.iterator({ destroyOnReturn: false })) {
    output += chunk;
    const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(output) ?? [];
    if (address) return address;
  }
  throw new Error(`Vite ended before it served.\n${output}`);
}

async function withPage(app, command, isolated, use) {
  const server = spawn(process.execPath, [VITE, command, "--host", "127.0.0.1", "--port", "0"], {
    cwd: app,
    env: { ...env, ISOLATED: isolated ? "1" : "" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  let browser;
  try {
    const address = await addressOf(server);
    browser = await chromium.launch({ executablePath: findChromium() });
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", ({ message }) => errors.push(message));
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && errors.push(message.text()));
    await page.goto(address, { timeout: TIMEOUT_MS });
    const late = new Promise((_, reject) => setTimeout(reject, TIMEOUT_MS, new Error("The page hangs.")).unref());
    await Promise.race([use(page), late]).catch((error) => errors.push(error.message));
    assert.deepEqual(errors, []);
  } finally {
    await browser?.close();
    server.kill();
    await ended;
  }
}

async function expectJobs(page, isolated) {
  const threads = isolated ? 2 : 1;
  assert.deepEqual(await page.evaluate("jobs.product()"), { wrong: 0, threads });
  assert.equal(page.workers().length, threads - 1);
  assert.deepEqual(await page.evaluate("jobs.productInWorker()"), { wrong: 0, threads });
  assert.deepEqual(await page.evaluate("jobs.stableHlo()"), [9, 16]);
  assert.deepEqual(await page.evaluate("jobs.saved()"), [9, 16]);
}

export const buildPage = (app) => run(app, process.execPath, VITE, "build");
export const checkBuiltPage = (app, isolated) =>
  withPage(app, "preview", isolated, (page) => expectJobs(page, isolated));
export const checkDevPage = (app) => withPage(app, "dev", true, (page) => expectJobs(page, true));

export const checkLoadsOnDemand = (app) =>
  withPage(app, "preview", false, async (page) => {
    await page.evaluate("jobs.product()");
    const loaded = await page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)");
    const assets = join(app, "dist/assets");
    for (const part of LAZY_PARTS) {
      const holders = readdirSync(assets).filter((file) => readFileSync(join(assets, file), "utf8").includes(part));
      assert.ok(holders.length > 0, `No script holds "${part}".`);
      const eager = holders.filter((file) => loaded.some((url) => url.endsWith(file)));
      assert.deepEqual(eager, [], `HLO text on the CPU loaded the script that holds "${part}".`);
    }
  });
