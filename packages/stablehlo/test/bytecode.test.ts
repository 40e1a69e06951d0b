import { HloomError } from "@hloom/status";
import fc from "fast-check";
import { expect, test } from "vitest";
import { looksLikeJaxExport, readStableHlo } from "../src/index.js";
import { f32, failureOf, fixture, run, s32 } from "./programs.js";

// The programs are in scripts/make-fixtures.py.
const BYTECODE = ["mixed-0.9.0.mlirbc", "mixed-0.14.0.mlirbc", "mixed-1.17.0.mlirbc", "mixed-plain.mlirbc"];
const MIXED_ARGUMENTS = [f32([1, 2, 3, 4], [2, 2]), s32([1])];
const MIXED_RESULTS = [f32([12, -16], [1, 2]), f32([1, 2, 13, 14], [2, 2]), f32([1, -1, 1, -1], [2, 2])];

/** The file with some of its text changed, to text of the same length. */
function edited(name: string, ...edits: [string, string][]): Uint8Array {
  const bytes = Buffer.from(fixture(name));
  for (const [from, to] of edits) bytes.write(to, bytes.indexOf(from));
  return bytes;
}

test.each(BYTECODE)("%s runs, and has its names and locations", (name) => {
  expect(run(fixture(name), ...MIXED_ARGUMENTS)).toEqual(MIXED_RESULTS);
  const program = readStableHlo(fixture(name));
  expect(program.inputs.map((input) => input.name)).toEqual(["x", "indices"]);
  const dot = program.toHlo().entry.instructions.find(({ opcode }) => opcode === "dot");
  expect(dot?.metadata).toMatchObject({ sourceFile: "make-fixtures.py", opName: "jit(mixed)/dot_general" });
});

test("a program outlives the buffer that it was read from", () => {
  const bytes = fixture("mixed-1.17.0.mlirbc");
  const program = readStableHlo(bytes);
  const before = structuredClone(program.toHlo().entry.instructions);
  bytes.fill(0);
  expect(structuredClone(program.toHlo().entry.instructions)).toEqual(before);
});

test("a later minor version runs if its ops are known, and otherwise says that it is newer", () => {
  const later: [string, string] = ["v1.17.0", "v1.99.0"];
  expect(run(edited("mixed-1.17.0.mlirbc", later), ...MIXED_ARGUMENTS)).toEqual(MIXED_RESULTS);
  const { message } = failureOf(edited("mixed-1.17.0.mlirbc", later, ["multiply_v1", "multiply_v2"]));
  expect(message).toMatch(/v1.99.0, newer than.*vhlo.multiply_v2 \(make-fixtures.py:\d+\)/s);
});

test("a later major version, or a later bytecode format, says that it is newer", () => {
  const newer = { code: "UNIMPLEMENTED", message: expect.stringContaining("newer than") };
  expect(failureOf(edited("mixed-1.17.0.mlirbc", ["v1.17.0", "v2.17.0"]))).toMatchObject(newer);
  expect(failureOf(fixture("mixed-1.17.0.mlirbc").with(4, 2 * 7 + 1))).toMatchObject(newer);
});

test("an export takes all its arguments, and runs the branch for the CPU", () => {
  const bytes = fixture("platforms.jaxexport");
  expect(readStableHlo(bytes)).toMatchObject({
    inputs: [
      { name: "params['w']", dtype: "f32", shape: [2] },
      { name: "args[1]", dtype: "f32", shape: [3] },
      { name: "x", dtype: "f32", shape: [2] },
    ],
    outputNames: ["result['y']"],
  });
  expect(run(bytes, f32([1, 2]), f32([0, 0, 0]), f32([3, 4]))).toEqual([f32([6, 16])]);
});

test("the token of an ordered effect is neither an input nor an output", () => {
  expect(run(fixture("effect.jaxexport"), f32([1, 2]))).toEqual([f32([-1, -2])]);
});

test("one polymorphic export serves many shapes", () => {
  const bytes = fixture("polymorphic.jaxexport");
  const program = readStableHlo(bytes);
  expect(program.inputs).toEqual([{ name: "x", dtype: "f32", shape: [null] }]);
  for (const size of [2, 6]) {
    expect(program.toHlo([[size]]).entry.root.operands[0].shape).toMatchObject({ dimensions: [size / 2, 2] });
  }
  expect(run(bytes, f32([1, 2, 3, 4]))).toEqual([f32([1, 2, 4, 6], [2, 2]), f32([4, 3]), f32([1, 4, 7, 10])]);
});

test.each([
  [undefined, "Input 0 (x) is f32[?], which has symbolic dimensions"],
  [[[2, 2]], "Input 0 (x): expected a shape that fits f32[?], got [2,2]"],
  [[[-2]], "Input 0 (x): expected a shape that fits f32[?], got [-2]"],
  [[[2], [2]], "Expected at most 1 input shapes"],
  [[[5]], "Division had remainder 1 when computing the value of 'b'"],
])("the shapes %j are refused", (shapes, message) => {
  expect(failureOf(fixture("polymorphic.jaxexport"), shapes)).toMatchObject({
    code: "INVALID_ARGUMENT",
    message: expect.stringContaining(message),
  });
});

test("an export is recognised from its first bytes, and other files are not", () => {
  const bytes = fixture("effect.jaxexport");
  expect([bytes, bytes.subarray(0, 16)].map(looksLikeJaxExport)).toEqual([true, true]);
  expect([fixture(BYTECODE[0]), new Uint8Array(200), new Uint8Array()].some(looksLikeJaxExport)).toBe(false);
  expect(failureOf(bytes.subarray(0, 300)).code).toBe("DATA_LOSS");
  expect(failureOf(Uint8Array.of(0x50, 0x4b)).message).toContain("Expected MLIR bytecode or a jax.export file");
});

test("an export that holds its VJPs, and so has its vtable after its root table, runs its own function", () => {
  const bytes = fixture("vjp.jaxexport");
  expect(new DataView(bytes.buffer).getInt32(bytes[0], true)).toBeLessThan(0);
  expect(run(bytes, f32([2, 3]))).toEqual([f32([4, 9])]);
  for (const length of [16, 200, 1000]) expect(failureOf(bytes.subarray(0, length)).code).toBe("DATA_LOSS");
  expect(looksLikeJaxExport(new Uint8Array(Int32Array.of(4, -8, 0, 6, 0, 0).buffer))).toBe(false);
});

test.each([...BYTECODE, "platforms.jaxexport", "vjp.jaxexport"])(
  "damage to %s gives a HloomError or a program",
  (name) => {
    const bytes = fixture(name);
    const position = fc.nat(bytes.length - 1);
    const damaged = fc.oneof(
      position.map((length) => bytes.subarray(0, length)),
      fc.tuple(position, fc.nat(255)).map(([at, byte]) => bytes.with(at, byte)),
    );
    const isHandled = (file: Uint8Array) => {
      try {
        return readStableHlo(file).toHlo().entry.instructions.length > 0;
      } catch (error) {
        return error instanceof HloomError && error.code !== "INTERNAL";
      }
    };
    fc.assert(fc.property(damaged, isHandled), { seed: 1, numRuns: 300 });
  },
);

test("an export gives each input's place among the arguments, and bare bytecode gives none", () => {
  const { treePaths } = readStableHlo(fixture("platforms.jaxexport"));
  expect(treePaths).toEqual(["args[0]['w']", "args[1]", "args[2]"]);
  expect(readStableHlo(fixture("mixed-1.17.0.mlirbc")).treePaths).toBeUndefined();
});
