import type { Opcode } from "@hloom/hlo";
import { bitWidth, type DType, isFloat, isInteger, isSmallFloat } from "@hloom/shape";

const COSTS: Partial<Record<Opcode | "multiply-add", number>> = {
  atan2: 40,
  cbrt: 70,
  cosine: 40,
  divide: 4,
  erf: 28,
  exponential: 22,
  "exponential-minus-one": 28,
  log: 30,
  "log-plus-one": 40,
  "multiply-add": 2,
  power: 90,
  remainder: 60,
  rsqrt: 8,
  sine: 40,
  sqrt: 4,
  tan: 45,
  tanh: 30,
};
const INTEGER_DIVIDE_COST = 24;
const ROUNDING_COST = 10;

/** Roughly, the machine instructions that an elementwise op takes. It sizes tasks, and decides what may be recomputed. */
export function operationCost(opcode: Opcode | "multiply-add", dtype: DType): number {
  if (isInteger(dtype) && (opcode === "divide" || opcode === "remainder")) return INTEGER_DIVIDE_COST;
  return (COSTS[opcode] ?? 1) + (isSmallFloat(dtype) ? ROUNDING_COST : 0);
}

/** Whether an op that is one instruction on scalars takes a vector apart: few instruction sets convert lanes of 64-bit integers. */
export const goesByLane = (opcode: Opcode | "multiply-add", dtypes: readonly DType[]): boolean =>
  opcode === "convert" && dtypes.some(isFloat) && dtypes.some((dtype) => isInteger(dtype) && bitWidth(dtype) === 64);
