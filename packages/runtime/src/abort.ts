import { HloomError, invalidArgument } from "@hloom/status";
import type { Interceptor } from "./thunks/thunk.js";

/** A signal fires only from the event loop. A turn of it costs up to 4 ms in a browser, so they are this far apart. */
const TURN_EVERY_MS = 25;

/** `work` says what was stopped, such as "The run of main". */
export function throwIfAborted(work: string, signal: AbortSignal): void {
  if (signal?.aborted === false) return;
  if (signal?.aborted !== true) throw invalidArgument(`signal: expected an AbortSignal, got ${String(signal)}.`);
  const cause: unknown = signal.reason;
  if (cause instanceof DOMException && cause.name === "TimeoutError")
    throw new HloomError("DEADLINE_EXCEEDED", `${work} was stopped, because its time ran out.`, { cause });
  throw new HloomError("CANCELLED", `${work} was stopped by its signal.`, { cause });
}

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
