import { expect, test } from "vitest";
import { readStableHlo } from "../src/index.js";
import { f32, failureOf, main, run, valuesOf } from "./programs.js";

const NEGATE = main(["2xf32"], "2xf32", "%r = stablehlo.negate %a : tensor<2xf32>");
const constant = (type: string, value: string) => main([], type, `%r = stablehlo.constant ${value} : tensor<${type}>`);

test.each([
  ["pretty form", NEGATE],
  ["MHLO", NEGATE.replace("stablehlo", "mhlo")],
  ["a byte-order mark, CRLF and comments", `\uFEFF// {"\n\n${NEGATE}// end`.replaceAll("\n", "\r\n")],
  ["log lines", `WARNING: no GPU {\nmodule cache is cold\n# lowered.as_text()\nmodule @m {\n${NEGATE}}`],
  [
    "a log line above an alias",
    `jax.numpy: "x" is weak\r\n!t = tensor<2xf32>\r\n${NEGATE.replace("tensor<2xf32>", "!t")}`,
  ],
  ["a log line's prefix", `I0101 12:00:00.1 dump.cc:12] module {\n${NEGATE}}`],
  [
    "generic form",
    `"builtin.module"() ({
      "func.func"() <{function_type = (tensor<2xf32>) -> tensor<2xf32>, sym_name = "main"}> ({
      ^bb0(%x: tensor<2xf32>):
        %0 = "stablehlo.negate"(%x) : (tensor<2xf32>) -> tensor<2xf32>
        "func.return"(%0) : (tensor<2xf32>) -> ()
      }) : () -> ()
    }) : () -> ()`,
  ],
])("a program is read in %s", (_, text) => {
  expect(run(text, f32([1, -2]))).toEqual([f32([-1, 2])]);
});

test.each([
  ["2x2xi8", "dense<[[1, -2], [255, 0x10]]>", [1, -2, -1, 16]],
  ["3xf32", "dense<[-0.0, 1.5e+00, 0xFF800000]>", [-0, 1.5, Number.NEGATIVE_INFINITY]],
  ["2xf32", 'dense<"0x0000803F000000C0">', [1, -2]],
  ["2xbf16", 'dense<"0x803F">', [1, 1]],
  ["2xf16", "dense<0x7E00>", [Number.NaN, Number.NaN]],
  ["2xf8E4M3FN", "dense<[448.0, -0.5]>", [448, -0.5]],
  ["ui64", "dense<18446744073709551615>", [2n ** 64n - 1n]],
  ["2xi4", 'dense<"0x0F07">', [-1, 7]],
  ["9xi1", 'dense<"0x0501">', [1, 0, 1, 0, 0, 0, 0, 0, 1]],
  ["3xi1", 'dense<"0x010001">', [1, 0, 1]],
  ["9xi1", 'dense<"0xFF">', [1, 1, 1, 1, 1, 1, 1, 1, 1]],
  ["2xcomplex<f32>", "dense<(1.0, -2.0)>", [1, -2, 1, -2]],
  ["0x3xf32", "dense<>", []],
])("tensor<%s> of %s", (type, value, expected) => {
  expect(valuesOf(run(constant(type, value))[0])).toEqual(expected);
});

test("a resource at the end of the file holds a constant", () => {
  const resources = '{-# dialect_resources: { builtin: { w: "0x040000000000803F00000040" } } #-}';
  expect(run(constant("2xf32", "dense_resource<w>") + resources)).toEqual([f32([1, 2])]);
});

test.each(["dense_resource<__elided__>", "dense_resource<absent>"])("%s is refused, with the way out", (value) => {
  expect(failureOf(constant("2xf32", value)).message).toMatch(/line 2.*elided.*as_text\(\)/);
});

test.each([
  ["3xf32", "dense<[1.0, 2.0]>", "Expected 3 elements"],
  ["999999999999xf32", "dense<[1.0]>", "Expected 999999999999 elements"],
  ["i8", "dense<256>", "Expected a value of s8"],
  ["3xf32", 'dense<"0x0000803F0000803F">', "needs 12 bytes, got 8"],
])("tensor<%s> of %s is an error", (type, value, message) => {
  expect(failureOf(constant(type, value)).message).toContain(message);
});

test("a syntax error gives the line, the column and a caret", () => {
  expect(failureOf(NEGATE.replace("negate %a", "negate %z")).message).toBe(
    [
      "MLIR line 2, column 23: Expected a value that is defined, found %z",
      "%r = stablehlo.negate %z : tensor<2xf32>",
      "                      ^",
    ].join("\n"),
  );
});

test("only a window of a long line is shown", () => {
  const { message } = failureOf(constant("5000xi8", `dense<"0x${"00".repeat(2500)}zz${"00".repeat(2499)}">`));
  const [, shown, caret] = message.split("\n");
  expect(shown.length).toBeLessThan(130);
  expect(shown[caret.length - 1]).toBe("z");
});

test("locations give names to inputs, and the innermost frame to instructions", () => {
  const program = readStableHlo(`
    module @jit_f {
      func.func public @main(%x: tensor<f32> loc("caf\\C3\\A9")) -> (tensor<f32> {jax.result_info = "result"}) {
        %0 = stablehlo.sine %x : tensor<f32> loc(#op)
        return %0 : tensor<f32> loc(unknown)
      }
    }
    #inner = loc("layer"("model.py":12:4 to :30))
    #op = loc("sin:"("jit(f)/sin"(callsite(#inner at "train.py":3:0))))`);
  expect(program).toMatchObject({ name: "jit_f", inputs: [{ name: "café" }], outputNames: ["result"] });
  const { entry } = program.toHlo();
  expect(entry.parameters()[0].name).toBe("café");
  expect(entry.root.metadata).toEqual({
    opType: "sin",
    opName: "jit(f)/sin",
    sourceFile: "model.py",
    sourceLine: 12,
    sourceColumn: 4,
  });
});

