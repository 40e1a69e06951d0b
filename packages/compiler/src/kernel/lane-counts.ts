import { byteWidth, type DType } from "@hloom/shape";
import type { Target } from "../target.js";
import type { Lanes } from "./loop/ir.js";
import { isWideType } from "./wide-types.js";

/** What a target says of its vectors. */
export type VectorUnit = Pick<Target, "vectorBytes" | "minVectorBytes" | "features">;

export const NO_VECTORS: VectorUnit = { vectorBytes: 0, minVectorBytes: 0, features: {} };

const WORD_BYTES = 4;
const NARROW_TYPES = new Set<DType>(["pred", "s8", "u8", "s16", "u16"]);

/**
 * The widths that suit a loop along which values of `dtypes` vary, widest first: none if it must be scalar. The
 * narrowest type fills a register, and a wider one takes several. Narrow integers count only when they are alone,
 * since beside words they would multiply the registers that the loop needs and save nothing. With masks there is every
 * width, so that a tail is one vector.
 */
export function laneCounts({ vectorBytes, minVectorBytes, features }: VectorUnit, dtypes: readonly DType[]): Lanes[] {
  if (!features.wideVectors && dtypes.some(isWideType)) return [];
  // A mask is as wide as what it chooses between.
  const numbers = dtypes.filter((dtype) => dtype !== "pred");
  const isNarrow = features.narrowVectors && dtypes.length > 0 && dtypes.every((dtype) => NARROW_TYPES.has(dtype));
  const slotBytes = numbers.length > 0 && numbers.every(isWideType) ? 2 * WORD_BYTES : WORD_BYTES;
  const laneBytes = isNarrow ? (numbers.some((dtype) => byteWidth(dtype) === 2) ? 2 : 1) : slotBytes;
  const counts: Lanes[] = [];
  if (features.masks) {
    for (let lanes = vectorBytes / laneBytes; lanes > 1; lanes--) counts.push(lanes);
    return counts;
  }
  for (let lanes = vectorBytes / laneBytes; lanes > 1 && lanes * slotBytes >= minVectorBytes; lanes /= 2)
    counts.push(lanes);
  return counts;
}

/** Whether a vector of `dtype` has lanes of its own size, which it does when words would not fit one register. */
export const hasNarrowLanes = ({ vectorBytes, features }: VectorUnit, dtype: DType, lanes: Lanes): boolean =>
  !!features.narrowVectors && NARROW_TYPES.has(dtype) && lanes > 1 && lanes * WORD_BYTES > vectorBytes;

/** The widest of `counts` that covers `length` elements with no tail. */
export const lanesDividing = (length: number, counts: readonly Lanes[]): Lanes =>
  counts.find((lanes) => length % lanes === 0) ?? 1;
