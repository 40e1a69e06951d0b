// The page of consumers/umbrella, from the Vite that is installed beside it.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BROWSERS, expectJobs, withPage } from "./browsers.mjs";
import { check } from "./check.mjs";
import { CSP, ISOLATION, withFolder, withServer } from "./servers.mjs";
import { run } from "./shell.mjs";

const VITE = "node_modules/vite/bin/vite.js";
/** Text that only the WGSL emitter, tf2xla and the StableHLO reader hold. */
const LAZY_PARTS = ["@workgroup_size", "FusedBatchNormV3", "dynamic_broadcast_in_dim"];

const withBuiltPage = (app, browser, headers, use) =>
  withFolder(join(app, "dist"), headers, (address) => withPage(browser, address, use));

async function expectThreads(outcomeOf, page) {
  await expectJobs(outcomeOf, 2);
  assert.ok(page.workers().length > 0);
}

async function expectLoadsOnDemand(app, outcomeOf, page) {
  await outcomeOf("product");
  const loaded = await page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)");
  const assets = join(app, "dist/assets");
  const scripts = readdirSync(assets);
  for (const part of LAZY_PARTS) {
    const holders = scripts.filter((file) => readFileSync(join(assets, file), "utf8").includes(part));
    // At least one for the page, and the worker's script.
    assert.ok(holders.length >= 2, `The scripts that hold "${part}" are: ${holders}.`);
    const eager = holders.filter((file) => loaded.some((url) => url.endsWith(file)));
    assert.deepEqual(eager, [], `HLO text on the CPU loaded the script that holds "${part}".`);
  }
}

export async function checkVite(way, app) {
  if (!(await check(`${way}: Vite builds a page`, () => run(app, process.execPath, VITE, "build")))) return;
  for (const browser of BROWSERS) {
    await check(`${way}: the page runs in ${browser} under the CSP, with threads`, () =>
      withBuiltPage(app, browser, { ...CSP, ...ISOLATION }, (outcomeOf) => expectJobs(outcomeOf, 2)),
    );
    await check(`${way}: the page runs in ${browser} without COOP and COEP`, () =>
      withBuiltPage(app, browser, CSP, (outcomeOf) => expectJobs(outcomeOf, 1)),
    );
  }
  await check(`${way}: the page loads frontends and backends on demand`, () =>
    withBuiltPage(app, "Chromium", CSP, (...args) => expectLoadsOnDemand(app, ...args)),
  );
  await check(`${way}: the page runs from the dev server under the CSP, with threads`, () =>
    withServer(app, [VITE, "dev", "--host", "127.0.0.1", "--port", "0"], (address) =>
      withPage("Chromium", address, expectThreads),
    ),
  );
}
