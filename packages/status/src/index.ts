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
