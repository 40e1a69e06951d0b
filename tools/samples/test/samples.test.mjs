import { expect, test } from "vitest";
import { holds } from "../src/claims.mjs";
import { findSamples } from "../src/markdown.mjs";
import { runSample } from "../src/run.mjs";

test("the samples of a page are its JavaScript and TypeScript blocks, with the reason of one that is not run", () => {
  const page = "```sh\nls\n```\n```ts\na;\n```\n<!-- not run: needs a page -->\n\n```js\nb;\n```\n";
  const expected = [
    { line: 4, code: "a;\n", isPython: false, reason: undefined },
    { line: 7, code: "b;\n", isPython: false, reason: "needs a page" },
  ];
  expect(findSamples(page)).toEqual(expected);
  expect(findSamples(page.replaceAll("\n", "\r\n"))).toEqual(expected);
});

test.each([
  ["Float32Array [9, 16]", ["Float32Array(2) [ 9, 16 ]"], true],
  ["2, 4", ["{ shape: [ 2 ], data: Float32Array(2) [ 2, 4 ] }"], true],
  ['{ dtype: "f32", ... }', ["{ dtype: 'f32', shape: [] }"], true],
  ["a 1, b 2", ["a 1", "b 2"], true],
  ["2, 4", ["[ 2, 4, 6 ]"], false],
  ["1", ["16"], false],
  ["1.5", ["125"], false],
  ["...", [], false],
])("the claim %s, of %j, is %s", (claim, lines, expected) => expect(holds(claim, lines)).toBe(expected));

test("a sample with types, true claims and plain comments passes", () =>
  expect(runSample("const x: number = 2; // a count\nconsole.log(x); // 2\n[x];\n// [2]")).resolves.toBeUndefined());

test.each([
  ["throws", 'throw new Error("broken");', /broken/],
  ["does not parse", "const = 1;", /expected/],
  ["prints something else", "console.log(1 + 1); // 3", /claims: 3\n.*gives: 2/],
  ["has another value", "[1 + 1]; // [3]", /claims: \[3\]/],
  ["never reaches a claim", "if (false) console.log(1); // 1", /gives: nothing/],
])("a sample that %s fails", (_, code, message) => expect(runSample(code)).rejects.toThrow(message));
