import { readFileSync } from "node:fs";
import { DTYPES, type DType, hostArray, isComplex } from "@hloom/shape";
import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { readArrays, readNpy, writeNpy, writeNpz, writeSafetensors } from "../src/index.js";

const fixture = (name: string) => new Uint8Array(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));
const ascii = (text: string) => Array.from(text, (character) => character.charCodeAt(0));
const sample = (dtype: DType) => hostArray(dtype, [1, 3], isComplex(dtype) ? [-1, 0, 1, 2, 3, 4] : [-1, 0, 1]);

function npy(descr: string, shape: string, data: number[] = []): Uint8Array {
  const header = `{'descr': ${descr}, 'fortran_order': False, 'shape': ${shape}, }\n`;
  return Uint8Array.from([...ascii("\x93NUMPY"), 1, 0, header.length, 0, ...ascii(header), ...data]);
}

const safetensors = (header: string, data: number[] = []) =>
  Uint8Array.from([header.length, 0, 0, 0, 0, 0, 0, 0, ...ascii(header), ...data]);

describe("what numpy wrote", () => {
  const named: Record<string, DType> = { e4m3: "f8e4m3fn", int4: "s4" };
  const counting = Array.from({ length: 24 }, (_, i) => i);

  test.each(["stored.npz", "deflated.npz"])("%s is read in order", (name) => {
    expect([...readArrays(fixture(name), { dtypeOf: (array) => named[array] })]).toEqual([
      ["fortran", hostArray("s16", [2, 3, 4], counting)],
      ["big_endian", hostArray("c64", [2], [1, 2, 3, -4])],
      ["2", hostArray("f64", [], [0.1])],
      ["1", hostArray("pred", [0, 2], [])],
      ["bfloat16", hostArray("bf16", [2], [-1, 1.5])],
      ["e4m3", hostArray("f8e4m3fn", [2], [-1, 1.5])],
      ["e5m2", hostArray("f8e5m2", [2], [-1, 1.5])],
      ["int4", hostArray("s4", [2], [-8, 7])],
    ]);
  });

  test("a header of version 3 is read, and a lone array is named arr_0", () => {
    expect(readArrays(fixture("version3.npy"))).toEqual(new Map([["arr_0", hostArray("u32", [3], [0, 1, 2])]]));
  });

  test("an archive with the records of zip64 is read", () => {
    expect([...readArrays(fixture("zip64.npz")).values()]).toEqual([
      hostArray("u32", [3], [0, 1, 2]),
      hostArray("f32", [], [2]),
    ]);
  });

  test("one anonymous byte needs a dtype", () => {
    expect(() => readArrays(fixture("stored.npz"))).toThrow(/Array "e4m3".*f8e4m3fn.*without saying which/);
    expect(() => readArrays(fixture("stored.npz"), { dtypeOf: () => "f32" })).toThrow("f32, is none of them");
  });
});

describe("writing", () => {
  test("a .npy file has the header that numpy gives it", () => {
    const header = "{'descr': '<i2', 'fortran_order': False, 'shape': (1,), }".padEnd(117);
    expect([...writeNpy(hostArray("s16", [1], [258]))]).toEqual([...ascii(`\x93NUMPY\x01\0v\0${header}\n`), 2, 1]);
  });

  test("every dtype survives a .npz file", () => {
    const arrays = new Map(DTYPES.map((dtype) => [`é/${dtype}`, sample(dtype)]));
    expect([...readArrays(writeNpz(arrays), { dtypeOf: (_, position) => DTYPES[position] })]).toEqual([...arrays]);
  });

  test("a .safetensors file keeps its dtypes and its order", () => {
    const dtypes = DTYPES.filter((dtype) => !/^([su][24]|c128|f[46]e.*|f8e3m4|f8e4m3(b11fnuz)?)$/.test(dtype));
    const arrays = new Map(dtypes.map((dtype, i) => [String(100 - i), sample(dtype)]));
    expect([...readArrays(writeSafetensors(arrays))]).toEqual([...arrays]);
  });

  test.each([writeNpz, writeSafetensors])("a file of no arrays is a file", (write) => {
    expect(readArrays(write(new Map())).size).toBe(0);
  });

  test("an array that the file would misstate is refused", () => {
    expect(() => writeNpy({ dtype: "f32", shape: [2], data: new Int32Array(2) })).toThrow("Float32Array(2)");
    expect(() => writeSafetensors(new Map([["z", sample("c128")]]))).toThrow("no dtype for c128");
  });
});

test("a .safetensors file is read in the order of its data", () => {
  const header =
    '{"__metadata__":{"format":"pt"},"a":{"dtype":"BF16","shape":[],"data_offsets":[1,3]},' +
    '"b":{"dtype":"BOOL","shape":[1],"data_offsets":[0,1]}}';
  expect([...readArrays(safetensors(header, [2, 0x80, 0x3f]))]).toEqual([
    ["b", hostArray("pred", [1], [1])],
    ["a", hostArray("bf16", [], [1])],
  ]);
});

test("an array at an odd address is read", () => {
  const bytes = Uint8Array.from([0, ...writeNpy(sample("f64"))]);
  expect(readNpy(bytes.subarray(1))).toEqual(sample("f64"));
});

describe("bad files", () => {
  test.each([
    ["an empty file", new Uint8Array()],
    ["pickled Python objects", npy("'|O'", "()")],
    ["structured array", npy("[('a', '<f4')]", "(1,)")],
    ['dtype "<U3" is not read', npy("'<U3'", "(1,)")],
    ["header is damaged", npy("'<f4'", "(-1,)")],
    ["needs 4000000000000 bytes, and 1 are there", npy("'<f4'", "(1000000, 1000000)", [0])],
    ["a rank of at most 64, found 65", npy("'<f4'", `(${"1,".repeat(65)})`, [0, 0, 0, 0])],
    ["sizes whose product is below 2^53", npy("'<f4'", "(0, 1000000000, 1000000000)")],
    ['holds "model/data.pkl"', zipSync({ "model/data.pkl": new Uint8Array(1) })],
    ["header of the .safetensors file is damaged", safetensors("{]")],
    ["needs 8 bytes, and it has 1", safetensors('{"a":{"dtype":"F32","shape":[2],"data_offsets":[0,1]}}', [0])],
  ])("the error says: %s", (reason, bytes) => {
    expect(() => readArrays(bytes)).toThrow(reason);
  });

  test("a header of JSON that nests deeper than the stack is only damaged", () => {
    const header = Buffer.from(`{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`);
    const bytes = Buffer.concat([new Uint8Array(BigUint64Array.of(BigInt(header.length)).buffer), header]);
    expect(() => readArrays(bytes)).toThrow('expected dtype, shape and data_offsets, found [["…"]]');
  });

  const arrays = new Map([["x", sample("f32")]]);
  const files = [writeNpy(sample("f32")), writeNpz(arrays), writeSafetensors(arrays)];

  test.each(files)("a file that is cut anywhere is data loss (%#)", (bytes) => {
    for (let length = 9; length < bytes.length - 2; length++) {
      expect(() => readArrays(bytes.subarray(0, length))).toThrow(expect.objectContaining({ code: "DATA_LOSS" }));
    }
  });

  test.each([...files, fixture("deflated.npz")])("a damaged file is read or fails with a HloomError (%#)", (bytes) => {
    const property = fc.property(fc.nat(bytes.length - 1), fc.nat(255), (position, byte) => {
      try {
        readArrays(bytes.with(position, byte), { dtypeOf: () => "s4" });
      } catch (error) {
        expect(error).toHaveProperty("name", "HloomError");
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
