import { expect, test } from "vitest";
import { f32, failureOf, main, run } from "./programs.js";
import { mainFunction, writeBytecode } from "./write-bytecode.js";

/** A function that returns its argument, whatever it declares. */
const identity = (name: string, type: string, declared: string) =>
  `func.func @${name}(%x: ${type}) -> (${declared}) {\n  return %x : ${type}\n}\n`;

test.each([
  ["tensor<3xf32>", "returns tensor<3xf32>, but its body returns f32[2]"],
  ["tensor<2xi32>", "returns tensor<2xi32>, but its body returns f32[2]"],
  ["tensor<?x?xf32>", "returns tensor<?x?xf32>, but its body returns f32[2]"],
  ["tensor<2xf32>, tensor<2xf32>", "returns 2 values, but its body returns 1"],
  ["", "returns 0 values, but its body returns 1"],
])("a function that declares (%s) may not return a tensor<2xf32>", (declared, reason) => {
  const type = "tensor<2xf32>";
  expect(failureOf(identity("main", type, declared))).toMatchObject({
    code: "INVALID_ARGUMENT",
    message: `Function @main at line 1 declares that it ${reason}`,
  });
  const caller = main(["2xf32"], "2xf32", `%r = call @f(%a) : (${type}) -> ${type}`);
  expect(failureOf(caller + identity("f", type, declared)).message).toBe(
    `Function @f at line 5 declares that it ${reason}`,
  );
  const bytecode = writeBytecode("1.17.0", [mainFunction([type], [declared], [{ name: "return_v1", operands: [0] }])]);
  expect(failureOf(bytecode).message).toBe(`Function @main declares that it ${reason}`);
});

test("either side may leave open a dimension that the other knows", () => {
  const x = f32([1, 2]);
  expect(run(identity("main", "tensor<2xf32>", "tensor<?xf32>"), x)).toEqual([x]);
  expect(run(identity("main", "tensor<2xf32>", "tensor<*xf32>"), x)).toEqual([x]);
  const refined = identity("main", "tensor<?xf32>", "tensor<2xf32>");
  expect(run(refined, x)).toEqual([x]);
  expect(failureOf(refined, [[3]]).message).toContain("returns tensor<2xf32>, but its body returns f32[3]");
  expect(run(main(["2xf32"], "?xf32", "%r = stablehlo.abs %a : (tensor<?xf32>) -> tensor<2xf32>"), x)).toEqual([x]);
});

test("a function in generic form takes what it declares", () => {
  const text = `"func.func"() <{function_type = (tensor<i32>) -> tensor<f32>, sym_name = "main"}> ({
    ^bb0(%x: tensor<f32>):
      "func.return"(%x) : (tensor<f32>) -> ()
    }) : () -> ()`;
  expect(failureOf(text).message).toContain("declares that it takes tensor<i32>, but its body takes f32[]");
});

test.each([
  ["%r = stablehlo.abs %a : tensor<2xi32>\nreturn %a : tensor<2xf32>", "which is tensor<2xi32>, found tensor<2xf32>"],
  ["%r = stablehlo.abs %a : (tensor<3xi32>) -> tensor<2xi32>", "which is tensor<2xi32>, found tensor<3xi32>"],
  ["return %a, %a : tensor<2xi32>", "Expected the types of 2 operands, found 1"],
])("the type that %j repeats for an operand must be its own", (body, reason) => {
  expect(failureOf(main(["2xi32"], "2xi32", body)).message).toContain(reason);
});

const PAIR = "%t = stablehlo.tuple %a, %a : tuple<tensor<i32>, tensor<i32>>";

test.each([
  `%r, %s = call @pair(%a) : (tensor<i32>) -> (tensor<i32>, tensor<i32>)`,
  `${PAIR}
   %r, %s = "stablehlo.case"(%a) ({ stablehlo.return %t : tuple<tensor<i32>, tensor<i32>> })
     : (tensor<i32>) -> (tensor<i32>, tensor<i32>)`,
])("one tuple is not two results, case %#", (body) => {
  const pair = `func.func private @pair(%a: tensor<i32>) -> tuple<tensor<i32>, tensor<i32>> {
    ${PAIR}
    return %t : tuple<tensor<i32>, tensor<i32>>
  }`;
  expect(failureOf(main(["i32"], "i32", body) + pair).message).toContain("Expected 1 entries in the results, found 2");
});

test("the body of a scan returns slices of its outputs, and not just as many elements", () => {
  const scan = (output: string) =>
    main(
      ["1x2x3xf32"],
      output,
      `%r = chlo.scan (%a) inits () dimension = 0 {
       ^bb0(%x: tensor<2x3xf32>):
         stablehlo.return %x : tensor<2x3xf32>
       } : (tensor<1x2x3xf32>) -> tensor<${output}>`,
    );
  const x = f32([1, 2, 3, 4, 5, 6], [1, 2, 3]);
  expect(run(scan("1x2x3xf32"), x)).toEqual([x]);
  expect(failureOf(scan("1x3x2xf32")).message).toContain("to return f32[3,2] for output 0, found f32[2,3]");
});
