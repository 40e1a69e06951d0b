import { andThen } from "./maybe-promise.js";
import type { Profile, ProfileEvent, ThunkProfile } from "./profile.js";
import type { Interceptor, Thunk } from "./thunks/thunk.js";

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
