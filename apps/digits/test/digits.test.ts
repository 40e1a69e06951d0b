import { expect, test } from "vitest";
import { classify } from "../src/classify.js";
import { draw } from "../src/draw.js";

test("the model reads the 64 digits as it does on XLA's CPU backend", async () => {
  const digits = await classify();
  expect(digits.map(({ label }) => label).join("")).toBe(
    "3562653770194871401060158426064222069401924025038434514143687265",
  );
  expect(Math.min(...digits.map(({ confidence }) => confidence))).toBeCloseTo(0.586585, 4);
});

test("a digit is drawn over its label and confidence", () => {
  const pixels = Array.from({ length: 64 }, (_, i) => [0, 4, 8, 16][i % 8] ?? 0);
  const lines = draw([{ pixels, label: 1, confidence: 0.987 }]).split("\n");
  expect(lines).toEqual([...Array(8).fill("  ░░▒▒██"), "   1 (98.7%)"]);
});
