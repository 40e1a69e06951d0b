import { compileModule, defineBackend, printKernel } from "@hloom/compiler";
import type { Block, Kernel, Statement } from "@hloom/compiler/loop";
import { parseHlo } from "@hloom/hlo";
import { hostArray } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { check } from "../src/check.js";
import { kernelEvaluator, type Subgroups } from "../src/evaluator/evaluate.js";
import { shuffledSubgroups } from "../src/evaluator/subgroups.js";
import { Random, range } from "../src/generator/random.js";
import { plainProgram } from "../src/program.js";
import { evaluatedCpuTarget, evaluatedGpuTarget, type Target } from "../src/targets.js";
import { statementsOf, withKernels } from "./helpers.js";

async function kernelsOf(text: string, target: Target): Promise<Kernel[]> {
  const backend = target.backend(true);
  const found: Kernel[] = [];
  const limits = { ...backend.target.limits, maxBufferBytes: 2 ** 40 };
  const emitCode = (kernels: readonly Kernel[]) => new Uint8Array(found.push(...kernels));
  await compileModule(parseHlo(text), defineBackend({ ...backend, target: { ...backend.target, limits }, emitCode }));
  return found;
}

const bytesOf = ({ buffer }: ArrayBufferView): Uint8Array => new Uint8Array(buffer);

describe("the evaluator refuses", () => {
  const negate = plainProgram(parseHlo("ENTRY main { x = f32[9] parameter(0)  ROOT y = f32[9] negate(x) }"), [
    hostArray("f32", [9], range(9)),
  ]);
  type Let = Extract<Statement, { kind: "let" }>;
  const onOp =
    (op: string, change: (statement: Let) => Block) =>
    (statement: Statement): Block =>
      statement.kind === "let" && statement.operation.op === op ? change(statement) : [statement];
  const peek = (statement: Let): Block => {
    const { operation, result } = statement;
    if (operation.op !== "load") return [];
    const access = { ...operation.access, offset: operation.access.offset + 4 };
    return [
      { ...statement, result: { ...result, id: 1000 + result.id }, operation: { ...operation, access } },
      statement,
    ];
  };

  test.each<[string, (statement: Statement) => Block, RegExp]>([
    [
      "an op of another type",
      onOp("neg", (neg) => [{ ...neg, operation: { op: "not" } }]),
      /ill-typed not \(%\d+: f32x8/,
    ],
    [
      "an op of another width",
      onOp("neg", (neg) => [{ ...neg, result: { ...neg.result, lanes: 4 } }]),
      /ill-typed neg/,
    ],
    ["a value that is not defined", onOp("neg", () => []), /a value out of its scope/],
    ["a read past the end that nothing uses", onOp("load", peek), /reads f32 at byte 36 of argument 0, which has 36/],
    [
      "a write past the end",
      (each) => [each.kind === "store" ? { ...each, access: { ...each.access, offset: 32 } } : each],
      /writes f32 at byte 36 of argument 1, which has 36/,
    ],
  ])("%s", async (_, change, message) => {
    expect((await check(negate, withKernels(evaluatedCpuTarget(8), change))).fault?.message).toMatch(message);
  });
});

const FAR = 799_999_990;

test.each([
  ["a slice", [FAR], "at = s32[] parameter(1)  y = f32[8] dynamic-slice(x, at), dynamic_slice_sizes={8}"],
  [
    "a gather in vectors",
    range(8).map((i) => FAR + i),
    `at = s32[8] parameter(1)
     some = f32[8] gather(x, at), offset_dims={}, collapsed_slice_dims={0}, start_index_map={0}, index_vector_dim=1, slice_sizes={1}
     y = f32[8] round-nearest-even(some)`,
  ],
])("%s finds its elements 3 GB into an array, with pointers that do not wrap", async (_, indices, body) => {
  const [kernel] = await kernelsOf(`ENTRY main { x = f32[800000000] parameter(0)  ${body} }`, evaluatedCpuTarget(8));
  // Pages that are never touched cost nothing.
  const [x, y] = [new Float32Array(800_000_000), new Float32Array(8)];
  x.set([1, 2, 3, 4, 5, 6, 7, 8], FAR);
  kernelEvaluator(kernel)([x, Int32Array.from(indices), y].map(bytesOf));
  expect([...y]).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(printKernel(kernel)).toContain(indices.length > 1 ? "ptrx8" : "f32x8");
});

describe("a sum by subgroups", async () => {
  const LENGTH = 1501;
  const [kernel] = await kernelsOf(
    `add { x = f32[] parameter(0)  y = f32[] parameter(1)  ROOT z = f32[] add(x, y) }
     ENTRY main { x = f32[${LENGTH}] parameter(0)  zero = f32[] constant(0)  ROOT y = f32[] reduce(x, zero), dimensions={0}, to_apply=add }`,
    evaluatedGpuTarget(),
  );
  const sum = (values: readonly number[], subgroups: Subgroups): number => {
    const result = new Float32Array(1);
    kernelEvaluator(kernel, subgroups)([Float32Array.from(values), result].map(bytesOf));
    return result[0];
  };
  /** Each subgroup has the threads to which `subgroupOf` gives one number. */
  const grouped = (size: number, subgroupOf: (thread: number) => number): Subgroups => ({
    size,
    assign: (count) =>
      [...new Set(range(count).map(subgroupOf))].map((id) =>
        range(count).filter((thread) => subgroupOf(thread) === id),
      ),
  });
  const neighbours = grouped(32, (thread) => thread >> 5);
  const strided = grouped(32, (thread) => thread % 8);

  test("is what a long sum uses", () => {
    const operations = statementsOf(kernel.body).flatMap((each) => (each.kind === "let" ? each.operation : []));
    expect(operations).toContainEqual({ op: "workgroup", name: "subgroupAdd" });
    expect(kernel.workgroupSize).toBe(256);
  });

  test.each([
    ["neighbours", neighbours],
    ["every eighth thread", strided],
    ["half full", grouped(32, (thread) => thread >> 4)],
    ["shuffled", shuffledSubgroups(8)],
    ["one thread each", grouped(4, (thread) => thread)],
  ])("is right when they are %s", (_, subgroups) => {
    expect(sum(range(LENGTH), subgroups)).toBe((LENGTH * (LENGTH - 1)) / 2);
  });

  test("rounds the same whichever threads make them up", () => {
    const random = new Random(1);
    const values = range(LENGTH).map(() => random.uniform() * 2 ** random.int(0, 20));
    expect(sum(values, strided)).toBe(sum(values, neighbours));
    expect(new Set([1, 2, 3].map((seed) => sum(values, shuffledSubgroups(3, seed))))).toHaveLength(1);
  });
});
