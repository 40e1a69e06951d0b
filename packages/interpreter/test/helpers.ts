import { parseHlo } from "@hloom/hlo";
import {
  type DType,
  flattenLiteral,
  type HostArray,
  hostArray,
  isComplex,
  readScalar,
  type Scalar,
} from "@hloom/shape";
import { expect } from "vitest";
import { evaluateModule } from "../src/index.js";

/** A vector, unless `shape` says otherwise. */
export function array(dtype: DType, values: readonly Scalar[], shape?: readonly number[]): HostArray {
  return hostArray(dtype, shape ?? [values.length / (isComplex(dtype) ? 2 : 1)], values);
}

export const scalar = (dtype: DType, value: Scalar): HostArray => hostArray(dtype, [], [value]);
export const valuesOf = (result: HostArray): Scalar[] =>
  Array.from({ length: result.data.length }, (_, i) => readScalar(result, i));

/** Evaluates `root`, in which the arguments are called a, b, c and so on. `callees` are computations that it names. */
export function evaluate(root: string, args: readonly HostArray[], callees = ""): HostArray[] {
  const parameters = args.map(({ dtype, shape }, i) => `${"abcdef"[i]} = ${dtype}[${shape}] parameter(${i})`);
  const module = parseHlo(
    `HloModule test\n${callees}\nENTRY main {\n${parameters.join("\n")}\nROOT result = ${root}\n}`,
  );
  return flattenLiteral(evaluateModule(module, args));
}

export const values = (root: string, args: readonly HostArray[], callees = ""): Scalar[] =>
  evaluate(root, args, callees).flatMap(valuesOf);

/** A computation called `name` of two scalars x and y. */
export const binary = (name: string, dtype: DType, root: string): string =>
  `${name} {\nx = ${dtype}[] parameter(0)\ny = ${dtype}[] parameter(1)\nROOT z = ${root}\n}\n`;

export const closeTo = (expected: readonly number[], digits = 12): unknown[] =>
  expected.map((value) => expect.closeTo(value, digits));
