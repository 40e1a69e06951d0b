import { decodeMessage } from "@hloom/proto";
import { tensorflow } from "@hloom/proto/tensorflow";
import { HloomError } from "@hloom/status";
import { snappyCompress } from "hysnappy";
import { expect, test } from "vitest";
import { readGraphDef, readSavedModel, type TfProgram } from "../src/index.js";
import { readTable } from "../src/saved-model/table.js";
import { writeTable } from "./bundle-writer.js";
import { fixture, INDEX, opener, savedModel } from "./support.js";

const COUNT = Number(process.env.HLOOM_FUZZ_COUNT ?? 100);
const SEED = Number(process.env.HLOOM_FUZZ_SEED ?? 1);

/** Gives a whole number below its argument. */
type Random = (below: number) => number;

function mutated(bytes: Uint8Array, random: Random): Uint8Array {
  const at = random(bytes.length);
  if (random(10) === 0) return bytes.subarray(0, at);
  return bytes.with(at, [random(256), bytes[at] ^ (1 << random(8)), bytes[at] + 1, 0][random(4)]);
}

/** Each attempt must give a module or a HloomError that blames the input. Some must fail, or nothing was tested. */
async function survives(attempt: (random: Random) => Promise<TfProgram>): Promise<void> {
  let refused = 0;
  for (let seed = SEED; seed < SEED + COUNT; seed++) {
    let state = Math.imul(seed, 0x9e3779b9);
    const random: Random = (below) => {
      state = Math.imul(state, 1664525) + 1013904223;
      return Math.floor(((state >>> 0) / 2 ** 32) * below);
    };
    try {
      const program = await attempt(random);
      program.toHlo(program.inputs.map(({ shape }) => shape.map((size) => size ?? 2)));
    } catch (error) {
      refused++;
      expect(error instanceof HloomError && error.code !== "INTERNAL", `seed ${seed}: ${error}`).toBe(true);
    }
  }
  expect(refused).toBeGreaterThan(0);
}

const GRAPHS = [
  ["collatz.pb", "Identity"],
  ["countdown-if-positive.pb", "y"],
  ["running-product-gradient.pb", "y"],
];

test.each(GRAPHS)("a changed byte of %s is survived", (file, fetch) =>
  survives((random) => readGraphDef(mutated(fixture(file), random), { fetches: [fetch] })),
);

test.each(GRAPHS)("a rewired %s is survived", (file, fetch) =>
  survives((random) => {
    const graphDef = decodeMessage("GraphDef", tensorflow.GraphDef, fixture(file));
    const pick = () => graphDef.node[random(graphDef.node.length)];
    const [node, other] = [pick(), pick()];
    const input = node.input ?? [];
    const change = random(4);
    if (change === 0) Object.assign(node, { op: other.op, attr: other.attr });
    else if (change === 1) node.input = [...input, `^${other.name}`];
    else input[random(input.length)] = `${other.name}:${random(4) === 0 ? 1 : 0}`;
    return readGraphDef(graphDef, { fetches: [fetch] });
  }),
);

test.each([
  ["affine", "count_odd"],
  ["jax2tf", undefined],
  ["partitioned", undefined],
])("a changed byte in any file of %s is survived", (name, signature) =>
  survives((random) => {
    const files = savedModel(name);
    const [path, bytes] = [...files][random(5) % files.size];
    return readSavedModel(opener(files.set(path, mutated(bytes, random))), { signature });
  }),
);

test.each(["affine", "partitioned"])("a changed entry of %s, under a right checksum, is survived", (name) =>
  survives(async (random) => {
    const files = savedModel(name);
    const table = await readTable(files.get(INDEX) as Uint8Array);
    const [key, value] = [...table][random(table.size)];
    return readSavedModel(opener(files.set(INDEX, writeTable(table.set(key, mutated(value, random))))));
  }),
);

test("a changed byte of a compressed block, under a right checksum, is survived", () =>
  survives(async (random) => {
    const files = savedModel("affine");
    const table = await readTable(files.get(INDEX) as Uint8Array);
    const index = writeTable(table, (block) =>
      random(3) === 0 ? mutated(snappyCompress(block), random) : snappyCompress(block),
    );
    return readSavedModel(opener(files.set(INDEX, index)));
  }));
