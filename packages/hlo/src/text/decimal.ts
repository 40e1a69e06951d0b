import type { Scanner } from "./scanner.js";

const EXACT_POWERS_OF_TEN = Array.from({ length: 23 }, (_, i) => Number(`1e${i}`));

/** Reads the decimal number at the cursor to the nearest f64. Returns NaN, and stays put, if there is none. */
export function scanDecimal(scanner: Scanner): number {
  const { text, position: start } = scanner;
  let i = start;
  let code = text.charCodeAt(i);
  const negative = code === 45; // -
  if (negative) code = text.charCodeAt(++i);
  let digits = 0;
  let significand = 0;
  let exponent = 0;
  for (; code >= 48 && code <= 57; code = text.charCodeAt(++i), digits++) significand = significand * 10 + (code - 48);
  if (code === 46) {
    for (code = text.charCodeAt(++i); code >= 48 && code <= 57; code = text.charCodeAt(++i), digits++, exponent--) {
      significand = significand * 10 + (code - 48);
    }
  }
  if (digits === 0) return Number.NaN;
  if (code === 101 || code === 69) {
    const sign = text[i + 1];
    const first = sign === "-" || sign === "+" ? i + 2 : i + 1;
    let power = 0;
    for (i = first, code = text.charCodeAt(i); code >= 48 && code <= 57; code = text.charCodeAt(++i)) {
      power = power * 10 + (code - 48);
    }
    if (i === first) return Number.NaN;
    exponent += sign === "-" ? -power : power;
  }
  scanner.position = i;
  if (significand > Number.MAX_SAFE_INTEGER || exponent < -22 || exponent > 22) return Number(text.slice(start, i));
  // Both factors are exact, so the one operation rounds correctly.
  const value =
    exponent < 0 ? significand / EXACT_POWERS_OF_TEN[-exponent] : significand * EXACT_POWERS_OF_TEN[exponent];
  return negative ? -value : value;
}

/**
 * The f32 nearest to the decimal `text.slice(start, end)`, whose nearest f64 is `value`. Rounding twice goes wrong only
 * when the f64 lands just between two f32s, and then the digits decide.
 */
export function nearestF32(value: number, text: string, start: number, end: number): number {
  const rounded = Math.fround(value);
  const other = 2 * value - rounded;
  if (rounded === value || !Number.isFinite(rounded) || Math.fround(other) !== other) return rounded;

  const [mantissa, power = "0"] = text.slice(start, end).split(/e/i);
  const [whole, fraction = ""] = mantissa.split(".");
  const exponent = Number(power) - fraction.length;
  // Every point between two f32s is a multiple of 2^-150.
  const decimal = (BigInt(whole + fraction) << 150n) * 10n ** BigInt(Math.max(exponent, 0));
  const midpoint = BigInt(value * 2 ** 150) * 10n ** BigInt(Math.max(-exponent, 0));
  if (decimal === midpoint) return rounded;
  return decimal > midpoint ? Math.max(rounded, other) : Math.min(rounded, other);
}

/** Few digits that read back as `value`, in a form that XLA's lexer takes for a float or a small integer. */
export function formatDecimal(value: number, readsBack: (candidate: number) => boolean, digits: number[]): string {
  if (!Number.isFinite(value)) return value > 0 ? "inf" : "-inf";
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0"; // XLA reads "-0" as the integer.
  let shortest = value;
  for (const precision of digits) {
    const candidate = Number(value.toPrecision(precision));
    if (!readsBack(candidate)) continue;
    shortest = candidate;
    break;
  }
  return Math.abs(shortest) >= 1e15 ? shortest.toExponential() : String(shortest);
}
