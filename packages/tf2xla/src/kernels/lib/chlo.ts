import { XlaComputation, type XlaOp } from "@hloom/hlo";
import { call, getTupleElement } from "@hloom/hlo/ops";
import type { DType } from "@hloom/shape";
import { readStableHlo } from "@hloom/stablehlo";
import { mismatch } from "./checks.js";

const MLIR_TYPES: Partial<Record<DType, string>> = {
  f16: "f16",
  bf16: "bf16",
  f32: "f32",
  f64: "f64",
  c64: "complex<f32>",
  c128: "complex<f64>",
};

/** An elementwise function of CHLO, which `@hloom/stablehlo` knows how to expand. */
export const chlo =
  (name: string) =>
  (...operands: XlaOp[]): XlaOp => {
    const [{ builder, dtype, dimensions }] = operands;
    const element = MLIR_TYPES[dtype];
    if (!element) throw mismatch("the operands", "floats of 16 bits or more", dtype);
    const type = `tensor<${[...dimensions, element].join("x")}>`;
    const names = operands.map((_, i) => `%x${i}`);
    const text = `module @${name} {
    func.func @main(${names.map((x) => `${x}: ${type}`)}) -> ${type} {
      %y = "chlo.${name}"(${names}) : (${names.map(() => type)}) -> ${type}
      return %y : ${type}
    }
  }`;
    const module = readStableHlo(text).toHlo();
    // The expansion comes from no file of the user's.
    for (const instruction of module.entry.instructions) delete instruction.metadata;
    const result = call(builder, new XlaComputation(module), operands);
    return result.shape.kind === "tuple" ? getTupleElement(result, 0) : result;
  };
