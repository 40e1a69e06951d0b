import { readFileSync } from "node:fs";
import { evaluateModule } from "@hloom/interpreter";
import { flattenLiteral, type HostArray, hostArray, readScalar, type Scalar } from "@hloom/shape";
import { HloomError } from "@hloom/status";
import { readStableHlo } from "../src/index.js";

export const fixture = (name: string): Uint8Array =>
  new Uint8Array(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));

export const f32 = (values: number[], shape = [values.length]): HostArray => hostArray("f32", shape, values);
export const s32 = (values: number[], shape = [values.length]): HostArray => hostArray("s32", shape, values);

export const valuesOf = (array: HostArray): Scalar[] =>
  Array.from({ length: array.data.length }, (_, i) => readScalar(array, i));

/** `@main` with arguments `%a`, `%b`…, whose body defines `%r`. Types are written without `tensor<>`. */
export function main(argumentTypes: string[], resultType: string, body: string): string {
  const args = argumentTypes.map((type, i) => `%${"abcdef"[i]}: tensor<${type}>`).join(", ");
  return `func.func @main(${args}) -> tensor<${resultType}> {\n${body}\nreturn %r : tensor<${resultType}>\n}\n`;
}

export function run(source: string | Uint8Array, ...args: HostArray[]): HostArray[] {
  return flattenLiteral(evaluateModule(readStableHlo(source).toHlo(args.map(({ shape }) => shape)), args));
}

export function failureOf(source: string | Uint8Array, shapes?: number[][]): HloomError {
  try {
    readStableHlo(source).toHlo(shapes);
  } catch (error) {
    if (error instanceof HloomError) return error;
    throw error;
  }
  throw new Error("The program was accepted");
}
