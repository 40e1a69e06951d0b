import { throwIfAborted } from "@hloom/status";
import type { Interceptor } from "./thunks/thunk.js";

/** A signal fires only from the event loop. A turn of it costs up to 4 ms in a browser, so they are this far apart. */
const TURN_EVERY_MS = 25;

/** Looks at `signal` before each thunk, and gives the event loop the turns in which it can fire. */
export function stoppable(work: string, signal: AbortSignal, inner?: Interceptor): Interceptor {
  let lastTurn = performance.now();
  const proceed: Interceptor = (thunk, params) => {
    throwIfAborted(work, signal);
    return inner ? inner(thunk, params) : thunk.execute(params);
  };
  return (thunk, params) => {
    if (performance.now() - lastTurn < TURN_EVERY_MS) return proceed(thunk, params);
    return new Promise((resolve) => setTimeout(resolve)).then(() => {
      lastTurn = performance.now();
      return proceed(thunk, params);
    });
  };
}
