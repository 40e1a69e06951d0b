import { byteWidth, type DType } from "@hloom/shape";

/** Whether an element takes more than a 32-bit word, and so comes neither in vectors nor as an atomic. */
export const isWideType = (dtype: DType): boolean => byteWidth(dtype) > 4;
