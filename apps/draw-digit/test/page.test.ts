import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAboveTheFold, gate, open } from "./browser.js";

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

test("on a phone, loading and the answer are in sight, and a drawing made early is read once it can be", async () => {
  const [slowUntil, release] = gate();
  const page = await open({ phone: true, slowUntil });
  await expectAboveTheFold(page, "#status", "#progress", "#digit", "#pad", "#clear");
  const reading = draw(page, DIGITS[7]);
  await page.locator("#digit", { hasText: "…" }).waitFor();
  release();
  expect(await reading).toBe("7");
});

test("a tap leaves ink, and a tap on Clear counts right after a quick stroke", async () => {
  const page = await open({ phone: true });
  const hasInk = () =>
    page.locator("#pad").evaluate((pad: HTMLCanvasElement) => {
      return pad.getContext("2d")?.getImageData(0, 0, pad.width, pad.height).data.some(Boolean);
    });
  await page.tap("#pad");
  expect(await hasInk()).toBe(true);

  const [pad, clear] = [await page.locator("#pad").boundingBox(), await page.locator("#clear").boundingBox()];
  if (!pad || !clear) throw new Error("The pad is not shown.");
  const finger = await page.context().newCDPSession(page);
  for (let round = 0; round < 5; round++) {
    // The events carry their times, so that the stroke is quick on a slow machine too.
    let timestamp = Date.now() / 1000;
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints: { x: number; y: number }[]) => {
      timestamp += 0.01;
      return finger.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
    };
    for (let i = 0; i < 6; i++) await touch(i ? "touchMove" : "touchStart", { x: pad.x + 100, y: pad.y + 20 + 40 * i });
    await touch("touchEnd");
    await touch("touchStart", { x: clear.x + 20, y: clear.y + 20 });
    await touch("touchEnd");
    await expect.poll(hasInk, { timeout: 10_000 }).toBe(false);
  }
});

test("missing weights are reported in sight, with a way to try again", async () => {
  const page = await open({ phone: true, missing: /\.safetensors$/ });
  expect(await page.textContent("#error")).toMatch(/safetensors.*404/);
  await expectAboveTheFold(page, "#failure");
  await page.tap("#retry");
  await page.getByText("Ready.").waitFor();
});
