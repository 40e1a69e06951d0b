import { hostArray } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { CheckedNativeDevice } from "../../../tools/fuzz/src/checked/checked-native-device.js";
import { interpret, load, underTest, valuesOf } from "../../backend-cpu/test/helpers.js";
import { exactArray } from "../../compiler/test/narrow-weight-cases.js";
import { decodeModule } from "../src/code-module.js";
import { nativeBackend } from "../src/index.js";
import { compileFor, disassemble } from "./helpers.js";

Object.assign(underTest, { device: new CheckedNativeDevice(), backend: nativeBackend() });

const COUNT = 53;

const gather = (dtype, length) => `HloModule gather
  ENTRY main {
    table = ${dtype}[${length}] parameter(0)
    at = s32[${COUNT},1] parameter(1)
    y = ${dtype}[${COUNT}] gather(table, at), offset_dims={}, collapsed_slice_dims={0}, start_index_map={0}, index_vector_dim=1, slice_sizes={1}
  }`;

async function permutesIn(set, text) {
  const { image, entries } = decodeModule((await compileFor(set, text)).code.bytes);
  expect(entries).toHaveLength(1);
  const lines = disassemble(image).map(({ text }) => text);
  return lines.filter((line) => line.startsWith("vpermps")).length;
}

describe.each(["f32", "s32", "bf16", "f16", "s8", "u16", "s4", "pred"])("a table of %s", (dtype) => {
  test.each([2, 8, 13, 16, 32, 33])(
    "with %i elements gives each, and its ends for what lies beyond",
    async (length) => {
      const positions = Array.from({ length: COUNT }, (_, i) => ((i * 7) % (length + 4)) - 2);
      const args = [exactArray(dtype, [length], length), hostArray("s32", [COUNT, 1], positions)];
      const text = gather(dtype, length);

      const [y] = await (await load(text)).run(args);

      expect(valuesOf(y)).toEqual(valuesOf(interpret(text, args)[0]));
    },
  );
});

test.each([
  ["avx2", "f32", 16, true],
  ["avx2", "bf16", 32, true],
  ["avx2", "f32", 33, false],
  ["avx2", "f64", 4, false],
  ["avx512", "f32", 64, true],
  ["avx512", "f32", 65, false],
])("on %s, a table of %s with %i elements is in registers: %s", async (set, dtype, length, isInRegisters) => {
  expect((await permutesIn(set, gather(dtype, length))) > 0).toBe(isInRegisters);
});
