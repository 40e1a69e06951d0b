/** Hands out ranges of an address space that starts at 0 and grows at its end, taking the smallest gap that fits. */
export class FreeList {
  /** The gaps below `#end`, in address order. No two touch. */
  readonly #gaps: { start: number; size: number }[] = [];
  #end = 0;

  /** The start of a range of `size`, or nothing if it would end past `limit`. */
  take(size: number, limit = Number.POSITIVE_INFINITY): number | undefined {
    const gaps = this.#gaps;
    let best = -1;
    for (let i = 0; i < gaps.length; i++) {
      if (gaps[i].size < size || (best >= 0 && gaps[i].size >= gaps[best].size)) continue;
      best = i;
      if (gaps[i].size === size) break;
    }
    if (best < 0) {
      if (this.#end + size > limit) return undefined;
      this.#end += size;
      return this.#end - size;
    }
    const gap = gaps[best];
    gap.start += size;
    gap.size -= size;
    if (gap.size === 0) gaps.splice(best, 1);
    return gap.start - size;
  }

  release(start: number, size: number): void {
    const gaps = this.#gaps;
    let at = 0;
    for (let high = gaps.length; at < high; ) {
      const middle = (at + high) >> 1;
      if (gaps[middle].start < start) at = middle + 1;
      else high = middle;
    }
    if (at > 0 && gaps[at - 1].start + gaps[at - 1].size === start) gaps[--at].size += size;
    else gaps.splice(at, 0, { start, size });
    const gap = gaps[at];
    if (gaps[at + 1]?.start === gap.start + gap.size) gap.size += gaps.splice(at + 1, 1)[0].size;
    if (gap.start + gap.size === this.#end) {
      this.#end = gap.start;
      gaps.pop();
    }
  }
}
