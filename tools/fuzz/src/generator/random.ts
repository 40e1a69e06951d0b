export const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

/** A seeded stream of choices: a Weyl sequence through MurmurHash3's finaliser. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x2545f491);
  }

  bits(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let x = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return (x ^ (x >>> 16)) >>> 0;
  }

  /** Both ends included. */
  int(min: number, max: number): number {
    return min + (this.bits() % (max - min + 1));
  }

  /** In [-1, 1). */
  uniform(): number {
    return this.bits() / 2 ** 31 - 1;
  }

  chance(probability: number): boolean {
    return this.bits() < probability * 2 ** 32;
  }

  pick<const T>(items: readonly T[]): T {
    return items[this.int(0, items.length - 1)];
  }

  /** Each item with the given probability, in order. */
  subset<T>(items: readonly T[], probability = 0.5): T[] {
    return items.filter(() => this.chance(probability));
  }

  shuffled<T>(items: readonly T[]): T[] {
    const rest = [...items];
    return items.flatMap(() => rest.splice(this.int(0, rest.length - 1), 1));
  }
}
