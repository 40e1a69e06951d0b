import { encodeMessage } from "@hloom/proto";
import { tensorflow } from "@hloom/proto/tensorflow";
import { bytesOf, hostArray } from "@hloom/shape";
import { snappyCompress } from "hysnappy";
import { expect, test } from "vitest";
import { tensorToProto } from "../src/index.js";
import { TensorBundle } from "../src/saved-model/bundle.js";
import { maskedCrc32c } from "../src/saved-model/crc32c.js";
import { readTable } from "../src/saved-model/table.js";
import { writeTable } from "./bundle-writer.js";
import { f32, failureOf, opener, savedModel } from "./support.js";

test("the checksum is CRC-32C, masked", () => {
  const crc = 0xe3069283;
  expect(maskedCrc32c(new TextEncoder().encode("123456789"))).toBe((((crc >>> 15) | (crc << 17)) + 0xa282ead8) >>> 0);
});

const [A, B] = [f32(1, 2), f32(3, 4, 5)];

function twoShards(change: tensorflow.BundleEntryProto.$Properties = {}): Promise<TensorBundle> {
  const entry = (array: typeof A, rest: typeof change) => {
    const [{ dtype, tensorShape: shape }, bytes] = [tensorToProto(array), bytesOf(array)];
    return encodeMessage(tensorflow.BundleEntryProto, {
      dtype,
      shape,
      size: bytes.length,
      crc32c: maskedCrc32c(bytes),
      ...rest,
    });
  };
  const index = writeTable([
    ["", encodeMessage(tensorflow.BundleHeaderProto, { numShards: 2 })],
    ["a", entry(A, {})],
    ["b", entry(B, { shardId: 1, offset: 3, ...change })],
  ]);
  const files = new Map([
    ["v.index", index],
    ["v.data-00000-of-00002", bytesOf(A)],
    ["v.data-00001-of-00002", Uint8Array.of(9, 9, 9, ...bytesOf(B))],
  ]);
  return TensorBundle.open(opener(files), "v");
}

test("entries may lie in several blocks and shards, at any offset", async () => {
  const bundle = await twoShards();
  expect([await bundle.read("a"), await bundle.read("b")]).toEqual([A, B]);
});

test.each([
  [{ shardId: 2 }, /one of 2 data files/],
  [{ size: 2 ** 40 }, /expected 12 bytes for f32\[3\]/],
  [{ shape: { dim: [{ size: 2 ** 38 }] }, size: 2 ** 40 }, /is truncated/],
  [{ offset: -1 }, /is truncated/],
])("an entry that claims %j is refused", async (change, message) => {
  expect(await failureOf(async () => (await twoShards(change)).read("b"))).toMatch(message);
});

test("a partitioned tensor can be read whole, or across its parts", async () => {
  const bundle = await TensorBundle.open(opener(savedModel("partitioned")), "variables/variables");
  expect(await bundle.read("columns")).toEqual(hostArray("f32", [2, 4], [0, 1, 10, 11, 2, 3, 12, 13]));
  expect(await bundle.read("columns", "2 4 -:1,2")).toEqual(hostArray("f32", [2, 2], [1, 10, 3, 12]));
  expect(await bundle.read("rows", "140 1 69,2:-")).toEqual(hostArray("f32", [2, 1], [69, 0]));
});

test("an index may be compressed with Snappy", async () => {
  const entries = new Map([
    ["dense/bias", new Uint8Array(500).fill(7)],
    ["dense/kernel", Uint8Array.of(1, 2, 3)],
  ]);
  const file = writeTable(entries, snappyCompress);
  expect(file.length).toBeLessThan(500);
  expect(await readTable(file)).toEqual(entries);
});

test.each([
  ["claims more than it can hold", [0xff, 0xff, 0xff, 0x7f, 0, 0]],
  ["ends early", [8, 0, 1]],
  ["has a literal of almost 2^32 bytes", [4, 0xfc, 0xfa, 0xff, 0xff, 0xff, 0, 0]],
])("a compressed block that %s is refused", async (_, bytes) => {
  const file = writeTable([], () => Uint8Array.from(bytes));
  expect(await failureOf(() => readTable(file))).toMatch(/not valid Snappy/);
});
