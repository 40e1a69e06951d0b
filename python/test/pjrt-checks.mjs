// Has jaxlib run the StableHLO that hloom writes.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { main } from "../../packages/hloom/dist/cli.js";
import { compile, toNested } from "../../packages/hloom/dist/index.js";

const SUM = "sum { a = f32[] parameter(0)  b = f32[] parameter(1)  ROOT c = f32[] add(a, b) }";
const NOT_IN_STABLEHLO = ["acos", "asin", "asinh", "atanh", "cosh", "erf", "sinh"];

/** The ops that take more than one of StableHLO's, or none. */
const INDIRECT = `${SUM}
ENTRY main {
  x = f32[4] parameter(0)
  ${NOT_IN_STABLEHLO.map((opcode) => `${opcode}.y = f32[4] ${opcode}(x)`).join("\n  ")}
  inverse = f32[4] acosh(cosh.y)
  largest = (f32[2], s32[2]) topk(x), k=2, largest=true
  smallest = (f32[2], s32[2]) topk(x), k=2, largest=false
  square = f32[2,2]{0,1} bitcast(x)
  spread = f32[4] collective-broadcast(x), replica_groups={{0}}
  ROOT all = (${"f32[4], ".repeat(9)}(f32[2], s32[2]), (f32[2], s32[2]), f32[2,2]{0,1})
    tuple(${NOT_IN_STABLEHLO.map((opcode) => `${opcode}.y, `).join("")}inverse, spread, largest, smallest, square)
}`;

const COLLECTIVES = `${SUM}
ENTRY main {
  x = f32[4] parameter(0)
  total = f32[4] all-reduce(x), replica_groups={}, to_apply=sum
  spread = f32[4] collective-broadcast(x), replica_groups={{1,0}}
  exchanged = (f32[4], f32[4]) all-to-all(x, total), replica_groups={{0,1}}
  ROOT all = (f32[4], f32[4], (f32[4], f32[4])) tuple(total, spread, exchanged)
}`;

const freePort = () =>
  new Promise((resolve) => {
    const server = createServer().listen(0, "127.0.0.1", () => {
      const { port } = server.address();
      server.close(() => resolve(port));
    });
  });

export function pjrtChecks(python, folder) {
  const convert = async (name, text) => {
    const [source, converted] = [join(folder, `${name}.hlo`), join(folder, `${name}.mlir`)];
    writeFileSync(source, text);
    assert.equal(await main(["convert", source, "--to", "stablehlo", "--out", converted]), 0);
    return { source, converted };
  };
  const onPjrt = async (path, x, ...place) =>
    JSON.parse(
      (await python(["python/test/run_on_pjrt.py", path, JSON.stringify(x), ...place])).trim().split("\n").at(-1),
    );

  async function checkIndirect() {
    const { source, converted } = await convert("indirect", INDIRECT);
    const x = [0.5, -0.25, 0.75, 0.125];
    const fn = await compile(pathToFileURL(source), { backend: "interpreter" });
    const expected = (await fn.run([{ dtype: "f32", shape: [4], data: Float32Array.from(x) }])).map(toNested).flat(2);
    const found = (await onPjrt(converted, x)).flat(2);
    assert.equal(found.length, expected.length);
    assert(
      found.every((value, i) => Math.abs(value - expected[i]) < 1e-5),
      `Expected ${expected}, got ${found}`,
    );
  }

  async function checkCollectives() {
    const { converted } = await convert("collectives", COLLECTIVES);
    const [port, first, second, total] = [await freePort(), [1, 2, 3, 4], [10, 20, 30, 40], [11, 22, 33, 44]];
    assert.deepEqual(await Promise.all([first, second].map((x, rank) => onPjrt(converted, x, `${port}`, `${rank}`))), [
      [total, second, first, second],
      [total, second, total, total],
    ]);
  }

  return [
    ["jaxlib: the ops that StableHLO lacks", checkIndirect],
    ["jaxlib: an all-reduce and other collectives across two processes", checkCollectives],
  ];
}
