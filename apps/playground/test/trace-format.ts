import { expect } from "vitest";

/** Holds a trace to Chrome's Trace Event Format, in its object form with complete events, and gives those. */
export function checkTrace(json: string): { name: string; ts: number; dur: number }[] {
  const { traceEvents, displayTimeUnit = "ms" } = JSON.parse(json);
  expect(["ms", "ns"]).toContain(displayTimeUnit);
  const spans = traceEvents.map(({ name, cat, ph, ts, dur, pid, tid }: Record<string, number>) => {
    expect([ph, typeof name, typeof cat]).toEqual(["X", "string", "string"]);
    expect([pid, tid].every(Number.isInteger) && [ts, dur].every((time) => Number.isFinite(time) && time >= 0)).toBe(
      true,
    );
    // Times are in microseconds, and a reader keeps whole nanoseconds.
    const start = Math.round(1000 * ts);
    return { name, thread: `${pid} ${tid}`, start, end: start + Math.round(1000 * dur) };
  });
  // The events of one thread must nest.
  for (const a of spans)
    for (const b of spans)
      if (a.thread === b.thread && a.start < b.start && b.start < a.end)
        expect(b.end, `${b.name} starts within ${a.name}`).toBeLessThanOrEqual(a.end);
  return traceEvents;
}
