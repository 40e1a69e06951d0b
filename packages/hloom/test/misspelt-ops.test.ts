import { expect, test } from "vitest";
import { compile } from "../src/index.js";

const hlo = (op: string) => `ENTRY main {\n  x = f32[2] parameter(0)\n  ROOT y = f32[2] ${op}(x, x)\n}`;
const mlir = (op: string) =>
  `func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
    %y = "${op}"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %y : tensor<2xf32>
  }`;
const graph = (op: string) => `node { name: "y" op: "${op}" }`;

test.each([
  [hlo("mutliply"), "multiply"],
  [mlir("stablehlo.substract"), "stablehlo.subtract"],
  [mlir("chlo.next_aftr"), "chlo.next_after"],
  [graph("Matmul"), "MatMul"],
])("a misspelt op gets a suggestion: %#", async (source, meant) => {
  const compiling = compile(source, { backend: "interpreter" });
  await expect(compiling).rejects.toThrow("misspelt");
  await expect(compiling).rejects.toThrow(`Did you mean ${meant}?`);
});

test.each([hlo("infeed"), mlir("acme.add"), graph("DecodeJpeg")])(
  "an op that is like no other gets none: %#",
  (source) => expect(compile(source, { backend: "interpreter" })).rejects.toThrow(/are not implemented:[^?]*$/),
);
