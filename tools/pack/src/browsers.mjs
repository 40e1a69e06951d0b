// Opens the page of consumers/umbrella, however it was built, and runs its jobs.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";
import { findChromium } from "../../config/gpu.mjs";

const TIMEOUT_MS = 120_000;

function findFirefox() {
  const folders = process.env.PATH.split(delimiter);
  const candidates = ["firefox-esr", "firefox"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.HLOOM_FIREFOX || candidates.find((path) => existsSync(path));
  assert.ok(found, "There is no Firefox. Put it on the PATH, or set HLOOM_FIREFOX.");
  return found;
}

/** Each driver turns off its browser's updates and telemetry. Playwright drives only a Firefox of its own making. */
const LAUNCHERS = {
  Chromium: () => chromium.launch({ executablePath: findChromium() }),
  // The pages' addresses are numbers, so it need look up no name.
  Firefox: () =>
    puppeteer.launch({
      browser: "firefox",
      executablePath: findFirefox(),
      extraPrefsFirefox: { "network.dns.disabled": true },
    }),
};
export const BROWSERS = Object.keys(LAUNCHERS);

const launched = {};

export const closeBrowsers = () =>
  Promise.allSettled(Object.values(launched).map(async (browser) => (await browser).close()));

/** Fails on any error or warning in the page, but those that match `expectedNoise`. */
export async function withPage(name, address, use, expectedNoise) {
  launched[name] ??= LAUNCHERS[name]();
  const page = await (await launched[name]).newPage();
  const errors = [];
  const note = (text) => expectedNoise?.test(text) || errors.push(text);
  page.on("pageerror", ({ message }) => note(message));
  page.on("console", (message) => /^(error|warn)/.test(message.type()) && note(message.text()));
  const late = new Promise((_, reject) => setTimeout(reject, TIMEOUT_MS, new Error("The page hangs.")).unref());
  try {
    await page.goto(address, { timeout: TIMEOUT_MS });
    await Promise.race([use(page), late]).catch((error) => errors.push(error.message));
    assert.deepEqual(errors, []);
  } finally {
    await page.close();
  }
}

export const jobsOf = (page) => (job) => page.evaluate(`outcomeOf("${job}")`);

/** `outcomeOf` runs a job by name, in a page or in a server. */
export async function expectJobs(outcomeOf, threads) {
  assert.deepEqual(await outcomeOf("product"), { wrong: 0, threads });
  assert.deepEqual(await outcomeOf("productInWorker"), { wrong: 0, threads });
  assert.deepEqual(await outcomeOf("stableHlo"), [9, 16]);
  assert.deepEqual(await outcomeOf("saved"), [9, 16]);
}
