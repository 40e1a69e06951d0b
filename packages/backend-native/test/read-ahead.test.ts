import { expect, test } from "vitest";
import { filled } from "../../backend-cpu/test/helpers.js";
import { planRecorder } from "../../compiler/test/helpers.js";
import { decodeModule } from "../src/code-module.js";
import { compileFor, disassemble } from "./helpers.js";

/** The offset of each prefetch in the code of a product with `rows` rows of 4,000 bytes, in tiles of six. */
async function prefetchedBy(rows: number): Promise<number[]> {
  const { code } = await compileFor(
    "avx512",
    `ENTRY main { x = f32[${rows},1000] parameter(0)  w = f32[1000,64] parameter(1)
       ROOT y = f32[${rows},64] dot(x, w), lhs_contracting_dims={1}, rhs_contracting_dims={0} }`,
  );
  return disassemble(decodeModule(code.bytes).image)
    .filter(({ text }) => text.startsWith("prefetcht0"))
    .map(({ text }) => Number(/\+(0x\w+)\]/.exec(text)?.[1]));
}

test("a product whose rows outgrow the cache asks for each row of the next tile", async () => {
  expect(await prefetchedBy(600)).toEqual([6, 7, 8, 9, 10, 11].map((row) => row * 4000));
  expect(await prefetchedBy(60)).toEqual([]);
});

test.each([
  ["avx2", 1, 64, false],
  ["avx2", 6, 16, true],
  ["avx512", 1, 64, true],
] as const)(
  "on %s, %i rows read large weights %i columns at a time, and ask ahead: %s",
  async (set, rows, columns, asks) => {
    const { plans, onPass } = planRecorder();
    await compileFor(
      set,
      `ENTRY main { x = f32[${rows},300] parameter(0)  w = f32[300,768] parameter(1)
       ROOT y = f32[${rows},768] dot(x, w), lhs_contracting_dims={1}, rhs_contracting_dims={0} }`,
      { constants: { 1: filled("f32", [300, 768], (i) => i) }, onPass },
    );
    expect(plans).toMatchObject([{ tile: { rows, columns } }]);
    expect("readAhead" in plans[0]).toBe(asks);
  },
);
