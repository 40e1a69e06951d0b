export { Pacer } from "./pacer.js";
export { nearestName } from "./spelling.js";

/** The names of XLA's status codes, less `OK`. */
export type StatusCode =
  | "CANCELLED"
  | "UNKNOWN"
  | "INVALID_ARGUMENT"
  | "DEADLINE_EXCEEDED"
  | "NOT_FOUND"
  | "ALREADY_EXISTS"
  | "PERMISSION_DENIED"
  | "RESOURCE_EXHAUSTED"
  | "FAILED_PRECONDITION"
  | "ABORTED"
  | "OUT_OF_RANGE"
  | "UNIMPLEMENTED"
  | "INTERNAL"
  | "UNAVAILABLE"
  | "DATA_LOSS"
  | "UNAUTHENTICATED";

/** Every failure of hloom. The message names the place, what was expected and what was found. */
export class HloomError extends Error {
  override readonly name = "HloomError";
  readonly code: StatusCode;

  constructor(code: StatusCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export const invalidArgument = (message: string): HloomError => new HloomError("INVALID_ARGUMENT", message);
export const unimplemented = (message: string): HloomError => new HloomError("UNIMPLEMENTED", message);
/** A broken invariant: a fault of hloom's, not of its input. */
export const internalError = (message: string): HloomError => new HloomError("INTERNAL", message);

/** Wraps a foreign error, such as the file system's, under `code`. A `HloomError` keeps its own code. */
export function withContext(context: string, error: unknown, code: StatusCode = "INTERNAL"): HloomError {
  const reason = error instanceof Error ? error.message : String(error);
  return new HloomError(error instanceof HloomError ? error.code : code, `${context}: ${reason}`, { cause: error });
}

/** Hears of what does not fail a call, but that its caller should know. */
export type WarningListener = (warning: HloomError) => void;

export const printWarning: WarningListener = ({ message }) => console.warn(`hloom: ${message}`);

/** `work` says what was stopped, such as "The run of main". */
export function throwIfAborted(work: string, signal: AbortSignal): void {
  if (signal?.aborted === false) return;
  if (signal?.aborted !== true) throw invalidArgument(`signal: expected an AbortSignal, got ${String(signal)}.`);
  const cause: unknown = signal.reason;
  if (cause instanceof DOMException && cause.name === "TimeoutError")
    throw new HloomError("DEADLINE_EXCEEDED", `${work} was stopped, because its time ran out.`, { cause });
  throw new HloomError("CANCELLED", `${work} was stopped by its signal.`, { cause });
}

/** Settles as `pending` does, unless `signal` fires first. What `pending` stands for goes on regardless. */
export async function unlessAborted<T>(work: string, signal: AbortSignal | undefined, pending: Promise<T>): Promise<T> {
  if (!signal) return pending;
  let wake = () => {};
  const aborted = new Promise<void>((resolve) => {
    wake = () => resolve();
    if (signal.aborted) resolve();
  });
  signal.addEventListener("abort", wake);
  await Promise.race([pending, aborted]).finally(() => signal.removeEventListener("abort", wake));
  throwIfAborted(work, signal);
  return pending;
}
