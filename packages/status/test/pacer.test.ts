import { afterEach, expect, test, vi } from "vitest";
import { Pacer } from "../src/index.js";

afterEach(() => {
  vi.useRealTimers();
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

test("each turn lets the rest of the event loop run", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  const pacer = new Pacer();
  const turn = () => {
    vi.advanceTimersByTime(25);
    return pacer.pause();
  };
  await turn();

  let others = 0;
  for (let count = 1; count <= 20; count++) {
    setImmediate(() => others++);
    await turn();
    expect(others).toBe(count);
  }
});
