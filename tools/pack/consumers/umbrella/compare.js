// Usage: compare.js <found.npz> <expected.npz>
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readArrays } from "hloom";

const [found, expected] = process.argv
  .slice(2)
  .map((path) => [...readArrays(readFileSync(path)).values()].flatMap(({ data }) => [...data]));

assert.ok(expected.length > 0);
assert.equal(found.length, expected.length);
for (const [i, value] of expected.entries()) {
  assert.ok(Math.abs(found[i] - value) < 1e-4, `Element ${i}: expected ${value}, got ${found[i]}.`);
}
