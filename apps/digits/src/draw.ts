import { type Digit, SIDE } from "./classify.js";

const SHADES = " ░▒▓█";
const FULL_INK = 16;

/** Digits side by side, each over its label and confidence. A pixel is two characters, which makes it about square. */
export function draw(digits: readonly Digit[]): string {
  const shade = (ink: number) => SHADES[Math.round((ink / FULL_INK) * (SHADES.length - 1))].repeat(2);
  const rows = Array.from({ length: SIDE }, (_, y) =>
    digits.map(({ pixels }) =>
      pixels
        .slice(y * SIDE, (y + 1) * SIDE)
        .map(shade)
        .join(""),
    ),
  );
  const captions = digits.map(({ label, confidence }) =>
    `   ${label} (${(100 * confidence).toFixed(1)}%)`.padEnd(2 * SIDE),
  );
  return [...rows, captions].map((cells) => cells.join("").trimEnd()).join("\n");
}
