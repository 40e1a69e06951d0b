import fc from "fast-check";
import { expect, test } from "vitest";
import { FreeList } from "../src/index.js";

test("takes the smallest gap that fits, and merges gaps that touch", () => {
  const list = new FreeList();
  expect([30, 1, 10, 1].map((size) => list.take(size))).toEqual([0, 30, 31, 41]);
  list.release(0, 30);
  list.release(31, 10);
  expect(list.take(8)).toBe(31);
  list.release(31, 8);
  list.release(30, 1);
  expect(list.take(41)).toBe(0);
});

test("gives nothing that would end past the limit", () => {
  const list = new FreeList();
  expect([6, 5, 4].map((size) => list.take(size, 10))).toEqual([0, undefined, 6]);
});

test("live ranges never overlap, and releasing them all leaves no gap", () => {
  const action = fc.record({ release: fc.boolean(), which: fc.nat(), size: fc.integer({ min: 1, max: 9 }) });
  const property = fc.property(fc.array(action, { minLength: 30, maxLength: 80 }), (actions) => {
    const list = new FreeList();
    const live: [start: number, size: number][] = [];
    for (const { release, which, size } of actions) {
      if (release && live.length > 3) list.release(...live.splice(which % live.length, 1)[0]);
      else {
        const start = list.take(size) ?? Number.NaN;
        expect(live.every(([other, length]) => start + size <= other || other + length <= start)).toBe(true);
        live.push([start, size]);
      }
    }
    for (const range of live) list.release(...range);
    expect(list.take(1000)).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
