import type { Opcode } from "@hloom/hlo";
import { type DType, isFloat, isInteger, isSmallFloat } from "@hloom/shape";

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

const SHIFTS = new Set<string>(["shift-left", "shift-right-arithmetic", "shift-right-logical"]);
const SCALAR_ONLY = new Set<string>(["count-leading-zeros", "divide", "popcnt", "remainder"]);
const LANE_MOVES = 2;

/**
 * Few instruction sets have these ops for vectors of 64-bit integers, whose two lanes do not pay for being taken out and
 * put back. Gives the cost of one lane, and the operands that bring it about by differing between lanes.
 */
export function laneByLane<T extends { readonly dtype: DType }>(
  opcode: Opcode | "multiply-add",
  dtype: DType,
  operands: readonly T[],
): { cost: number; causes: readonly T[] } | undefined {
  const dtypes = [dtype, operands[0].dtype];
  if (!dtypes.some((each) => each === "s64" || each === "u64")) return undefined;
  const cost = operationCost(opcode, dtype) + LANE_MOVES;
  if (SHIFTS.has(opcode)) return { cost, causes: operands.slice(1) };
  return SCALAR_ONLY.has(opcode) || (opcode === "convert" && dtypes.some(isFloat))
    ? { cost, causes: operands }
    : undefined;
}
