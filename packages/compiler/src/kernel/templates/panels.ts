import type { Target } from "../../target.js";
import type { Decoding } from "../plan.js";

/** So many vectors share the loads of a field's masks, and leave a register for each one's word among sixteen. */
const MASKING_VECTORS = 6;
/** The most that padding may add to weights for the sake of a wider panel. */
const MAX_PADDING = 1 / 32;

/** The panels of `width` columns that a single row decodes side by side, where it takes fields from words by masks. */
export function panelsDecodedTogether(
  width: number,
  decoding: Decoding | undefined,
  { features, vectorBytes }: Target,
): number {
  if (!features.memoryOperands || (decoding?.perWord ?? 1) === 1) return 1;
  return Math.max(1, Math.floor((MASKING_VECTORS * vectorBytes) / (Float32Array.BYTES_PER_ELEMENT * width)));
}

/** The width at which weights are stored. Those panels are joined into one, which a row reads as a single run of memory. */
export function storedWidth(width: number, columns: number, decoding: Decoding | undefined, target: Target): number {
  const joined = width * panelsDecodedTogether(width, decoding, target);
  return Math.ceil(columns / joined) * joined <= (1 + MAX_PADDING) * columns ? joined : width;
}
