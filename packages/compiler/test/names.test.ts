import { readFileSync } from "node:fs";
import { computationsPostOrder, type HloModule, parseHlo, printHlo } from "@hloom/hlo";
import { allThunks, KernelThunk } from "@hloom/runtime";
import { zeros } from "@hloom/shape";
import { expect, test } from "vitest";
import { type CompilerOptions, compileModule } from "../src/index.js";
import { GPU, moduleOf, planningBackend, SSE } from "./helpers.js";

/** The opcode of each name, before the first pass and after each. */
async function compileWatching(module: HloModule, target = SSE, options?: CompilerOptions) {
  const stages: Map<string, string>[] = [];
  const record = (current: HloModule): void => {
    const instructions = computationsPostOrder(current.entry).flatMap(({ instructions }) => instructions);
    stages.push(new Map(instructions.map(({ name, opcode }) => [name, opcode])));
    // The printer would rename what is repeated or illegal.
    const printed = printHlo(current, { elideConstantsAbove: 0 }).matchAll(/^ {2}(?:ROOT )?%(\S+) =/gm);
    expect(Array.from(printed, ([, name]) => name)).toEqual(instructions.map(({ name }) => name));
  };
  record(parseHlo(printHlo(module)));
  const onPass = (_: string, current: HloModule) => record(current);
  const { main, prepare } = await compileModule(module, planningBackend(target), { ...options, onPass });
  const kernels = [...prepare, main]
    .flatMap(({ thunks }) => allThunks(thunks))
    .flatMap((thunk) => (thunk instanceof KernelThunk ? thunk.info.profileAnnotation.split(" ")[1] : []));
  return { stages, kernels };
}

test.each(
  ["model-cnn", "model-generate-top-k", "train-mlp-sgd"].flatMap((name) => [
    [name, "threads", SSE] as const,
    [name, "workgroups", GPU] as const,
  ]),
)("in %s on %s, each name is unique, and one that is gone never returns", async (name, _, target) => {
  const text = readFileSync(new URL(`../../hloom/test/fixtures/${name}/program.hlo`, import.meta.url), "utf8");
  const { stages, kernels } = await compileWatching(parseHlo(text), target);
  const known = new Set(stages[0].keys());
  for (const [i, stage] of stages.slice(1).entries()) {
    expect([...stage.keys()].filter((name) => known.has(name) && !stages[i].has(name))).toEqual([]);
    for (const name of stage.keys()) known.add(name);
  }
  expect(new Set(kernels).size).toBe(kernels.length);
});

test("a convolution keeps its name through new layouts and packing, and its fusion is named after it", async () => {
  const module = moduleOf(
    `x = f32[1,8,16,16] parameter(0); w = f32[32,8,3,3] parameter(1)
     edges = f32[1,32,16,16] convolution(x, w), window={size=3x3 pad=1_1x1_1}, dim_labels=bf01_oi01->bf01`,
  );
  const { stages, kernels } = await compileWatching(module, SSE, { constants: { 1: zeros("f32", [32, 8, 3, 3]) } });
  expect(stages.map((stage) => stage.get("edges"))).toEqual(stages.map(() => "convolution"));
  expect(stages.at(-1)?.get("x")).toBe("parameter");
  expect(stages.at(-1)?.get("edges.fusion")).toBe("fusion");
  expect(kernels).toContain("edges.fusion");
  expect(new Set(kernels).size).toBe(kernels.length);
});

test("a function that is inlined twice gives its names to the first copy, and a suffix to the second", async () => {
  const module = moduleOf(
    "x = f32[8] parameter(0); a = f32[8] call(x), to_apply=f; b = f32[8] call(a), to_apply=f",
    "f { p = f32[8] parameter(0); wave = f32[8] sine(p) }",
  );
  const last = (await compileWatching(module)).stages.at(-1) ?? [];
  expect([...last].filter(([, opcode]) => opcode === "sine").map(([name]) => name)).toEqual(["wave", "wave.1"]);
});

test("a new instruction does not take the name of one that the same pass removed", async () => {
  // A builder would call the first thing that it makes here `reshape.1`.
  const module = moduleOf(
    `x = f32[1,8] parameter(0); turned = f32[8,1] transpose(x), dimensions={1,0}
     reshape.1 = f32[8] reshape(x); result = f32[8,1] sine(turned)`,
  );
  const { stages } = await compileWatching(module);
  expect(stages.at(-1)?.has("reshape.1")).toBe(false);
  expect(stages.at(-1)?.get("turned")).toBe("reshape");
});
