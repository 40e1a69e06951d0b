import { expect, test } from "vitest";
import { readStableHlo } from "../src/index.js";
import { f32, failureOf, main, run } from "./programs.js";

const lines = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join("\n");

/** `depth` functions, each of which but the first has `body`, with CALLEE for the one before it. */
function calls(depth: number, type: string, body: string): string {
  const func = (name: string, ops: string) =>
    `func.func @${name}(%x: tensor<${type}>) -> tensor<${type}> {\n${ops}\nreturn %r : tensor<${type}>\n}`;
  const caller = (i: number) => func(i === depth - 2 ? "main" : `f${i + 1}`, body.replaceAll("CALLEE", `@f${i}`));
  return `${func("f0", `%r = stablehlo.negate %x : tensor<${type}>`)}\n${lines(depth - 1, caller)}`;
}

test("calls nest 400 deep and no deeper", () => {
  const body = "%r = call CALLEE(%x) : (tensor<f32>) -> tensor<f32>";
  expect(run(calls(400, "f32", body), f32([3], []))).toEqual([f32([-3], [])]);
  expect(failureOf(calls(401, "f32", body)).message).toContain("nest more than 400 deep");
});

test("a program that doubles with each function is refused before any is lowered for its shapes", () => {
  const signature = ": (tensor<?xf32>) -> tensor<?xf32>";
  const body = `%q = call CALLEE(%x) ${signature}
    %p = stablehlo.concatenate %q, %x, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %r = call CALLEE(%p) ${signature}`;
  expect(failureOf(calls(100, "?xf32", body), [[1]])).toMatchObject({
    code: "RESOURCE_EXHAUSTED",
    message: expect.stringContaining("at most 2000000 ops once its calls are inlined"),
  });
});

test("a tensor has a rank of at most 64", () => {
  const negate = (type: string) => main([type], type, `%r = stablehlo.negate %a : tensor<${type}>`);
  expect(readStableHlo(negate(`${"1x".repeat(64)}f32`)).inputs[0].shape).toHaveLength(64);
  expect(failureOf(negate(`${"1x".repeat(65)}f32`)).message).toMatch(/line 1, column 21: .*at most 64, found rank 65/);
});

test("a splat of terabytes is one number", () => {
  const type = "1000000x1000000xf32";
  const { entry } = readStableHlo(main([], type, `%r = stablehlo.constant dense<1.5> : tensor<${type}>`)).toHlo();
  expect(entry.instructions).toMatchObject([{ literal: f32([1.5], []) }, { opcode: "broadcast" }]);
});

test.each([
  ["deep", `#a0 = 1\n${lines(20_000, (i) => `#a${i + 1} = [#a${i}]`)}`, "#a20000", "levels of nesting"],
  ["many", `#a0 = 1\n${lines(60, (i) => `#a${i + 1} = [#a${i}, #a${i}]`)}`, "#a60", "More than 1000000 attributes"],
  ["long", `#a0 = "${"x".repeat(1e5)}"\n${lines(18, (i) => `#a${i + 1} = [#a${i}, #a${i}]`)}`, "#a18", "characters"],
])("aliases cannot make the attributes of a custom call too %s", (_, aliases, last, reason) => {
  const call = `%r = stablehlo.custom_call @f() {mhlo.backend_config = {a = ${last}}} : () -> tensor<f32>`;
  expect(failureOf(`${aliases}\n${main([], "f32", call)}`).message).toContain(reason);
});

test.each(["is_inf", "is_neg_inf", "is_pos_inf"])("chlo.%s refuses integers", (name) => {
  const program = main(["i32"], "i1", `%r = chlo.${name} %a : tensor<i32> -> tensor<i1>`);
  expect(failureOf(program).message).toContain("Expected floats, found s32");
});
