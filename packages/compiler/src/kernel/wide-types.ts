import { byteWidth, type DType } from "@hloom/shape";

/** Whether an element takes more than a 32-bit word, which not every target has in vectors, and none as an atomic. */
export const isWideType = (dtype: DType): boolean => byteWidth(dtype) > 4;
