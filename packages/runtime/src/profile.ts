/** One thunk, over all the times that it ran. */
export interface ThunkProfile {
  readonly name: string;
  readonly kind: string;
  readonly calls: number;
  readonly milliseconds: number;
  /** Less the time of the thunks inside it. */
  readonly selfMilliseconds: number;
}

/** One time that a thunk ran. Times are in milliseconds, from the start of the run. */
export interface ProfileEvent {
  readonly name: string;
  readonly kind: string;
  readonly start: number;
  readonly duration: number;
  /** How many loops and conditionals it is in. */
  readonly depth: number;
}

export interface Profile {
  /** The whole run, with the copying of inputs and outputs. */
  readonly milliseconds: number;
  /** The largest `selfMilliseconds` first. */
  readonly thunks: readonly ThunkProfile[];
  /** In the order of their starts. */
  readonly events: readonly ProfileEvent[];
  /** The events that came after the first 100,000. They still count in `thunks`. */
  readonly droppedEvents: number;
}

/** JSON in Chrome's trace event format, which Perfetto opens. */
export function profileToTrace({ milliseconds, events }: Profile): string {
  // Each end is rounded, and not each length, so that an event stays within the one round it.
  const nanoseconds = (time: number) => Math.round(time * 1e6);
  const run = { name: "run", kind: "run", start: 0, duration: milliseconds };
  const traceEvents = [run, ...events].map(({ name, kind, start, duration }) => ({
    name,
    cat: kind,
    ph: "X",
    ts: nanoseconds(start) / 1000,
    dur: (nanoseconds(start + duration) - nanoseconds(start)) / 1000,
    pid: 1,
    tid: 1,
  }));
  return JSON.stringify({ traceEvents, displayTimeUnit: "ms" });
}
