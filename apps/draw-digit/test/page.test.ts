import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { open } from "./browser.js";

/** Strokes for each digit, as x,y in hundredths of the pad. They are not those that the model was trained on. */
const DIGITS = [
  ["52,15 36,22 28,45 31,72 48,85 66,75 72,48 67,24 50,16"],
  ["53,14 48,86"],
  ["30,30 40,17 58,16 68,30 60,52 28,82 74,80"],
  ["32,22 52,14 66,26 60,42 46,48 64,54 70,70 54,85 30,78"],
  ["36,15 27,56 76,54", "62,22 60,88"],
  ["37,17 33,47 52,42 68,54 67,74 50,85 30,78", "37,17 72,16"],
  ["62,14 44,26 33,52 35,76 52,86 68,74 64,56 48,53 34,64"],
  ["26,20 74,18 56,52 44,86"],
  ["64,22 50,14 35,24 42,42 64,58 66,76 50,86 33,76 38,58 60,38 64,22"],
  ["66,24 50,14 34,24 34,42 50,48 66,36 67,22 64,56 58,87"],
];

async function draw(page: Page, strokes: string[], scale = 1): Promise<string | null> {
  const box = await page.locator("#pad").boundingBox();
  if (!box) throw new Error("The pad is not shown.");
  for (const stroke of strokes) {
    for (const [i, point] of stroke.split(" ").entries()) {
      const [x, y] = point.split(",").map((hundredths) => (Number(hundredths) / 100) * scale * box.width);
      await page.mouse.move(box.x + x, box.y + y);
      if (i === 0) await page.mouse.down();
    }
    await page.mouse.up();
  }
  return page.locator("#digit[aria-busy=false]").textContent();
}

test("each digit that is drawn with the mouse is read rightly", async () => {
  const page = await open();
  let read = "";
  for (const strokes of DIGITS) {
    read += await draw(page, strokes);
    await page.click("#clear");
  }
  expect(read).toBe("0123456789");
  expect(await page.locator("#digit[aria-busy=false]").textContent()).toBe("?");
});

test("a small digit in a corner is read too, on a page that is cross-origin isolated", async () => {
  const page = await open({ isolated: true });
  expect(await draw(page, DIGITS[3], 0.55)).toBe("3");
  expect(await page.locator("#bars li").nth(3).getAttribute("data-percent")).toMatch(/^(9\d|100)%$/);
});

test("missing weights are reported on the page", async () => {
  const page = await open({ missing: /\.safetensors$/ });
  expect(await page.getByRole("alert").textContent()).toMatch(/weights.*404/);
});
