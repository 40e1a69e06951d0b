import { dimensionsOf, type Instruction } from "@hloom/hlo";

export interface Scan {
  readonly hero: Instruction<"reduce-window">;
  readonly dimension: number;
  readonly reverse: boolean;
}

/** Recognises a reduce-window that is a running fold along one dimension, as JAX writes `cumsum`. */
export function scanOf(hero: Instruction<"reduce-window">): Scan | undefined {
  const { window, operands } = hero;
  const isDense = window.every(
    ({ stride, baseDilation, windowDilation }) => stride * baseDilation * windowDilation === 1,
  );
  const active = window.filter(
    ({ size, paddingLow, paddingHigh }) => size !== 1 || paddingLow !== 0 || paddingHigh !== 0,
  );
  if (!isDense || active.length !== 1) return undefined;
  const [{ size, paddingLow, paddingHigh }] = active;
  const dimension = window.indexOf(active[0]);
  const spansAll = size === dimensionsOf(operands[0])[dimension] && paddingLow + paddingHigh === size - 1;
  return spansAll && paddingLow * paddingHigh === 0 ? { hero, dimension, reverse: paddingLow === 0 } : undefined;
}
