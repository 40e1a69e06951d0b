import { expect, test } from "vitest";
import { planRecorder } from "../../compiler/test/helpers.js";
import { programWith, spellings, uses } from "../../compiler/test/narrow-weight-cases.js";
import { decodeModule } from "../src/code-module.js";
import { compileFor, disassemble } from "./helpers.js";

async function oneRowOfNibbles(set, depth, columns = 64) {
  const [[, x, use]] = uses(depth, columns);
  const { text, constants } = programWith(spellings(depth, columns)[6], x, use);
  const { plans, onPass } = planRecorder();
  const { image, entries } = decodeModule((await compileFor(set, text, { constants, onPass })).code.bytes);
  return { plan: plans[0], lines: disassemble(image, entries.at(-2)).map(({ text }) => text) };
}

test.each(["avx2", "avx512"])("on %s, nibbles become floats with no conversion", async (set) => {
  const { lines } = await oneRowOfNibbles(set, 128);

  expect(lines.filter((line) => line.startsWith("vsubps")).length).toBeGreaterThanOrEqual(32);
  expect(lines.filter((line) => line.startsWith("vcvtdq2ps"))).toEqual([]);
});

test("six vectors of nibbles keep their sums in registers, since each word is read again for its upper half", async () => {
  const { plan, lines } = await oneRowOfNibbles("avx2", 128, 96);
  const first = lines.findIndex((line) => line.startsWith("vorps"));
  const loop = lines.slice(
    first,
    lines.findIndex((line, i) => i > first && line.startsWith("jne")),
  );
  const count = (pattern) => loop.filter((line) => pattern.test(line)).length;

  expect(plan.tile).toEqual({ rows: 1, columns: 48 });
  expect(count(/^vfmadd/)).toBe(6 * 8);
  expect(count(/^v(or|xor|and)ps|^vpsrld/)).toBe(6 * (8 + 3));
  expect(count(/rsp/)).toBe(0);
});

test("a sum starts from a zero that is not loaded", async () => {
  const { lines } = await oneRowOfNibbles("avx2", 128);

  expect(lines.some((line) => /^vxorps (xmm\d+), ?\1, ?\1$/.test(line))).toBe(true);
});

test("a constant that has no register of its own is loaded once for the vectors that read it in turn", async () => {
  const subtractions = (await oneRowOfNibbles("avx2", 128)).lines.filter((line) => line.startsWith("vsubps"));

  expect(subtractions.filter((line) => line.includes("[rip")).length).toBeLessThan(subtractions.length / 2);
});

test.each([
  ["avx2", 1024, (1024 * 48 * 5) / 8],
  ["avx2", 128, 4096],
  ["avx512", 1024, 4096],
])("on %s, a tile of depth %i asks for weights %i bytes ahead", async (set, depth, bytes) => {
  expect((await oneRowOfNibbles(set, depth)).plan.readAhead).toBe(bytes);
});

test.each([
  ["avx2", 96, 1, { panelColumns: 48, tile: { columns: 48 } }, 4096],
  ["avx2", 512, 1, { panelColumns: 48, tile: { columns: 48 } }, 4096],
  ["avx2", 96, 3, { panelColumns: 48, tile: { columns: 16 } }, 3 * 4096],
  ["avx2", 96, 18, { panelColumns: 48, tile: { columns: 16 } }, 3 * 4096],
  ["avx2", 256, 1, { panelColumns: 16, tile: { columns: 48 } }, 4096],
  ["avx512", 384, 1, { panelColumns: 64, tile: { columns: 64 } }, 4096],
])("on %s, %i columns of nibbles for %i rows are planned as %j", async (set, columns, rows, product, readAhead) => {
  const [, x, use] = uses(128, columns).find(([name]) => name === `a product of ${rows} rows`);
  const { text, constants } = programWith(spellings(128, columns)[6], x, use);
  const { plans, onPass } = planRecorder();
  const products = [];

  await compileFor(set, text, {
    constants,
    onPass: (name, module) => {
      onPass(name, module);
      if (name === "matmul-packing")
        products.push(module.entry.instructions.find(({ opcode }) => opcode === "dot").plan);
    },
  });

  expect(products).toMatchObject([product]);
  expect(plans).toMatchObject([{ readAhead }]);
});

test.each([
  [23, true],
  [19, false],
])(
  "a row by %i columns of two panels ends in overlapping vectors, if those are in one: %s",
  async (columns, overlaps) => {
    const [[, x, use]] = uses(256, 64 + columns);
    const { text, constants } = programWith(spellings(256, 64 + columns)[0], x, use);
    const { plans, onPass } = planRecorder();

    await compileFor("avx2", text, { constants, onPass });

    expect(plans[0].tile.columns).toBeGreaterThan(columns);
    expect("tail" in plans[0]).toBe(overlaps);
  },
);
