import { Pacer, throwIfAborted } from "@hloom/status";
import type { Interceptor } from "./thunks/thunk.js";

/** Looks at `signal` before each thunk, and gives the event loop the turns in which it can fire. */
export function stoppable(work: string, signal: AbortSignal, inner?: Interceptor): Interceptor {
  const pacer = new Pacer();
  const proceed: Interceptor = (thunk, params) => {
    throwIfAborted(work, signal);
    return inner ? inner(thunk, params) : thunk.execute(params);
  };
  return (thunk, params) => pacer.pause()?.then(() => proceed(thunk, params)) ?? proceed(thunk, params);
}
