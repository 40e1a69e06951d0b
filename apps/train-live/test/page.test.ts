import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAboveTheFold, gate, open } from "./browser.js";
import { losses } from "./expected.json";

const numberAt = async (page: Page, id: string) => Number.parseFloat((await page.textContent(id)) ?? "");

async function pauseAfter(page: Page, step: number): Promise<void> {
  await page.waitForFunction((least) => Number(document.getElementById("step")?.textContent) >= least, step);
  await page.dispatchEvent("#pause", "click");
}

/** Reads the losses off the logarithmic chart. */
async function plottedLosses(page: Page): Promise<number[]> {
  const points = (await page.getAttribute("#curve", "points")) ?? "";
  return points.split(" ").map((point) => 10 ** ((10 - Number(point.split(",")[1])) / 63));
}

test("the loss starts as it does in JAX, and falls until the spirals are told apart", async () => {
  const page = await open();
  await pauseAfter(page, 800);
  const plotted = await plottedLosses(page);
  expect(plotted.slice(0, losses.length)).toEqual(losses.map((loss) => expect.closeTo(loss, 3)));
  expect(Math.min(...plotted)).toBeLessThan(0.1);
  expect(plotted).toHaveLength((await numberAt(page, "#step")) / 10);
});

test("other data leaves a paused page paused, and another rate after the end starts again", async () => {
  const page = await open({ isolated: true });
  await pauseAfter(page, 20);
  await page.selectOption("#dataset", "Rings");
  await page.locator("#step", { hasText: /^10$/ }).waitFor();
  expect(await page.textContent("#status")).toBe("Paused.");
  await page.getByRole("button", { name: "Resume" }).click();
  await page.getByText("Finished 1500 steps from seed 1.").waitFor({ timeout: 100_000 });
  expect(await plottedLosses(page)).toHaveLength(150);
  expect(await numberAt(page, "#accuracy")).toBeGreaterThan(90);
  await page.selectOption("#rate", "0.01");
  expect(await page.textContent("#status")).toBe("Training from seed 2…");
});

test("on a phone, loading, the loss and the map are in sight", async () => {
  const [slowUntil, release] = gate();
  const page = await open({ phone: true, slowUntil });
  await expectAboveTheFold(page, "#status", "#progress");
  release();
  await pauseAfter(page, 10);
  await expectAboveTheFold(page, "#loss", "#map");
});

test("a missing program is reported in sight, with a way to try again", async () => {
  const page = await open({ phone: true, missing: /train\.mlirbc$/ });
  expect(await page.textContent("#error")).toMatch(/train.*404/);
  await expectAboveTheFold(page, "#failure");
  await page.tap("#retry");
  await page.getByText("Training from seed 0").waitFor();
});
