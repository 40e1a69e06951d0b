import { hostProcessor } from "@hloom/backend-native";
import { computationsPostOrder, OPCODES, printHlo } from "@hloom/hlo";
import { DTYPES, leafShapes } from "@hloom/shape";
import { describe, expect, onTestFinished, test } from "vitest";
import { needsAdapter } from "../../config/gpu-test.mjs";
import { formatFailure, fuzz } from "../src/fuzz.js";
import { randomProgram } from "../src/generator/index.js";
import { range } from "../src/generator/random.js";
import { FUZZED_DTYPES } from "../src/generator/scope.js";
import { THEME_NAMES } from "../src/generator/themes.js";
import {
  cpuTarget,
  evaluatedCpuTarget,
  evaluatedGpuTarget,
  evaluatedNativeTarget,
  nativeTarget,
  webgpuTarget,
} from "../src/targets.js";
import { withKernels } from "./helpers.js";

describe("on the CPU", () => {
  const target = cpuTarget();

  test.each(THEME_NAMES)("programs of %s compute what the interpreter does", async (theme) => {
    const { failures, passes } = await fuzz(target, { theme, seed: 1, count: 15, maxFailures: 1 });
    expect(failures.map(formatFailure).join()).toBe("");
    expect(passes).toBeGreaterThan(0);
  });
});

describe.each([8, 16])("through a target of %i lanes", (lanes) => {
  test.each([
    ["the evaluator", evaluatedCpuTarget],
    ["the evaluator, as planned for native code", evaluatedNativeTarget],
    ["Wasm", cpuTarget],
  ])("programs compute what the interpreter does on %s", async (_, targetOf) => {
    const widths = new Set<number>();
    const target = withKernels(targetOf(lanes), (statement) => {
      if (statement.kind === "let" && statement.result.type === "f32") widths.add(statement.result.lanes);
      return [statement];
    });
    const { failures } = await fuzz(target, { seed: 100 * lanes, count: 20, maxFailures: 1 });
    expect(failures.map(formatFailure).join()).toBe("");
    expect(widths).toContain(lanes);
  });
});

describe.each(hostProcessor().instructionSets.slice(0, 2))("as native code for %s, against guard pages", (name) => {
  const target = nativeTarget(name === "avx2" ? 8 : 16);

  test.each(THEME_NAMES)("programs of %s compute what the interpreter does", async (theme) => {
    const { failures, kernels } = await fuzz(target, { theme, seed: 1, count: 10, maxFailures: 1 });
    expect(failures.map(formatFailure).join()).toBe("");
    expect(kernels).toBeGreaterThan(0);
  });
});

test("programs for workgroups compute what the interpreter does on the evaluator", async () => {
  const { failures, kernels } = await fuzz(evaluatedGpuTarget(), {
    theme: "reductions",
    seed: 1,
    count: 15,
    maxFailures: 1,
  });
  expect(failures.map(formatFailure).join()).toBe("");
  expect(kernels).toBeGreaterThan(0);
});

describe("on WebGPU", () => {
  needsAdapter();

  test.each(THEME_NAMES)("programs of %s compute what the interpreter does", async (theme) => {
    const target = await webgpuTarget();
    onTestFinished(target.dispose);
    const { failures } = await fuzz(target, { theme, seed: 1, count: 2, maxFailures: 1 });
    expect(failures.map(formatFailure).join()).toBe("");
  });
});

describe("the generator", () => {
  test("gives the same program for the same seed", () => {
    const [first, second] = [randomProgram(7), randomProgram(7)];
    expect(printHlo(second.module)).toBe(printHlo(first.module));
    expect(second.args).toEqual(first.args);
  });

  test("reaches every dtype but nine small floats, empty arrays, and every op but the one that cannot be seeded", () => {
    const instructions = [
      ...range(500).map((seed) => randomProgram(seed)),
      ...range(40).map((seed) => randomProgram(seed, { theme: "linear-algebra", forGpu: true })),
      ...(["functions", "rare-ops"] as const).flatMap((theme) =>
        range(250).map((seed) => randomProgram(seed, { theme })),
      ),
    ].flatMap(({ module }) => computationsPostOrder(module.entry).flatMap((computation) => computation.instructions));
    const opcodes = new Set(instructions.map(({ opcode }) => opcode));
    const shapes = instructions.flatMap(({ shape }) => leafShapes(shape).map((leaf) => leaf.shape));

    expect(OPCODES.filter((opcode) => !opcodes.has(opcode))).toEqual(["rng"]);
    expect(new Set(shapes.map(({ dtype }) => dtype))).toEqual(new Set(FUZZED_DTYPES));
    expect(DTYPES.filter((dtype) => !FUZZED_DTYPES.includes(dtype))).toHaveLength(9);
    expect(shapes.some(({ dimensions }) => dimensions.includes(0))).toBe(true);
  });
});
