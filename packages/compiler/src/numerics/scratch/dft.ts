import { elementCount } from "@hloom/shape";
import { type Index, plus, times, ZERO } from "../../kernel/graph/index-expr.js";
import type { Item } from "../item.js";
import { butterfly, type Complex, complexProduct } from "../registers/butterfly.js";
import { range } from "../registers/matrix.js";

/**
 * Decimation in frequency, in place and depth first, so that the later passes work on what is in the nearest cache. The
 * first pass reads the operands, and the last one writes each term to its place in the results.
 */
export function dft(item: Item, radices: readonly number[]): void {
  const { f, lowering, index } = item;
  const n = elementCount(radices);
  const work = item.scratchArray([radices.length > 1 ? n : 0, 2]);
  const pair = (part: (side: number) => Complex[0]): Complex => [part(0), part(1)];

  /** For the block from `start`, which holds the terms that are `frequency` modulo the radices so far. */
  const transform = (pass: number, start: Index, frequency: Index): void => {
    const [radix, done] = [radices[pass], elementCount(radices.slice(0, pass))];
    const stride = n / done / radix;
    lowering.loop(stride, (j) => {
      const places = range(0, radix).map((t) => plus(plus(start, j), t * stride));
      const x = places.map((at) =>
        pair((side) => (pass === 0 ? item.readAt(side, [at, ...index]) : work.get([at, side]))),
      );
      for (const [q, y] of butterfly(f, x).entries()) {
        const z =
          q === 0 || stride === 1
            ? y
            : complexProduct(
                f,
                y,
                pair((side) => item.readAt(2, [times(j, q * done), side])),
              );
        for (const [side, value] of z.entries()) {
          if (stride === 1) item.writeAt(side, [plus(frequency, q * done), ...index], value);
          else work.set([places[q], side], value);
        }
      }
    });
    if (stride > 1)
      lowering.loop(radix, (q) => transform(pass + 1, plus(start, times(q, stride)), plus(frequency, times(q, done))));
  };
  transform(0, ZERO, ZERO);
}
