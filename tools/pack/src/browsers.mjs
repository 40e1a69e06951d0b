// Opens the page of consumers/umbrella, however it was built, and runs its jobs.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { findChromium } from "../../config/gpu.mjs";
import { inFirefox } from "./firefox.mjs";

const TIMEOUT_MS = 120_000;

let launched;

export const closeBrowsers = () => launched?.then((browser) => browser.close()).catch(() => {});

/** Fails on any error or warning in the page, but those that match `expectedNoise`. */
async function inChromium(address, use, expectedNoise) {
  launched ??= chromium.launch({ executablePath: findChromium() });
  const page = await (await launched).newPage();
  const errors = [];
  const note = (text) => expectedNoise?.test(text) || errors.push(text);
  page.on("pageerror", ({ message }) => note(message));
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && note(message.text()));
  try {
    await page.goto(address, { timeout: TIMEOUT_MS });
    await use((job) => page.evaluate(`outcomeOf("${job}")`), page).catch((error) => errors.push(error.message));
    assert.deepEqual(errors, []);
  } finally {
    await page.close();
  }
}

const OPENERS = { Chromium: inChromium, Firefox: inFirefox };
export const BROWSERS = Object.keys(OPENERS);

const tooLate = () => new Promise((_, reject) => setTimeout(reject, TIMEOUT_MS, new Error("The page hangs.")).unref());

/** `use` is given a function that runs a job by name, and in Chromium the page too. */
export const withPage = (browser, address, use, expectedNoise) =>
  OPENERS[browser](address, (...args) => Promise.race([use(...args), tooLate()]), expectedNoise);

/** `outcomeOf` runs a job by name, in a page or in a server. */
export async function expectJobs(outcomeOf, threads) {
  assert.deepEqual(await outcomeOf("product"), { wrong: 0, threads });
  assert.deepEqual(await outcomeOf("productInWorker"), { wrong: 0, threads });
  assert.deepEqual(await outcomeOf("stableHlo"), [9, 16]);
  assert.deepEqual(await outcomeOf("saved"), [9, 16]);
}
