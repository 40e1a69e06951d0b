import { compileModule, defineBackend } from "@hloom/compiler";
import { parseHlo } from "@hloom/hlo";
import { LoadedExecutable } from "@hloom/runtime";
import type { DType } from "@hloom/shape";
import { expect, test } from "vitest";
import { CheckedNativeDevice } from "../../../tools/fuzz/src/checked/checked-native-device.js";
import { EvaluatorDevice, emitForEvaluator } from "../../../tools/fuzz/src/evaluator/evaluator-device.js";
import { Random } from "../../../tools/fuzz/src/generator/random.js";
import { filled, interpret } from "../../backend-cpu/test/helpers.js";
import { decodeModule } from "../src/code-module.js";
import { nativeBackend, nativeDefinition } from "../src/index.js";
import { compileFor, disassemble, processorWith } from "./helpers.js";

const DOT = "dot(x, w), lhs_contracting_dims={1}, rhs_contracting_dims={0}";
const PRODUCTS = {
  "a dot with tails": [[33, 12], [12, 65], [33, 65], DOT],
  "a batch of transposed dots": [
    [8, 2, 32],
    [5, 8, 2],
    [2, 32, 5],
    "dot(x, w), lhs_batch_dims={1}, lhs_contracting_dims={0}, rhs_batch_dims={2}, rhs_contracting_dims={1}",
  ],
  "a padded convolution in groups": [
    [1, 6, 7, 8],
    [3, 2, 4, 6],
    [1, 6, 7, 6],
    "convolution(x, w), window={size=3x2 pad=1_1x0_1}, dim_labels=b01f_01io->b01f, feature_group_count=2",
  ],
} as const;

const programOf = (
  [x, w, y, op]: readonly [readonly number[], readonly number[], readonly number[], string],
  types: DType[],
) => `ENTRY main { x = ${types[0]}[${x}] parameter(0)  w = ${types[1]}[${w}] parameter(1)  ROOT y = s32[${y}] ${op} }`;

async function usesVnni(text: string, constants?: Record<number, ReturnType<typeof filled>>): Promise<boolean> {
  const { image } = decodeModule((await compileFor("avx512vnni", text, { constants })).code.bytes);
  return disassemble(image).some((line) => line.text.startsWith("vpdpbusd"));
}

test.each(Object.keys(PRODUCTS).flatMap((name) => ["s8 s8", "s8 u8", "u8 s8", "u8 u8"].map((types) => [name, types])))(
  "%s of %s takes four bytes at a time, and is exact",
  async (name, spelled) => {
    const [product, types, random] = [PRODUCTS[name], spelled.split(" ") as DType[], new Random(1)];
    const text = programOf(product, types);
    const args = types.map((type, i) =>
      filled(type, product[i], () => random.pick([0, 255, random.int(0, 255)]) - (type === "s8" ? 128 : 0)),
    );
    expect(await usesVnni(text)).toBe(true);
    // On the evaluator too, since this processor may lack the instruction.
    const evaluated = { ...nativeDefinition({ processor: processorWith("avx512vnni") }), emitCode: emitForEvaluator };
    for (const [backend, device] of [
      [nativeBackend(), new CheckedNativeDevice()],
      [defineBackend(evaluated), new EvaluatorDevice("native")],
    ] as const) {
      const loaded = await LoadedExecutable.load(await compileModule(parseHlo(text), backend), device, { threads: 1 });
      expect(await loaded.run(args)).toEqual(interpret(text, args));
      loaded.dispose();
    }
  },
);

test("one row does so only against bound weights, and a depth of no whole words never", async () => {
  const oneRow = programOf([[1, 64], [64, 64], [1, 64], DOT], ["s8", "s8"]);
  expect(await usesVnni(oneRow, { 1: filled("s8", [64, 64], (i) => i % 100) })).toBe(true);
  expect(await usesVnni(oneRow)).toBe(false);
  expect(await usesVnni(programOf([[33, 13], [13, 64], [33, 64], DOT], ["s8", "s8"]))).toBe(false);
  expect(await usesVnni(programOf([[33, 12], [12, 64], [33, 64], DOT], ["s16", "s8"]))).toBe(false);
});
