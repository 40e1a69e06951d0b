import { evaluateModule } from "@hloom/interpreter";
import { type DType, flattenLiteral, type HostArray, hostArray, isComplex, isFloat, readScalar } from "@hloom/shape";
import { XlaCompiler } from "../../src/compiler/xla-compiler.js";
import type { PlainAttr } from "../../src/graph/attr-value.js";
import { nodeDef } from "../../src/graph/node.js";

export interface OpCase {
  readonly op: string;
  readonly attrs: Readonly<Record<string, PlainAttr>>;
  /** As `parseArray` reads them. One that starts with `const` is known at compile time. */
  readonly inputs: readonly string[];
}

/** Reads `f32[2] 1 -inf`. */
export function parseArray(text: string): HostArray {
  const [type, ...words] = text.replace("const ", "").split(" ");
  const [dtype, ...sizes] = type.split(/[[,\]]/).filter(Boolean) as [DType, ...string[]];
  const value = (word: string) => (/^[su]64/.test(dtype) ? BigInt(word) : Number(word.replace("inf", "Infinity")));
  return hostArray(dtype, sizes.map(Number), words.map(value));
}

export function compileOp({ op, attrs, inputs }: OpCase) {
  const args = inputs.map((text) => {
    const value = parseArray(text);
    const kind = text.startsWith("const") ? "constant" : "parameter";
    return { kind, type: value.dtype, shape: value.shape, constantValue: value } as const;
  });
  const { module, inputMapping } = new XlaCompiler().compileSingleOp({}, nodeDef("tested", op, [], attrs), args);
  return { module, parameters: inputMapping.map((i) => args[i].constantValue) };
}

export function runOp(opCase: OpCase): HostArray[] {
  const { module, parameters } = compileOp(opCase);
  return flattenLiteral(evaluateModule(module, parameters));
}

export const valuesOf = (array: HostArray) => Array.from({ length: array.data.length }, (_, i) => readScalar(array, i));

const TOLERANCE: Partial<Record<DType, number>> = { bf16: 2e-2, f16: 2e-3, f64: 1e-10, c128: 1e-10 };

/** How `found` differs from `expected` by more than rounding, if it does. */
export function difference(found: HostArray, expected: HostArray): string | undefined {
  const [foundType, expectedType] = [found, expected].map(({ dtype, shape }) => `${dtype}[${shape}]`);
  if (foundType !== expectedType) return `expected ${expectedType}, got ${foundType}`;
  const [got, wanted] = [valuesOf(found), valuesOf(expected)];
  const tolerance = isFloat(found.dtype) || isComplex(found.dtype) ? (TOLERANCE[found.dtype] ?? 1e-5) : 0;
  const near = (a: number, b: number) => Number.isFinite(b) && Math.abs(a - b) < tolerance * (0.5 + Math.abs(b));
  const at = wanted.findIndex(
    (value, i) => value !== got[i] && !Object.is(value, got[i]) && !near(Number(got[i]), Number(value)),
  );
  return at < 0 ? undefined : `element ${at}: expected ${wanted[at]}, got ${got[at]}`;
}
