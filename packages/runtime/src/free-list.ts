interface Gap {
  readonly start: number;
  readonly size: number;
}

/** How many of the sorted `gaps` come first. */
function countWhile(gaps: readonly Gap[], comesFirst: (gap: Gap) => boolean): number {
  let low = 0;
  for (let high = gaps.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (comesFirst(gaps[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Hands out ranges of an address space that starts at 0 and grows at its end, taking the smallest gap that fits. */
export class FreeList {
  /** The gaps below `#end`, in two orders. No two touch. */
  readonly #byStart: Gap[] = [];
  readonly #bySize: Gap[] = [];
  #end = 0;

  /** The start of a range of `size`, or nothing if it would end past `limit`. */
  take(size: number, limit = Number.POSITIVE_INFINITY): number | undefined {
    const gap = this.#bySize[this.#sizeRank(size, 0)];
    if (!gap) {
      if (this.#end + size > limit) return undefined;
      this.#end += size;
      return this.#end - size;
    }
    this.#remove(gap);
    if (gap.size > size) this.#insert({ start: gap.start + size, size: gap.size - size });
    return gap.start;
  }

  release(start: number, size: number): void {
    const at = this.#startRank(start);
    const [before, after] = [at > 0 ? this.#byStart[at - 1] : undefined, this.#byStart[at]];
    const from = before && before.start + before.size === start ? this.#remove(before).start : start;
    const to = start + size + (after?.start === start + size ? this.#remove(after).size : 0);
    if (to === this.#end) this.#end = from;
    else this.#insert({ start: from, size: to - from });
  }

  /** All that is free below `limit`. */
  gaps(limit: number): Gap[] {
    return [...this.#byStart, { start: this.#end, size: limit - this.#end }];
  }

  #startRank(start: number): number {
    return countWhile(this.#byStart, (gap) => gap.start < start);
  }

  #sizeRank(size: number, start: number): number {
    return countWhile(this.#bySize, (gap) => gap.size < size || (gap.size === size && gap.start < start));
  }

  #insert(gap: Gap): void {
    this.#byStart.splice(this.#startRank(gap.start), 0, gap);
    this.#bySize.splice(this.#sizeRank(gap.size, gap.start), 0, gap);
  }

  #remove(gap: Gap): Gap {
    this.#byStart.splice(this.#startRank(gap.start), 1);
    this.#bySize.splice(this.#sizeRank(gap.size, gap.start), 1);
    return gap;
  }
}