test("all unknown ops are listed at once, with their places", () => {
  const body = `%0:2 = acme.split %a into [2] {
      anything
    } : tensor<f32> loc("model.py":7:1)
    %r = "acme.join"(%0#1) : (tensor<f32>) -> tensor<f32> loc("model.py":9:1)`;
  expect(failureOf(main(["f32"], "f32", body))).toMatchObject({
    code: "UNIMPLEMENTED",
    message: "These ops are not implemented:\n  acme.split at line 2 (model.py:7)\n  acme.join at line 5 (model.py:9)",
  });
});

test("nesting and aliases cannot exhaust the stack or the clock", () => {
  const doubling = Array.from({ length: 60 }, (_, i) => `!t${i + 1} = tuple<!t${i}, !t${i}>`).join("\n");
  expect(failureOf(`!t0 = tensor<f32>\n${doubling}`).message).toContain("Expected a tuple of at most");
  expect(failureOf(`#a = ${"[".repeat(100_000)}`).message).toContain("levels of nesting");
  const cyclic = `${NEGATE.replace("%a : tensor<2xf32>", "$& loc(#a)")}#a = loc(callsite(#a at #a))`;
  expect(run(cyclic, f32([1, 2]))).toEqual([f32([-1, -2])]);
});

test("a line number counts the log lines above the module", () => {
  expect(failureOf(`Lowering...\n${NEGATE.replace("%a :", "%z :")}`).message).toContain("MLIR line 3, column 23");
});

test("the index of the platform is no input when the caller names the platforms", () => {
  const program = main(["i32", "f32"], "i32", "%r = stablehlo.negate %a : tensor<i32>");
  const { inputs, toHlo } = readStableHlo(program, { platforms: ["cuda", "cpu"] });
  expect(inputs).toEqual([{ dtype: "f32", shape: [] }]);
  expect(toHlo().entry.root).toMatchObject({ literal: { data: Int32Array.of(-1) } });
});

const LINES = `#place = loc("model.py":1:2)
module @m attributes {mhlo.num_replicas = 1 : i32} {
  func.func public @main(%a: tensor<2xf32>) -> tensor<f32> {
    %zero = stablehlo.constant dense<0.0> : tensor<f32>
    %pair = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32> loc(#place)

    // A comment.
    %0 = stablehlo.add %a, %pair : tensor<2xf32>
    stablehlo.custom_call @log(%0) {has_side_effect = true, level = 1 : i32} : (tensor<2xf32>) -> ()
    %1 = "stablehlo.reduce"(%0, %zero) <{dimensions = array<i64: 0>}> ({
    ^bb0(%x: tensor<f32>, %y: tensor<f32>):
      %sum = stablehlo.add %x, %y : tensor<f32>
      stablehlo.return %sum : tensor<f32>
    }) : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
    %2 = stablehlo.reduce(%0 init: %1) applies stablehlo.add across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
    return %2 : tensor<f32>
  }
}`.split("\n");

test.each(["\n", "\r\n", " // a note\n"])("a line that is cut short before %j is the line of the error", (lineEnd) => {
  expect(readStableHlo(LINES.join(lineEnd)).toHlo().entry.root.opcode).toBe("reduce");
  const misplaced: string[] = [];
  for (const [i, line] of LINES.entries()) {
    for (const { index, 0: token } of line.matchAll(/->|"[^"]*"|[%#@^]?[\w.]+|\S/g)) {
      const cut = line.slice(0, index + token.length);
      // What is left of these is whole, or is taken for a log line.
      if (cut === line || /\/|^#place$|^ *(?:\}|[\w.]*return)$|^ *%pair.*xf32>$/.test(cut)) continue;
      const { message } = failureOf(LINES.with(i, cut).join(lineEnd));
      if (!message.startsWith(`MLIR line ${i + 1},`)) misplaced.push(`${cut}\n${message}`);
    }
  }
  expect(misplaced).toEqual([]);
});

test("the caret stands where the line ends too soon", () => {
  expect(failureOf(NEGATE.replace("%a : tensor<2xf32>", "%a, // and")).message).toBe(
    [
      "MLIR line 2, column 26: Expected an operand or a keyword, found the end of the line",
      "%r = stablehlo.negate %a, // and",
      "                         ^",
    ].join("\n"),
  );
});

test.each([
  ["a function's brace", NEGATE.replace(" {", ""), "MLIR line 1, column 52: Expected '{'"],
  ["the last brace", NEGATE.replace("}", ""), "MLIR line 3, column 26: Expected an op or '}'"],
  ["an integer", `#a = 1.5 : i32\n${NEGATE}`, "MLIR line 1,"],
  ["a line that continues an op", NEGATE.replace("%a :", "%a\n  ;"), "MLIR line 3, column 3: Expected ':', found ';'"],
  ["the start of an op", NEGATE.replace("return %r", "return %z"), "MLIR line 3, column 8"],
  ["an applied op", LINES.join("\n").replace("applies stablehlo.add", "applies acme.add"), "acme.add at line 15"],
])("a mistake in %s is on its own line", (_, text, place) => {
  expect(failureOf(text).message).toContain(place);
});
