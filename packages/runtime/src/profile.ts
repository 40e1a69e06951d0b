import { andThen } from "./maybe-promise.js";
import type { Interceptor, Thunk } from "./thunks/thunk.js";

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

const MAX_EVENTS = 100_000;

type Mutable<T> = { -readonly [K in keyof T]: T[K] };

/** Times the thunks of one run. */
export class Profiler {
  readonly #origin = performance.now();
  readonly #totals = new Map<Thunk, Mutable<ThunkProfile>>();
  readonly #events: ProfileEvent[] = [];
  #droppedEvents = 0;
  /** The thunks that have started and not ended, outermost first. */
  readonly #open: Mutable<ThunkProfile>[] = [];

  readonly intercept: Interceptor = (thunk, params) => {
    if (thunk.kind === "sequential") return thunk.execute(params);
    const end = this.#begin(thunk);
    // A device that works in the background is waited for, so that the time is the work's and not that of asking for it.
    return andThen(
      andThen(thunk.execute(params), () => params.device.synchronize?.([])),
      end,
    );
  };

  finish(): Profile {
    return {
      milliseconds: performance.now() - this.#origin,
      thunks: [...this.#totals.values()].sort((a, b) => b.selfMilliseconds - a.selfMilliseconds),
      events: this.#events,
      droppedEvents: this.#droppedEvents,
    };
  }

  /** Gives the function to call when the thunk has ended. */
  #begin(thunk: Thunk): () => void {
    const [name, kind] = [thunk.info.profileAnnotation, thunk.kind];
    const total = this.#totals.get(thunk) ?? { name, kind, calls: 0, milliseconds: 0, selfMilliseconds: 0 };
    if (total.calls++ === 0) this.#totals.set(thunk, total);
    const parent = this.#open.at(-1);
    const event = { name, kind, start: 0, duration: 0, depth: this.#open.push(total) - 1 };
    if (this.#events.length < MAX_EVENTS) this.#events.push(event);
    else this.#droppedEvents++;
    event.start = performance.now() - this.#origin;
    return () => {
      event.duration = performance.now() - this.#origin - event.start;
      total.milliseconds += event.duration;
      total.selfMilliseconds += event.duration;
      if (parent) parent.selfMilliseconds -= event.duration;
      this.#open.pop();
    };
  }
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
