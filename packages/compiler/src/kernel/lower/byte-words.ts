/** Reading four bytes as one word: four steps of a product's depth for `dotBytes`, or neighbours in a gather. */
import { elementCount } from "@hloom/shape";
import { type ArrayRef, type Expr, flatIndex, loadExpr, operandsOf } from "../graph/expr.js";
import { floorDiv, indexKey, plus, times } from "../graph/index-expr.js";

export const BYTES_IN_WORD = 4;

export type Load = Extract<Expr, { kind: "load" }>;

/** The load of a byte that `factor` widens. */
export function byteOf(factor: Expr): Load | undefined {
  const [source] = operandsOf(factor, "convert");
  return source?.kind === "load" && (source.dtype === "s8" || source.dtype === "u8") ? source : undefined;
}

/** Whether the word that holds any of its bytes lies within it. */
export const isInWords = ({ dimensions, part, rearrange }: ArrayRef): boolean =>
  !part && !rearrange && elementCount(dimensions) % BYTES_IN_WORD === 0;

/** The word that holds a byte. */
export function wordOf({ array, index }: Load): Load {
  const dimensions = [elementCount(array.dimensions) / BYTES_IN_WORD];
  const position = floorDiv(flatIndex(array, index), BYTES_IN_WORD);
  return loadExpr({ buffer: array.buffer, dtype: "s32", dimensions }, [position]) as Load;
}

/** Whether `factors` are the bytes of one word of an argument, in order. */
export function isOneWord(factors: readonly Expr[]): boolean {
  const bytes = factors.map(byteOf);
  const [first] = bytes;
  if (!first || !isInWords(first.array)) return false;
  const start = times(wordOf(first).index[0], BYTES_IN_WORD);
  return bytes.every(
    (byte, i) =>
      byte?.array === first.array && indexKey(flatIndex(byte.array, byte.index)) === indexKey(plus(start, i)),
  );
}
