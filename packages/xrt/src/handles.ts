import { HloomError, invalidArgument } from "@hloom/status";

/** A positive 64-bit integer. */
export type Handle = bigint;

/** One handle, or a vector of them. */
export type Handles = Handle | readonly Handle[] | BigInt64Array;

/** One count serves every table, so a stale or a stranger's handle never names other data. */
let lastHandle = 2n ** 62n + (BigInt(Math.floor(Math.random() * 2 ** 21)) << 40n);

export const newHandle = (): Handle => ++lastHandle;

export function checkHandle(handle: Handle): Handle {
  if (typeof handle === "bigint") return handle;
  throw invalidArgument(`expected a handle, which is a bigint, got the ${typeof handle} ${String(handle)}.`);
}

/** A copy, as one flat list. */
export function listHandles(handles: Handles | readonly Handles[]): Handle[] {
  if (handles instanceof BigInt64Array) return Array.from(handles);
  return Array.isArray(handles) ? Array.from(handles).flatMap(listHandles) : [checkHandle(handles as Handle)];
}

export const notFound = (kind: "allocation" | "compilation", handle: Handle): HloomError =>
  new HloomError("NOT_FOUND", `there is no ${kind} with the handle ${handle}. It was released, or never given out.`);
