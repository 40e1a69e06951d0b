import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { Pacer } from "../src/index.js";

describe.each([
  ["on a server", setImmediate],
  ["in a browser", undefined],
])("%s", (_, immediate) => {
  beforeEach(() => {
    vi.stubGlobal("setImmediate", immediate);
  });
  afterEach(() => {
    vi.useRealTimers();
    vi.unstubAllGlobals();
  });

  test("a turn is due 25 ms after the last, and does not wait for a timer, which a hidden tab holds back", async () => {
    vi.useFakeTimers({ toFake: ["performance", "setTimeout"] });
    const pacer = new Pacer();

    for (let turn = 0; turn < 3; turn++) {
      vi.advanceTimersByTime(24);
      expect(pacer.pause()).toBeUndefined();
      vi.advanceTimersByTime(1);
      await expect(pacer.pause()).resolves.toBeUndefined();
    }
  });

  test("a deadline that has passed fires within two turns", async () => {
    const pacer = new Pacer();
    const signal = AbortSignal.timeout(1);

    for (let turns = 0; turns < 2; ) {
      const turn = pacer.pause();
      if (turn) await turn.then(() => turns++);
    }

    expect(signal.aborted).toBe(true);
  });
});
