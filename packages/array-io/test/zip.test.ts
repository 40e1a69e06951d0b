import { hostArray } from "@hloom/shape";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { crc32 } from "../src/crc32.js";
import { readArrays, writeNpy } from "../src/index.js";

const X = hostArray("s32", [3], [0x01020304, 5, 6]);
const NPY = writeNpy(X);
const DIRECTORY_ENTRY = Buffer.from("PK\x01\x02", "latin1");

const failsWith = (code: string, reason: string) =>
  expect.objectContaining({ code, message: expect.stringContaining(reason) });

/** An archive of x.npy, with `value` in the 32 bits at `field` of its entry in the directory. */
function withField(level: 0 | 6, field: number, value: number, contents = NPY): Uint8Array {
  const bytes = Buffer.from(zipSync({ "x.npy": contents }, { level }));
  bytes.writeUInt32LE(value, bytes.lastIndexOf(DIRECTORY_ENTRY) + field);
  return bytes;
}

test("the checksum is CRC-32, whose check value is cbf43926", () => {
  expect(crc32(new TextEncoder().encode("123456789"))).toBe(0xcbf43926);
});

test("one flipped bit of a stored number is data loss", () => {
  const bytes = Buffer.from(zipSync({ "x.npy": NPY }, { level: 0 }));
  bytes[bytes.indexOf(Buffer.of(4, 3, 2, 1))] ^= 1;
  expect(() => readArrays(bytes)).toThrow(failsWith("DATA_LOSS", 'Array "x" of the .npz file: It is damaged'));
});

test.each([
  ["a wrong checksum", withField(6, 16, 1), "DATA_LOSS", "expected the CRC-32 1"],
  ["a size of gigabytes", withField(6, 24, 4e9), "DATA_LOSS", "claims 4000000000 bytes"],
  ["a size that is a little too large", withField(6, 24, 141), "DATA_LOSS", "expected 141 bytes, found 140"],
  ["data past the end", withField(0, 20, 4e9), "DATA_LOSS", "expected 4000000000 bytes"],
  ["another name in the directory", withField(0, 46, 0x706e2e79), "DATA_LOSS", "has another name"],
  ["a password", withField(0, 8, 1), "UNIMPLEMENTED", "encrypted"],
  ["bzip2", withField(0, 8, 12 << 16), "UNIMPLEMENTED", "method 12"],
])("an entry with %s is refused", (_, bytes, code, reason) => {
  expect(() => readArrays(bytes)).toThrow(failsWith(code, reason));
});

test("a zip64 entry that claims a terabyte is refused", () => {
  const extra = { 2: new Uint8Array(BigUint64Array.of(2n ** 40n).buffer) };
  const bytes = Buffer.from(zipSync({ "x.npy": [NPY, { extra }] }));
  const entry = bytes.lastIndexOf(DIRECTORY_ENTRY);
  bytes.writeUInt32LE(0xffffffff, entry + 24);
  // fflate will not write field 1, which is zip64's.
  bytes.writeUInt16LE(1, entry + 46 + "x.npy".length);
  expect(() => readArrays(bytes)).toThrow(failsWith("DATA_LOSS", "claims 1099511627776 bytes"));
});

test("entries may not share their bytes", () => {
  const bytes = Buffer.from(zipSync({ "x.npy": NPY }, { level: 0 }));
  const [start, end] = [bytes.lastIndexOf(DIRECTORY_ENTRY), bytes.length - 22];
  const twice = Buffer.concat([bytes.subarray(0, end), bytes.subarray(start)]);
  expect(() => readArrays(twice)).toThrow("shares its bytes");
});

test("the folders that an archiver adds, and a comment, are passed over", () => {
  const bytes = Buffer.from(zipSync({ data: { "x.npy": NPY }, __MACOSX: { "._x.npy": Uint8Array.of(0) } }));
  bytes.writeUInt16LE(5, bytes.length - 2);
  expect([...readArrays(Buffer.concat([bytes, Buffer.from("hello")]))]).toEqual([["data/x", X]]);
});

test("an array from an archive in a Buffer has memory of its own", () => {
  const bytes = Buffer.from(zipSync({ "arr_0.npy": NPY }, { level: 0 }));
  const array = readArrays(bytes).get("arr_0");
  bytes.fill(0);
  expect(array).toEqual(X);
});
