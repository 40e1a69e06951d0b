import type { ArrayRef } from "../../graph/expr.js";
import { type Index, plus, times } from "../../graph/index-expr.js";
import type { Operand } from "../../loop/builder.js";
import type { Lanes, Value } from "../../loop/ir.js";
import type { Lowering } from "../../lower/lowering.js";

const DIGIT_BITS = 8;
const DIGITS = 32 / DIGIT_BITS;
const RADIX = 2 ** DIGIT_BITS;

/** Whether the element at one position of a line goes before that at another. */
type Precedes = (a: Index, b: Index) => Value;

/** The positions of one line, as they are put in order in the thread's scratch memory. */
export class Permutation {
  readonly #slots: ArrayRef;

  constructor(
    readonly lowering: Lowering,
    readonly length: number,
  ) {
    this.#slots = { buffer: "scratch", dtype: "s32", dimensions: [Permutation.words(length)] };
  }

  /** Two halves of positions, two of keys, and the counts of the digits. */
  static words(length: number): number {
    return 4 * length + DIGITS * RADIX;
  }

  get(slot: Value): Value {
    return this.lowering.loadNow(this.#slots, [this.#slot(slot)]);
  }

  position(value: Value): Index {
    return this.lowering.indexOf(value, 0, this.length - 1);
  }

  /** A stable merge sort, bottom up, between the two halves of the scratch. Returns the slot where the result starts. */
  mergeSort(precedes: Precedes): Value {
    const { length, lowering } = this;
    const { b } = lowering;
    b.for(0, length, (i) => this.#set(i, i));
    const passes = Math.ceil(Math.log2(length));
    b.for(0, passes, (pass) => {
      const width = b.op("shl", b.constant("i32", 1), pass);
      const from = b.mul(b.op("and", pass, 1), length);
      const end = b.add(from, length);
      b.for(0, b.add(b.op("shrU", b.constant("i32", length - 1), b.add(pass, 1)), 1), (run) => {
        const start = b.add(from, b.mul(run, b.add(width, width)));
        const middle = b.op("min", b.add(start, width), end);
        this.#merge(precedes, start, middle, b.op("min", b.add(middle, width), end), b.sub(length, b.add(from, from)));
      });
    });
    return b.constant("i32", (passes % 2) * length);
  }

  /** Computes each key once, and gives the order by them. */
  byKeys(keyAt: (position: Value) => Value): Precedes {
    const { lowering } = this;
    const { b } = lowering;
    b.for(0, this.length, (i) => this.#set(this.#keySlot(i), keyAt(i)));
    const keyOf = (position: Index): Value => this.get(this.#keySlot(lowering.indexValue(position)));
    return (x, y) => b.compare("ltU", keyOf(x), keyOf(y));
  }

  /** A stable sort by one digit of the keys after another, from the lowest. */
  radixSort(keyAt: (position: Value) => Value): Value {
    const { length } = this;
    const { b } = this.lowering;
    const counts = 4 * length;
    /** Counts one more of the key's digit, and gives the count before. */
    const count = (key: Value, place: Value): Value => {
      const digit = b.op("and", b.op("shrU", key, b.mul(place, DIGIT_BITS)), RADIX - 1);
      const slot = b.add(digit, b.add(b.mul(place, RADIX), counts));
      const before = this.get(slot);
      this.#set(slot, b.add(before, 1));
      return before;
    };
    b.for(counts, counts + DIGITS * RADIX, (slot) => this.#set(slot, b.constant("i32", 0)));
    b.for(0, length, (i) => {
      const key = keyAt(i);
      this.#set(i, i);
      this.#set(this.#keySlot(i), key);
      for (let place = 0; place < DIGITS; place++) count(key, b.constant("i32", place));
    });
    b.for(0, DIGITS, (place) => {
      const from = b.mul(b.op("and", place, 1), length);
      // Each count becomes the slot of the first key with that digit.
      const next = b.variable(b.sub(length, from));
      const first = b.add(b.mul(place, RADIX), counts);
      b.for(first, b.add(first, RADIX), (slot) => {
        const [start, keys] = [b.read(next), this.get(slot)];
        this.#set(slot, start);
        b.assign(next, b.add(start, keys));
      });
      b.for(from, b.add(from, length), (slot) => {
        const key = this.get(this.#keySlot(slot));
        const target = count(key, place);
        this.#set(target, this.get(slot));
        this.#set(this.#keySlot(target), key);
      });
    });
    return b.constant("i32", 0);
  }

  /** Leaves the first `count` in order from slot 0. With a `sieve`, a vector of that width is tested before its elements. */
  insertBest(count: number, precedes: Precedes, sieve?: Lanes): Value {
    const { length, lowering } = this;
    const { b } = lowering;
    const insert = (next: Value): void => this.#insert(next, count, precedes);
    // These fill the slots, so the sieve always has a worst to compare with. An empty result never has a kernel.
    const head = sieve ? count + ((length - count) % sieve) : length;
    b.for(0, head, insert);
    if (sieve) {
      lowering.loop((length - head) / sieve, (vector) => {
        const first = plus(times(vector, sieve), head);
        const worst = this.position(this.get(b.constant("i32", count - 1)));
        b.if(b.any(precedes(plus(first, lowering.lane(sieve)), worst)), () =>
          b.for(lowering.indexValue(first), lowering.indexValue(plus(first, sieve)), insert),
        );
      });
    }
    return b.constant("i32", 0);
  }

  /** Slot `count` takes whatever falls off the end. */
  #insert(next: Value, count: number, precedes: Precedes): void {
    const { b } = this.lowering;
    const hole = b.variable(b.op("min", next, count));
    b.while(
      () => {
        const slot = b.read(hole);
        // At slot 0 the answer is not used, but the position must still be a real one.
        const above = b.select(b.compare("eq", slot, 0), next, this.get(b.op("max", b.sub(slot, 1), 0)));
        return b.op("and", b.compare("ne", slot, 0), precedes(this.position(next), this.position(above)));
      },
      () => {
        const slot = b.read(hole);
        this.#set(slot, this.get(b.sub(slot, 1)));
        b.assign(hole, b.sub(slot, 1));
      },
    );
    this.#set(b.read(hole), next);
  }

  #merge(precedes: Precedes, start: Value, middle: Value, end: Value, shift: Value): void {
    const { b } = this.lowering;
    const [left, right] = [b.variable(start), b.variable(middle)];
    b.for(start, end, (slot) => {
      const [l, r] = [b.read(left), b.read(right)];
      const [x, y] = [l, r].map((head) => this.get(b.op("min", head, b.sub(end, 1))));
      const isRightFirst = precedes(this.position(y), this.position(x));
      const takeRight = b.op("or", b.compare("le", middle, l), b.op("and", b.compare("lt", r, end), isRightFirst));
      this.#set(b.add(slot, shift), b.select(takeRight, y, x));
      b.assign(left, b.select(takeRight, l, b.add(l, 1)));
      b.assign(right, b.select(takeRight, b.add(r, 1), r));
    });
  }

  #slot(slot: Value): Index {
    return this.lowering.indexOf(slot, 0, Permutation.words(this.length) - 1);
  }

  /** The slot of the key that goes with the position in `slot`. */
  #keySlot(slot: Operand): Value {
    return this.lowering.b.add(slot, 2 * this.length);
  }

  #set(slot: Value, position: Value): void {
    this.lowering.store(this.#slots, [this.#slot(slot)], position);
  }
}
